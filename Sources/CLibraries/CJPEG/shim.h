#include <setjmp.h>
#include <stdbool.h>
#include <stdio.h>

#include <jpeglib.h>
// This needs the settings that jpeglib.h brings.
#include <jerror.h>

#include "../LazyLibrary.h"

#define LAZY_SYMBOL(name) jpeg_##name
#define JPEG_FUNCTIONS(F) \
  F(CreateCompress) F(CreateDecompress) F(crop_scanline) F(destroy_compress) F(destroy_decompress) F(finish_compress) \
  F(mem_dest) F(mem_src) F(read_header) F(read_scanlines) F(set_defaults) F(set_quality) F(skip_scanlines) \
  F(start_compress) F(start_decompress) F(std_error) F(write_scanlines)
#if JPEG_LIB_VERSION >= 80
LAZY_LIBRARY(JPEGAPI, "libjpeg.so.8", JPEG_FUNCTIONS)
#else
LAZY_LIBRARY(JPEGAPI, "libjpeg.so.62", JPEG_FUNCTIONS)
#endif

// libjpeg can leave a call that fails only by longjmp, which must not cross Swift code. So the calls that can fail are
// made here, and each of these functions returns false if one did.
typedef struct {
  struct jpeg_error_mgr manager;
  struct jpeg_progress_mgr progress;
  jmp_buf escape;
  int scanLimit;
  // Whether there has been a warning, by its code.
  bool warnings[JMSG_LASTMSGCODE];
} JPEGErrors;

#define JPEG_TRY(info) \
  if (setjmp(((JPEGErrors *)(info)->err)->escape)) return false

static inline void jpegEscape(j_common_ptr info) { longjmp(((JPEGErrors *)info->err)->escape, 1); }

static inline void jpegNoteMessage(j_common_ptr info, int level) {
  if (level < 0) ((JPEGErrors *)info->err)->warnings[info->err->msg_code] = true;
}

static inline void jpegCheckScans(j_common_ptr info) {
  if (((j_decompress_ptr)info)->input_scan_number > ((JPEGErrors *)info->err)->scanLimit) jpegEscape(info);
}

static inline bool jpegHasWarned(const JPEGErrors *errors, J_MESSAGE_CODE code) { return errors->warnings[code]; }

static inline struct jpeg_error_mgr *jpegCatchErrors(JPEGAPI api, JPEGErrors *errors) {
  api.std_error(&errors->manager);
  errors->manager.error_exit = jpegEscape;
  errors->manager.emit_message = jpegNoteMessage;
  errors->progress.progress_monitor = jpegCheckScans;
  return &errors->manager;
}

static inline bool jpegReadHeader(JPEGAPI api, j_decompress_ptr info, const unsigned char *bytes, unsigned long count) {
  JPEG_TRY(info);
  api.CreateDecompress(info, JPEG_LIB_VERSION, sizeof *info);
  info->progress = &((JPEGErrors *)info->err)->progress;
  api.mem_src(info, bytes, count);
  api.read_header(info, TRUE);
  return true;
}

// The columns are widened to whole blocks.
static inline bool jpegStartReading(JPEGAPI api, j_decompress_ptr info, JDIMENSION *left, JDIMENSION *width) {
  JPEG_TRY(info);
  api.start_decompress(info);
  api.crop_scanline(info, left, width);
  return true;
}

// The rows before `top` are skipped if `skipsRows`, and otherwise decoded into the first row of `pixels`.
static inline bool jpegReadRows(JPEGAPI api, j_decompress_ptr info, JDIMENSION top, JDIMENSION count, bool skipsRows,
    JSAMPROW pixels) {
  JPEG_TRY(info);
  if (skipsRows) api.skip_scanlines(info, top - info->output_scanline);
  for (JDIMENSION index = info->output_scanline; index < top; index++) api.read_scanlines(info, &pixels, 1);
  for (JDIMENSION index = 0; index < count; index++) {
    JSAMPROW row = pixels + (size_t)index * info->output_width * 4;
    api.read_scanlines(info, &row, 1);
  }
  return true;
}

static inline bool jpegStartWriting(JPEGAPI api, j_compress_ptr info, J_COLOR_SPACE layout, int quality) {
  JPEG_TRY(info);
  api.CreateCompress(info, JPEG_LIB_VERSION, sizeof *info);
  info->in_color_space = layout;
  info->input_components = 4;
  api.set_defaults(info);
  api.set_quality(info, quality, TRUE);
  return true;
}

static inline bool jpegWriteRows(JPEGAPI api, j_compress_ptr info, JSAMPARRAY rows, JSAMPROW *file, unsigned long *count) {
  JPEG_TRY(info);
  api.mem_dest(info, file, count);
  api.start_compress(info, TRUE);
  api.write_scanlines(info, rows, info->image_height);
  api.finish_compress(info);
  return true;
}

#include <libdeflate.h>

#include "../LazyLibrary.h"

#define LAZY_SYMBOL(name) libdeflate_##name
#define LIBDEFLATE_FUNCTIONS(F) \
  F(adler32) F(alloc_compressor) F(alloc_decompressor) F(crc32) F(deflate_compress) F(free_compressor) \
  F(free_decompressor) F(gzip_decompress) F(zlib_compress) F(zlib_decompress)
LAZY_LIBRARY(DeflateAPI, "libdeflate.so.0", LIBDEFLATE_FUNCTIONS)

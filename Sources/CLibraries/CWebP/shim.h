#include <webp/decode.h>
#include <webp/encode.h>

#include "../LazyLibrary.h"

#define LAZY_SYMBOL(name) WebP##name
#define WEBP_FUNCTIONS(F) \
  F(ConfigInitInternal) F(Decode) F(Encode) F(GetFeaturesInternal) F(InitDecoderConfigInternal) F(MemoryWrite) \
  F(MemoryWriterClear) F(MemoryWriterInit) F(PictureFree) F(PictureImportBGRA) F(PictureImportBGRX) \
  F(PictureInitInternal)
LAZY_LIBRARY(WebPAPI, "libwebp.so.7", WEBP_FUNCTIONS)

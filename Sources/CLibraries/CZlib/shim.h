#include <zlib.h>

#include "../LazyLibrary.h"

#define LAZY_SYMBOL(name) name
#define ZLIB_FUNCTIONS(F) F(inflate) F(inflateEnd) F(inflateInit2_) F(inflateReset)
LAZY_LIBRARY(ZlibAPI, "libz.so.1", ZLIB_FUNCTIONS)

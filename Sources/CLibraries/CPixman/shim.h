#include <pixman.h>

#include "../LazyLibrary.h"

#define LAZY_SYMBOL(name) pixman_##name
#define PIXMAN_FUNCTIONS(F) F(image_composite32) F(image_create_bits) F(image_create_solid_fill) F(image_unref)
LAZY_LIBRARY(PixmanAPI, "libpixman-1.so.0", PIXMAN_FUNCTIONS)

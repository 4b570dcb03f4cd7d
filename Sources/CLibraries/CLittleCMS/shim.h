#include <lcms2.h>

#include "../LazyLibrary.h"

#define LAZY_SYMBOL(name) cms##name
#define LCMS_FUNCTIONS(F) \
  F(CloseProfile) F(CreateTransform) F(Create_sRGBProfile) F(DeleteTransform) F(DoTransform) F(GetColorSpace) \
  F(GetDeviceClass) F(OpenProfileFromMem)
LAZY_LIBRARY(LittleCMSAPI, "liblcms2.so.2", LCMS_FUNCTIONS)

// Layouts of four-byte pixels, which Swift cannot import as macros.
static const cmsUInt32Number lcmsBGRA = TYPE_BGRA_8;
static const cmsUInt32Number lcmsInvertedCMYK = TYPE_CMYK_8_REV;
static const cmsUInt32Number lcmsGreyInFirstByte = TYPE_GRAY_8 | EXTRA_SH(3);

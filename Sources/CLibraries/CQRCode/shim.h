#include <qrencode.h>

#include "../LazyLibrary.h"

#define LAZY_SYMBOL(name) QRcode_##name
#define QRCODE_FUNCTIONS(F) F(encodeData) F(free)
LAZY_LIBRARY(QRCodeAPI, "libqrencode.so.4", QRCODE_FUNCTIONS)

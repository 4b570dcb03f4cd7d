// The style sheets, scripts and pages in Files, embedded when the package is built. Each is UTF-8 and ends with a NUL.
#pragma clang assume_nonnull begin
const char *controlsStyleSheet(void);
const char *controlsScript(void);
const char *ratingStyleSheet(void);
const char *ratingScript(void);
const char *stepperStyleSheet(void);
const char *stepperScript(void);
const char *previewStyleSheet(void);
const char *playgroundPage(void);
const char *playgroundStyleSheet(void);
const char *playgroundScript(void);
const char *playgroundState(void);
const char *playgroundLooks(void);
#pragma clang assume_nonnull end

// ICU's functions under plain types. Its own headers must stay out of sight: their names are versioned macros, and
// their types clash with the copy of ICU in Foundation in any program that imports both. A status above 0 is a failure.
#include <stdint.h>

extern const int32_t icuBufferOverflow;

void icu_stopAtInvalidInput(void *converter, int32_t *status);
const char *icu_u_errorName(int32_t status);
void icu_ubrk_close(void *iterator);
int32_t icu_ubrk_next(void *iterator);
void *icu_openBreakIterator(_Bool findsSentences, int32_t *status);
void icu_setBreakText(void *iterator, const char *utf8, int32_t count, int32_t *status);
int32_t icu_formatLongDate(void *formatter, double milliseconds, uint16_t *result, int32_t capacity, int32_t *status);
void *icu_openLongDateFormat(const char *locale, int32_t *status);
void icu_udat_close(void *formatter);
int32_t icu_quotationMark(const char *locale, _Bool isClosing, uint16_t *result, int32_t capacity, int32_t *status);
_Bool icu_isCalendar(const char *name, int32_t *status);
int32_t icu_u_strToUpper(uint16_t *result, int32_t capacity, const uint16_t *text, int32_t count, const char *locale,
    int32_t *status);
void icu_ucnv_close(void *converter);
void icu_ucnv_convertEx(void *to, void *from, char **output, const char *outputEnd, const char **input,
    const char *inputEnd, uint16_t *pivot, uint16_t **pivotSource, uint16_t **pivotTarget, const uint16_t *pivotEnd,
    int8_t reset, int8_t flush, int32_t *status);
const char *icu_ucnv_detectUnicodeSignature(const char *text, int32_t count, int32_t *markLength, int32_t *status);
void *icu_ucnv_open(const char *name, int32_t *status);
int32_t icu_uloc_addLikelySubtags(const char *locale, char *result, int32_t capacity, int32_t *status);
int32_t icu_uloc_countAvailable(void);
int32_t icu_uloc_forLanguageTag(const char *tag, char *result, int32_t capacity, int32_t *parsedLength,
    int32_t *status);
const char *icu_uloc_getAvailable(int32_t index);
int32_t icu_uloc_getLanguage(const char *locale, char *result, int32_t capacity, int32_t *status);
int32_t icu_uloc_getScript(const char *locale, char *result, int32_t capacity, int32_t *status);
int8_t icu_uloc_isRightToLeft(const char *locale);
const void *icu_unorm2_getNFKCCasefoldInstance(int32_t *status);
int32_t icu_unorm2_normalize(const void *normalizer, const uint16_t *text, int32_t count, uint16_t *result,
    int32_t capacity, int32_t *status);
void icu_unumf_close(void *formatter);
void icu_unumf_closeResult(void *number);
void icu_unumf_formatDouble(const void *formatter, double value, void *number, int32_t *status);
void icu_unumf_formatInt(const void *formatter, int64_t value, void *number, int32_t *status);
void *icu_unumf_openForSkeletonAndLocale(const uint16_t *skeleton, int32_t count, const char *locale, int32_t *status);
void *icu_unumf_openResult(int32_t *status);
int32_t icu_unumf_resultToString(const void *number, uint16_t *result, int32_t capacity, int32_t *status);
void icu_uplrules_close(void *rules);
void *icu_uplrules_open(const char *locale, int32_t *status);
int32_t icu_uplrules_selectFormatted(const void *rules, const void *number, uint16_t *result, int32_t capacity,
    int32_t *status);

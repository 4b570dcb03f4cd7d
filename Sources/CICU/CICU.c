#include "CICU.h"

#include <string.h>
#include <unicode/ubrk.h>
#include <unicode/ucal.h>
#include <unicode/ucnv.h>
#include <unicode/udat.h>
#include <unicode/uloc.h>
#include <unicode/ulocdata.h>
#include <unicode/unorm2.h>
#include <unicode/unumberformatter.h>
#include <unicode/upluralrules.h>
#include <unicode/ustring.h>

const int32_t icuBufferOverflow = U_BUFFER_OVERFLOW_ERROR;

void icu_stopAtInvalidInput(void *converter, int32_t *status) {
  ucnv_setToUCallBack(converter, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, status);
}

const char *icu_u_errorName(int32_t status) {
  return u_errorName(status);
}

void icu_ubrk_close(void *iterator) {
  ubrk_close(iterator);
}

int32_t icu_ubrk_next(void *iterator) {
  return ubrk_next(iterator);
}

void *icu_openBreakIterator(_Bool findsSentences, int32_t *status) {
  return ubrk_open(findsSentences ? UBRK_SENTENCE : UBRK_LINE, "en@ss=standard", NULL, 0, status);
}

void icu_setBreakText(void *iterator, const char *utf8, int32_t count, int32_t *status) {
  UText text = UTEXT_INITIALIZER;
  ubrk_setUText(iterator, utext_openUTF8(&text, utf8, count, status), status);
  utext_close(&text);
}

int32_t icu_formatLongDate(void *formatter, double milliseconds, uint16_t *result, int32_t capacity, int32_t *status) {
  return udat_format(formatter, milliseconds, result, capacity, NULL, status);
}

void *icu_openLongDateFormat(const char *locale, int32_t *status) {
  return udat_open(UDAT_NONE, UDAT_LONG, locale, u"UTC", -1, NULL, 0, status);
}

void icu_udat_close(void *formatter) {
  udat_close(formatter);
}

int32_t icu_quotationMark(const char *locale, _Bool isClosing, uint16_t *result, int32_t capacity, int32_t *status) {
  ULocaleData *data = ulocdata_open(locale, status);
  ULocaleDataDelimiterType type = isClosing ? ULOCDATA_QUOTATION_END : ULOCDATA_QUOTATION_START;
  int32_t count = ulocdata_getDelimiter(data, type, result, capacity, status);
  ulocdata_close(data);
  return count;
}

_Bool icu_isCalendar(const char *name, int32_t *status) {
  UEnumeration *calendars = ucal_getKeywordValuesForLocale("calendar", "und", 0, status);
  const char *calendar;
  while ((calendar = uenum_next(calendars, NULL, status)) && strcmp(calendar, name)) {}
  uenum_close(calendars);
  return calendar != NULL;
}

int32_t icu_u_strToUpper(uint16_t *result, int32_t capacity, const uint16_t *text, int32_t count, const char *locale,
    int32_t *status) {
  return u_strToUpper(result, capacity, text, count, locale, status);
}

void icu_ucnv_close(void *converter) {
  ucnv_close(converter);
}

void icu_ucnv_convertEx(void *to, void *from, char **output, const char *outputEnd, const char **input,
    const char *inputEnd, uint16_t *pivot, uint16_t **pivotSource, uint16_t **pivotTarget, const uint16_t *pivotEnd,
    int8_t reset, int8_t flush, int32_t *status) {
  ucnv_convertEx(to, from, output, outputEnd, input, inputEnd, pivot, pivotSource, pivotTarget, pivotEnd, reset, flush,
    status);
}

const char *icu_ucnv_detectUnicodeSignature(const char *text, int32_t count, int32_t *markLength, int32_t *status) {
  return ucnv_detectUnicodeSignature(text, count, markLength, status);
}

void *icu_ucnv_open(const char *name, int32_t *status) {
  return ucnv_open(name, status);
}

int32_t icu_uloc_addLikelySubtags(const char *locale, char *result, int32_t capacity, int32_t *status) {
  return uloc_addLikelySubtags(locale, result, capacity, status);
}

int32_t icu_uloc_countAvailable(void) {
  return uloc_countAvailable();
}

int32_t icu_uloc_forLanguageTag(const char *tag, char *result, int32_t capacity, int32_t *parsedLength, int32_t *status)
    {
  return uloc_forLanguageTag(tag, result, capacity, parsedLength, status);
}

const char *icu_uloc_getAvailable(int32_t index) {
  return uloc_getAvailable(index);
}

int32_t icu_uloc_getLanguage(const char *locale, char *result, int32_t capacity, int32_t *status) {
  return uloc_getLanguage(locale, result, capacity, status);
}

int32_t icu_uloc_getScript(const char *locale, char *result, int32_t capacity, int32_t *status) {
  return uloc_getScript(locale, result, capacity, status);
}

int8_t icu_uloc_isRightToLeft(const char *locale) {
  return uloc_isRightToLeft(locale);
}

const void *icu_unorm2_getNFKCCasefoldInstance(int32_t *status) {
  return unorm2_getNFKCCasefoldInstance(status);
}

int32_t icu_unorm2_normalize(const void *normalizer, const uint16_t *text, int32_t count, uint16_t *result,
    int32_t capacity, int32_t *status) {
  return unorm2_normalize(normalizer, text, count, result, capacity, status);
}

void icu_unumf_close(void *formatter) {
  unumf_close(formatter);
}

void icu_unumf_closeResult(void *number) {
  unumf_closeResult(number);
}

void icu_unumf_formatDouble(const void *formatter, double value, void *number, int32_t *status) {
  unumf_formatDouble(formatter, value, number, status);
}

void icu_unumf_formatInt(const void *formatter, int64_t value, void *number, int32_t *status) {
  unumf_formatInt(formatter, value, number, status);
}

void *icu_unumf_openForSkeletonAndLocale(const uint16_t *skeleton, int32_t count, const char *locale, int32_t *status) {
  return unumf_openForSkeletonAndLocale(skeleton, count, locale, status);
}

void *icu_unumf_openResult(int32_t *status) {
  return unumf_openResult(status);
}

int32_t icu_unumf_resultToString(const void *number, uint16_t *result, int32_t capacity, int32_t *status) {
  return unumf_resultToString(number, result, capacity, status);
}

void icu_uplrules_close(void *rules) {
  uplrules_close(rules);
}

void *icu_uplrules_open(const char *locale, int32_t *status) {
  return uplrules_open(locale, status);
}

int32_t icu_uplrules_selectFormatted(const void *rules, const void *number, uint16_t *result, int32_t capacity,
    int32_t *status) {
  return uplrules_selectFormatted(rules, number, result, capacity, status);
}

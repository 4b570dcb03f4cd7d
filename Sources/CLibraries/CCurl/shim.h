#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>

#include "../LazyLibrary.h"

#define LAZY_SYMBOL(name) curl_##name
#define CURL_FUNCTIONS(F) \
  F(easy_cleanup) F(easy_getinfo) F(easy_init) F(easy_perform) F(easy_setopt) F(easy_strerror) F(free) F(global_init) \
  F(slist_append) F(slist_free_all) F(url) F(url_cleanup) F(url_get) F(url_set)
LAZY_LIBRARY(CurlAPI, "libcurl.so.4", CURL_FUNCTIONS)

// CURLOPT_QUICK_EXIT, which headers before 7.87 lack.
static const CURLoption curlQuickExit = (CURLoption)322;

// Swift cannot call a variadic function.
static inline CURLcode curlSetNumber(CurlAPI api, CURL *handle, CURLoption option, long number) {
  return api.easy_setopt(handle, option, number);
}
static inline CURLcode curlSetPointer(CurlAPI api, CURL *handle, CURLoption option, const void *pointer) {
  return api.easy_setopt(handle, option, pointer);
}
static inline void curlGet(CurlAPI api, CURL *handle, CURLINFO what, void *result) {
  api.easy_getinfo(handle, what, result);
}

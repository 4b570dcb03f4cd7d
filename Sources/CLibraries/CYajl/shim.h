#include <yajl/yajl_parse.h>

#include "../LazyLibrary.h"

#define LAZY_SYMBOL(name) yajl_##name
#define YAJL_FUNCTIONS(F) \
  F(alloc) F(complete_parse) F(config) F(free) F(free_error) F(get_bytes_consumed) F(get_error) F(parse)
LAZY_LIBRARY(YajlAPI, "libyajl.so.2", YAJL_FUNCTIONS)

// Swift cannot call a variadic function.
static inline void yajlAllow(YajlAPI api, yajl_handle handle, yajl_option option) { api.config(handle, option, 1); }

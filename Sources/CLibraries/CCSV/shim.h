#include <csv.h>

#include "../LazyLibrary.h"

#define LAZY_SYMBOL(name) csv_##name
#define CSV_FUNCTIONS(F) \
  F(fini) F(free) F(init) F(parse) F(set_blk_size) F(set_delim) F(set_opts) F(set_quote) F(set_space_func)
LAZY_LIBRARY(CSVAPI, "libcsv.so.3", CSV_FUNCTIONS)

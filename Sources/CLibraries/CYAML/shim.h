#include <yaml.h>

#include "../LazyLibrary.h"

#define LAZY_SYMBOL(name) yaml_##name
#define YAML_FUNCTIONS(F) \
  F(event_delete) F(parser_delete) F(parser_initialize) F(parser_parse) F(parser_set_input_string)
LAZY_LIBRARY(YAMLAPI, "libyaml-0.so.2", YAML_FUNCTIONS)

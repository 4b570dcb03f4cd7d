#include <microhttpd.h>

#include "../LazyLibrary.h"

#define LAZY_SYMBOL(name) MHD_##name
#define MICROHTTPD_FUNCTIONS(F) \
  F(add_response_header) F(create_response_from_buffer) F(destroy_response) F(get_connection_values) \
  F(lookup_connection_value) F(queue_response) F(resume_connection) F(start_daemon_va) F(stop_daemon) F(suspend_connection)
LAZY_LIBRARY(MicrohttpdAPI, "libmicrohttpd.so.12", MICROHTTPD_FUNCTIONS)

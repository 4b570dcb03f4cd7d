#include <librsvg/rsvg.h>

#include "../LazyLibrary.h"

#define LAZY_SYMBOL(name) rsvg_##name
#define RSVG_FUNCTIONS(F) \
  F(handle_get_geometry_for_element) F(handle_get_intrinsic_dimensions) F(handle_get_intrinsic_size_in_pixels) \
  F(handle_get_geometry_for_layer) F(handle_new_from_data) F(handle_render_element) F(handle_render_layer) \
  F(handle_set_dpi)
LAZY_LIBRARY(RsvgAPI, "librsvg-2.so.2", RSVG_FUNCTIONS)

static inline gboolean rsvgMayLimitDepth(void) { return LIBRSVG_CHECK_VERSION(2, 55, 0); }

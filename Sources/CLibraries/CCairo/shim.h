#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <cairo.h>

#include "../LazyLibrary.h"

#define LAZY_SYMBOL(name) cairo_##name
#define CAIRO_FUNCTIONS(F) \
  F(arc) F(arc_negative) F(clip) F(create) F(curve_to) F(destroy) F(fill) F(font_options_create) \
  F(font_options_destroy) F(font_options_set_antialias) F(font_options_set_hint_metrics) \
  F(font_options_set_hint_style) F(get_source) F(image_surface_create) \
  F(image_surface_create_for_data) F(image_surface_create_from_png_stream) F(image_surface_get_data) \
  F(image_surface_get_format) F(image_surface_get_height) F(image_surface_get_stride) F(image_surface_get_width) \
  F(line_to) F(move_to) F(paint) F(paint_with_alpha) F(pattern_add_color_stop_rgba) F(pattern_create_linear) \
  F(pattern_destroy) F(pattern_set_extend) F(pdf_surface_create_for_stream) F(pdf_surface_set_metadata) \
  F(pop_group_to_source) F(push_group) F(rectangle) F(restore) F(save) F(scale) F(set_operator) F(set_source) \
  F(set_source_rgba) F(set_source_surface) F(set_tolerance) F(status) F(status_to_string) F(surface_destroy) \
  F(surface_finish) F(surface_flush) F(surface_mark_dirty) F(surface_status) F(svg_surface_create_for_stream) \
  F(svg_surface_set_document_unit) F(translate) F(mask_surface) F(recording_surface_create) \
  F(pattern_set_filter) F(surface_set_mime_data) F(transform) F(get_matrix) F(identity_matrix) F(mask) \
  F(pop_group) F(pdf_surface_set_size) F(show_page)
LAZY_LIBRARY(CairoAPI, "libcairo.so.2", CAIRO_FUNCTIONS)

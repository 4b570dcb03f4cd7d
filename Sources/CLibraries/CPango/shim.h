#include <fontconfig/fontconfig.h>
#include <hb-ot.h>
#include <hb.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>

#include "../LazyLibrary.h"

#define LAZY_SYMBOL(name) pango_##name
#define PANGO_FUNCTIONS(F) \
  F(attr_font_features_new) F(attr_list_insert) F(attr_list_new) F(attr_list_unref) \
  F(cairo_context_set_font_options) F(cairo_font_map_new) F(cairo_show_glyph_string) F(context_load_font) \
  F(context_set_font_description) F(context_set_language) F(context_set_round_glyph_positions) \
  F(fc_font_map_set_config) F(font_describe) F(font_description_free) F(font_description_get_family) \
  F(font_description_new) F(font_description_set_absolute_size) F(font_description_set_family) \
  F(font_description_set_weight) F(font_get_glyph_extents) F(font_get_hb_font) F(font_map_create_context) \
  F(glyph_string_free) F(glyph_string_new) F(glyph_string_set_size) F(item_free) F(itemize_with_base_dir) \
  F(language_from_string) F(reorder_items) F(shape_with_flags)
LAZY_LIBRARY(PangoAPI, "libpangocairo-1.0.so.0", PANGO_FUNCTIONS)
#undef LAZY_SYMBOL

#define LAZY_SYMBOL(name) hb_##name
#define HARFBUZZ_FUNCTIONS(F) \
  F(draw_funcs_create) F(draw_funcs_destroy) F(draw_funcs_set_cubic_to_func) F(draw_funcs_set_line_to_func) \
  F(draw_funcs_set_move_to_func) F(draw_funcs_set_quadratic_to_func) F(font_get_face) F(font_get_glyph_shape) \
  F(font_get_nominal_glyph) F(ot_color_glyph_get_layers) F(ot_color_has_layers) F(ot_color_has_png) \
  F(ot_color_palette_get_colors)
LAZY_LIBRARY(HarfBuzzAPI, "libharfbuzz.so.0", HARFBUZZ_FUNCTIONS)
#undef LAZY_SYMBOL

#define LAZY_SYMBOL(name) Fc##name
#define FONTCONFIG_FUNCTIONS(F) \
  F(ConfigAppFontAddFile) F(ConfigBuildFonts) F(ConfigCreate) F(ConfigDestroy) F(ConfigGetCacheDirs) \
  F(ConfigGetFonts) F(ConfigParseAndLoad) F(ConfigSetCurrent) F(FontList) F(FontSetAdd) F(FontSetDestroy) F(Init) \
  F(InitLoadConfigAndFonts) F(NameParse) F(ObjectSetAdd) F(ObjectSetCreate) F(ObjectSetDestroy) F(PatternAddString) \
  F(PatternCreate) F(PatternDel) F(PatternDestroy) F(PatternGetDouble) F(PatternGetString) F(StrListDone) \
  F(StrListNext) F(WeightToOpenType)
LAZY_LIBRARY(FontconfigAPI, "libfontconfig.so.1", FONTCONFIG_FUNCTIONS)
#undef LAZY_SYMBOL

#define LAZY_SYMBOL(name) g_##name
#define GLIB_FUNCTIONS(F) F(error_free) F(list_free) F(object_ref) F(object_unref)
LAZY_LIBRARY(GLibAPI, "libgobject-2.0.so.0", GLIB_FUNCTIONS)

static const PangoGlyph pangoEmptyGlyph = PANGO_GLYPH_EMPTY;
static const PangoGlyph pangoUnknownGlyphFlag = PANGO_GLYPH_UNKNOWN_FLAG;

import CPango
import RatingLayout

/// The layers of a glyph in a font's COLR table (version 0), from the bottom up.
struct ColorLayer {
  let glyph: hb_codepoint_t
  /// Nil for a layer that takes the colour of the text.
  let color: RGBA?

  /// Empty for a glyph that has none.
  static func layers(ofGlyph glyph: hb_codepoint_t, in face: OpaquePointer?) -> [ColorLayer] {
    var count = harfbuzz.ot_color_glyph_get_layers(face, glyph, 0, nil, nil)
    var layers = [hb_ot_color_layer_t](repeating: hb_ot_color_layer_t(), count: Int(count))
    _ = harfbuzz.ot_color_glyph_get_layers(face, glyph, 0, &count, &layers)
    return layers.prefix(Int(count)).map { layer in
      var (found, color): (UInt32, hb_color_t) = (1, 0)
      _ = harfbuzz.ot_color_palette_get_colors(face, 0, layer.color_index, &found, &color)
      // HarfBuzz packs blue, green, red and alpha. The index for the text's colour lies past the end of any palette.
      return ColorLayer(glyph: layer.glyph, color: found == 1 ? RGBA(argb: color.byteSwapped) : nil)
    }
  }
}

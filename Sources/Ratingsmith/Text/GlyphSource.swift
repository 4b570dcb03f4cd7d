import CPango
import RatingLayout
import StarGeometry

/// The outlines and colour pictures of one font's glyphs, in ems, each made once.
final class GlyphSource {
  enum Image {
    case outline(Figure)
    case picture(Picture)
    case blank
  }

  private let font: UnsafeMutablePointer<PangoFont>
  private let hasColorGlyphs: Bool
  /// How far a glyph may reach from its origin, in ems. The widest real ones are about ten.
  private static let reach = 64.0
  /// The budget is roughly in bytes.
  private var images = BoundedCache<UInt64, Image>(budget: 8_000_000)

  init(font: UnsafeMutablePointer<PangoFont>) {
    self.font = font
    _ = glib.object_ref(font)
    let face = harfbuzz.font_get_face(pango.font_get_hb_font(font))
    hasColorGlyphs = harfbuzz.ot_color_has_png(face) != 0 || harfbuzz.ot_color_has_layers(face) != 0
  }

  deinit { glib.object_unref(font) }

  /// The height of an H, if the font has one.
  var capHeight: Double? {
    var glyph: hb_codepoint_t = 0
    guard harfbuzz.font_get_nominal_glyph(pango.font_get_hb_font(font), 0x48, &glyph) != 0 else { return nil }
    guard let bounds = try? outline(ofGlyph: glyph).bounds, !bounds.isNull else { return nil }
    return -bounds.minY
  }

  /// Whether the font maps the character straight to this glyph, and not by way of a ligature or another rule.
  func maps(_ character: Unicode.Scalar, to glyph: PangoGlyph) -> Bool {
    var nominal: hb_codepoint_t = 0
    return harfbuzz.font_get_nominal_glyph(pango.font_get_hb_font(font), character.value, &nominal) != 0
      && nominal == glyph
  }

  func image(ofGlyph glyph: PangoGlyph) throws -> Image {
    if let cached = images[UInt64(glyph)] { return cached }
    let face = harfbuzz.font_get_face(pango.font_get_hb_font(font))
    let layers = try (hasColorGlyphs ? ColorLayer.layers(ofGlyph: glyph, in: face) : []).map {
      (path: try outline(ofGlyph: $0.glyph), color: $0.color)
    }
    var path = try outline(ofGlyph: glyph)
    let takesTextColor = !layers.isEmpty && layers.allSatisfy { $0.color == nil }
    if takesTextColor { path.elements = layers.flatMap(\.path.elements) }
    let plain: Image = path.elements.isEmpty ? .blank : .outline(Figure(path, nominalSize: 1))
    let picture =
      !hasColorGlyphs || takesTextColor
      ? nil : try layers.isEmpty ? picture(ofGlyph: glyph) : Self.picture(ofLayers: layers)
    let isColored = picture.map { path.elements.isEmpty || !$0.artwork.isOneColor } ?? false
    let image = isColored ? picture.map(Image.picture) ?? plain : plain
    images.store(image, for: UInt64(glyph), cost: isColored ? 100_000 : 100 + 64 * path.elements.count)
    return image
  }

  /// The layers are measured and drawn here, since Pango measures only the base glyph, which may be empty.
  private static func picture(ofLayers layers: [(path: Path, color: RGBA?)]) throws -> Picture? {
    let bounds = layers.reduce(Rect.null) { $0.union($1.path.bounds) }
    guard !bounds.isNull else { return nil }
    // Glyphs of up to two ems are drawn at full resolution. Larger ones are scaled down to bound the bitmap's size.
    let scale = TextShaper.pixelsPerEm * 2 / max(2, bounds.width, bounds.height)
    let box = bounds.transformed(scale: scale).roundedOutward
    guard box.width > 0, box.height > 0 else { return nil }
    let bitmap = try Bitmap(width: Int(box.width), height: Int(box.height)) { context in
      for layer in layers {
        context.setSource(layer.color ?? Color.black.light)
        context.fill(layer.path, scale: scale, offset: .zero - box.origin)
      }
    }
    return Artwork(bitmap).map { Picture(artwork: $0, frame: box.transformed(scale: 1 / scale)) }
  }

  /// Cairo draws a glyph that the font holds as an image once, large, and the pixels are kept.
  private func picture(ofGlyph glyph: PangoGlyph) throws -> Picture? {
    var ink = PangoRectangle()
    pango.font_get_glyph_extents(font, glyph, &ink, nil)
    guard ink.width > 0, ink.height > 0 else { return nil }
    let pixels = { (units: Int, rule: FloatingPointRoundingRule) in
      (Double(units) / Double(PANGO_SCALE)).rounded(rule)
    }
    let box = Rect(
      minX: pixels(Int(ink.x), .down), minY: pixels(Int(ink.y), .down), maxX: pixels(Int(ink.x) + Int(ink.width), .up),
      maxY: pixels(Int(ink.y) + Int(ink.height), .up))
    try Self.checkReach(of: box.transformed(scale: 1 / TextShaper.pixelsPerEm))
    let glyphs = pango.glyph_string_new()
    defer { pango.glyph_string_free(glyphs) }
    pango.glyph_string_set_size(glyphs, 1)
    glyphs?.pointee.glyphs[0] = PangoGlyphInfo(glyph: glyph, geometry: PangoGlyphGeometry(), attr: PangoGlyphVisAttr())
    let bitmap = try Bitmap(width: Int(box.width), height: Int(box.height)) { context in
      context.transform(offset: .zero - box.origin)
      pango.cairo_show_glyph_string(context.handle, font, glyphs)
    }
    return Artwork(bitmap).map { Picture(artwork: $0, frame: box.transformed(scale: 1 / TextShaper.pixelsPerEm)) }
  }

  private static func checkReach(of bounds: Rect) throws {
    guard ![bounds.minX, bounds.minY, bounds.maxX, bounds.maxY].allSatisfy({ abs($0) <= reach }) else { return }
    throw RatingsmithError(
      "the font is damaged: a glyph is more than \(reach.plain) times the font's size", hint: "Use another font.",
      option: "font")
  }

  private struct Pen {
    var path = Path()
    let scale: Double

    /// HarfBuzz has y growing upward.
    static func add(to data: UnsafeMutableRawPointer?, _ element: ((Float, Float) -> Point) -> Path.Element) {
      guard let pen = data?.assumingMemoryBound(to: Pen.self) else { return }
      let scale = pen.pointee.scale
      pen.pointee.path.elements.append(element { Point(x: Double($0) * scale, y: 0 - Double($1) * scale) })
    }
  }

  private func outline(ofGlyph glyph: PangoGlyph) throws -> Path {
    let callbacks = harfbuzz.draw_funcs_create()
    defer { harfbuzz.draw_funcs_destroy(callbacks) }
    harfbuzz.draw_funcs_set_move_to_func(
      callbacks, { _, pen, _, x, y, _ in Pen.add(to: pen) { .move($0(x, y)) } }, nil, nil)
    harfbuzz.draw_funcs_set_line_to_func(
      callbacks, { _, pen, _, x, y, _ in Pen.add(to: pen) { .line($0(x, y)) } }, nil, nil)
    harfbuzz.draw_funcs_set_quadratic_to_func(
      callbacks, { _, pen, _, x1, y1, x, y, _ in Pen.add(to: pen) { .quadratic(control: $0(x1, y1), $0(x, y)) } }, nil,
      nil)
    harfbuzz.draw_funcs_set_cubic_to_func(
      callbacks,
      { _, pen, _, x1, y1, x2, y2, x, y, _ in
        Pen.add(to: pen) { .cubic(control1: $0(x1, y1), control2: $0(x2, y2), $0(x, y)) }
      },
      nil, nil)
    var pen = Pen(scale: 1 / TextShaper.unitsPerEm)
    withUnsafeMutablePointer(to: &pen) {
      harfbuzz.font_get_glyph_shape(pango.font_get_hb_font(font), glyph, callbacks, $0)
    }
    if !pen.path.elements.isEmpty { try Self.checkReach(of: pen.path.bounds) }
    return pen.path
  }
}

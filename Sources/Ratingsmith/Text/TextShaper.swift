import CCairo
import CPango
import RatingLayout
import StarGeometry

/// Shapes lines of text for one font request: Pango splits them by script, direction and font, and HarfBuzz shapes.
final class TextShaper {
  /// Text is shaped at this one size, unhinted, and scaled, so its proportions are the same at every size.
  static let pixelsPerEm = 128.0
  static let unitsPerEm = pixelsPerEm * Double(PANGO_SCALE)

  private let fonts: FontCollection
  private let request: FontRequest
  private let context: OpaquePointer?
  private let attributes: OpaquePointer?
  private let glyphString: UnsafeMutablePointer<PangoGlyphString>?
  private var glyphSources: [UnsafeMutablePointer<PangoFont>: GlyphSource] = [:]
  private var capHeight = 0.72
  private var family = ""

  init(_ request: FontRequest, fonts: FontCollection) throws {
    self.fonts = fonts
    self.request = request
    let (families, namedWeight): (String, Int?) =
      switch request.typeface {
      case .family(let name): try fonts.installedFamily(named: name)
      case .file: (FontCollection.fileFamily, nil)
      case nil: (request.defaultFamily, nil)
      }
    context = pango.font_map_create_context(fonts.fontMap)
    attributes = pango.attr_list_new()
    glyphString = pango.glyph_string_new()

    let options = cairo.font_options_create()
    cairo.font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE)
    cairo.font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF)
    cairo.font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY)
    pango.cairo_context_set_font_options(context, options)
    cairo.font_options_destroy(options)
    pango.context_set_round_glyph_positions(context, 0)
    pango.context_set_language(context, pango.language_from_string(request.language))
    let features = (request.hasTabularDigits ? ["tnum"] : []) + (request.letterSpacing > 0 ? ["liga 0", "clig 0"] : [])
    if !features.isEmpty {
      pango.attr_list_insert(attributes, pango.attr_font_features_new(features.joined(separator: ",")))
    }

    let description = pango.font_description_new()
    defer { pango.font_description_free(description) }
    pango.font_description_set_family(description, families)
    pango.font_description_set_weight(description, PangoWeight(UInt32(namedWeight ?? request.weight)))
    pango.font_description_set_absolute_size(description, Self.unitsPerEm)
    pango.context_set_font_description(context, description)
    guard let mainFont = pango.context_load_font(context, description) else {
      throw RatingsmithError(
        "no font is installed", hint: "Install fonts-inter, or name a font file with \(option: "font").")
    }
    defer { glib.object_unref(mainFont) }
    capHeight = source(for: mainFont).capHeight ?? capHeight
    let found = pango.font_describe(mainFont)
    family = pango.font_description_get_family(found).map { String(cString: $0) } ?? families
    pango.font_description_free(found)
  }

  deinit {
    glyphSources = [:]
    pango.glyph_string_free(glyphString)
    pango.attr_list_unref(attributes)
    glib.object_unref(UnsafeMutableRawPointer(context))
  }

  func shape(_ text: String) throws -> TextRun {
    let line = Self.oneLine(text)
    var run = RunBuilder()
    run.glyphs.reserveCapacity(line.utf8.count)
    try line.withCString { characters in
      let length = Int32(line.utf8.count)
      let direction = request.prefersRightToLeft ? PANGO_DIRECTION_WEAK_RTL : PANGO_DIRECTION_WEAK_LTR
      let logical = pango.itemize_with_base_dir(context, direction, characters, 0, length, attributes, nil)
      let visual = pango.reorder_items(logical)
      let items = sequence(first: visual) { $0?.pointee.next }.compactMap {
        $0?.pointee.data.assumingMemoryBound(to: PangoItem.self)
      }
      defer {
        items.forEach(pango.item_free)
        glib.list_free(logical)
        glib.list_free(visual)
      }
      for item in items {
        pango.shape_with_flags(
          characters + Int(item.pointee.offset), item.pointee.length, characters, length, &item.pointee.analysis,
          glyphString,
          PANGO_SHAPE_NONE)
        try append(item.pointee, text: characters + Int(item.pointee.offset), to: &run)
      }
    }
    return TextRun(glyphs: run.glyphs, pictures: run.pictures, advance: run.pen, capHeight: capHeight, family: family)
  }

  private struct RunBuilder {
    var glyphs: [TextRun.Glyph] = []
    var pictures: [Picture] = []
    var pen = 0.0
  }

  /// - Parameter text: Where the item's text starts.
  private func append(_ item: PangoItem, text: UnsafePointer<CChar>, to run: inout RunBuilder) throws {
    guard let shaped = glyphString?.pointee else { return }
    let source = item.analysis.font.map(source(for:))
    // Spacing would tear apart scripts whose letters join.
    let spacedScripts = [PANGO_SCRIPT_COMMON, PANGO_SCRIPT_LATIN, PANGO_SCRIPT_GREEK, PANGO_SCRIPT_CYRILLIC]
    let isSpaced = request.letterSpacing > 0 && spacedScripts.contains { $0.rawValue == Int32(item.analysis.script) }
    for index in 0..<Int(shaped.num_glyphs) {
      let info = shaped.glyphs[index]
      if isSpaced, run.pen > 0, index == 0 || shaped.log_clusters[index] != shaped.log_clusters[index - 1] {
        run.pen += request.letterSpacing
      }
      let position = Point(
        x: run.pen + Double(info.geometry.x_offset) / Self.unitsPerEm,
        y: Double(info.geometry.y_offset) / Self.unitsPerEm)
      run.pen += Double(info.geometry.width) / Self.unitsPerEm
      if info.glyph == pangoEmptyGlyph { continue }
      guard info.glyph & pangoUnknownGlyphFlag == 0, let source else {
        let character = Unicode.Scalar(info.glyph & ~pangoUnknownGlyphFlag) ?? "\u{FFFD}"
        if character.properties.isWhitespace || character.properties.isDefaultIgnorableCodePoint { continue }
        throw Self.missing(character)
      }
      switch try source.image(ofGlyph: info.glyph) {
      case .outline(let figure): run.glyphs.append(TextRun.Glyph(outline: figure, position: position))
      case .picture(let picture): run.pictures.append(picture.moved(by: position))
      case .blank:
        let character = String(cString: text + Int(shaped.log_clusters[index])).unicodeScalars.first
        if let character, Self.needsInk(character), source.maps(character, to: info.glyph) {
          throw Self.undrawable(character)
        }
      }
    }
  }

  private func source(for font: UnsafeMutablePointer<PangoFont>) -> GlyphSource {
    if let known = glyphSources[font] { return known }
    let source = GlyphSource(font: font)
    glyphSources[font] = source
    return source
  }

  /// Line ends, tabs and other controls become single spaces.
  private static func oneLine(_ text: String) -> String {
    if text.allBytes(satisfy: { $0 >= 0x20 && $0 < 0x7F }) { return text }
    let breaks: [Unicode.GeneralCategory] = [.control, .lineSeparator, .paragraphSeparator]
    return text.unicodeScalars.split { breaks.contains($0.properties.generalCategory) }.map(String.init).joined(
      separator: " ")
  }

  private static func needsInk(_ character: Unicode.Scalar) -> Bool {
    // The blank Braille pattern, the null notehead and the stand-in for an object are symbols that show nothing.
    character.properties.isGraphemeBase && !character.properties.isWhitespace
      && !character.properties.isDefaultIgnorableCodePoint && ![0x2800, 0x1D159, 0xFFFC].contains(character.value)
      || character.properties.generalCategory == .privateUse
  }

  private static func undrawable(_ character: Unicode.Scalar) -> RatingsmithError {
    RatingsmithError(
      "the font's glyph for \(name(of: character)) is empty, damaged, or in a colour format that cannot be drawn",
      hint: "Use a font with outlines, COLR version 0 layers or PNG images.", option: "font")
  }

  private static func name(of character: Unicode.Scalar) -> String {
    let code = String(character.value, radix: 16, uppercase: true)
    return "\(String(character).quoted) (U+\(String(repeating: "0", count: max(0, 4 - code.count)))\(code))"
  }

  private static func missing(_ character: Unicode.Scalar) -> RatingsmithError {
    let isEastAsian = [0x1100...0x11FF, 0x2E80...0xD7FF, 0xFF00...0xFFEF].contains { $0.contains(Int(character.value)) }
    let package =
      character.properties.isEmoji && !character.isASCII
      ? "fonts-noto-color-emoji"
      : isEastAsian || character.properties.isIdeographic ? "fonts-noto-cjk" : "fonts-noto-core"
    return RatingsmithError(
      "no installed font has \(name(of: character))",
      hint: "Install one that does, such as \(package), or name a font file with \(option: "font").")
  }
}

import RatingLayout
import StarGeometry

/// One worker's fonts and shaped lines. It opens nothing until it is asked for text.
final class TextEngine {
  private struct Line: Hashable {
    /// A hash of the text's bytes. Comparing strings alone would treat é as equal to e with a combining accent, which a
    /// font may draw differently.
    let textHash: UInt64
    let text: String
    let font: FontRequest

    // Few fonts are in use at once, so the text alone spreads the keys well.
    func hash(into hasher: inout Hasher) { hasher.combine(textHash) }
  }

  /// The font collection for each font file. The nil key is for the installed fonts alone.
  private var collections = BoundedCache<String?, FontCollection>(budget: 8)
  private var shapers = BoundedCache<FontRequest, TextShaper>(budget: 32)
  /// How many shapers have been made since the collections were last dropped.
  private var shapersMade = 0
  /// The budget is in glyphs.
  private var runs = BoundedCache<Line, TextRun>(budget: 40_000)

  func shape(_ text: String, in font: FontRequest) throws -> TextRun {
    try shapeAtLastDigitGroup(text, in: font) ?? shapeWhole(text, in: font)
  }

  /// Shapes "12,345 reviews" as "12,3" and "345 reviews", which recur in a batch where the whole text does not. The digit
  /// that they share keeps the kerning. This saves over a quarter of an unchanged rerun of labelled ratings.
  ///
  /// - Returns: Nil unless the text is short ASCII with such a number, and the font draws the digit alike in both parts.
  private func shapeAtLastDigitGroup(_ text: String, in font: FontRequest) throws -> TextRun? {
    guard (5...40).contains(text.utf8.count), !font.prefersRightToLeft, text.allBytes(satisfy: { $0 < 0x7F }) else {
      return nil
    }
    let bytes = Array(text.utf8)
    let start = (2...bytes.count - 3).last { index in
      bytes[index - 2].isDigit && ",.".utf8.contains(bytes[index - 1]) && bytes[index..<index + 3].allSatisfy(\.isDigit)
    }
    guard let start else { return nil }
    let head = try shapeWhole(String(decoding: bytes[...start], as: UTF8.self), in: font)
    let tail = try shapeWhole(String(decoding: bytes[start...], as: UTF8.self), in: font)
    guard let last = head.glyphs.last, let first = tail.glyphs.first, last.outline.id == first.outline.id,
      head.pictures.isEmpty, tail.pictures.isEmpty
    else { return nil }
    let offset = Point(x: last.position.x - first.position.x, y: 0)
    return TextRun(
      glyphs: head.glyphs.dropLast()
        + tail.glyphs.map { TextRun.Glyph(outline: $0.outline, position: $0.position + offset) },
      pictures: [], advance: offset.x + tail.advance, capHeight: tail.capHeight, family: tail.family)
  }

  func shapeWhole(_ text: String, in font: FontRequest) throws -> TextRun {
    try runs.value(
      for: Line(textHash: ContentHash(text).value, text: text, font: font),
      cost: { 8 + $0.glyphs.count + 100 * $0.pictures.count },
      make: {
        var font = font
        font.language = Self.language(ofIdeographsIn: text, locale: font.language) ?? Self.fontLanguage(font.language)
        return try shaper(for: font).shape(text)
      })
  }

  /// Ideographs have regional forms. If the locale does not choose one, fontconfig would ask the environment, so the
  /// letters around them choose instead.
  private static func language(ofIdeographsIn text: String, locale: String) -> String? {
    guard text.utf8.contains(where: { $0 >= 0xE3 }),
      !["zh", "ja", "ko"].contains(locale.prefix { $0 != "-" }.lowercased())
    else { return nil }
    let has = { (range: ClosedRange<UInt32>) in text.unicodeScalars.contains { range.contains($0.value) } }
    return has(0x3040...0x30FF)
      ? "ja" : has(0xAC00...0xD7AF) ? "ko" : has(0x2E80...0x9FFF) || has(0xFF00...0xFFEF) ? "zh-CN" : nil
  }

  /// The subtags that fontconfig or HarfBuzz tell languages apart by, such as zh-TW from zh-CN.
  private static let distinguishingSubtags: Set<String> = [
    "hans", "hant", "cn", "hk", "mo", "sg", "tw", "af", "am", "az", "dz", "er", "et", "iq", "ir", "ma", "md", "mn",
    "pk", "tr", "polyton",
  ]

  /// Pango keeps every tag that it is given for the life of the process, so it gets only the parts that matter.
  private static func fontLanguage(_ locale: String) -> String {
    if locale.utf8.count > 1, locale.allBytes(satisfy: \.isLowercaseLetter) { return locale }
    // A single letter starts an extension, such as -u-nu-latn.
    let subtags = locale.lowercased().split(separator: "-").map(String.init).prefix { $0.count > 1 }
    let scriptAndRegion = subtags.dropFirst().prefix(2).filter { distinguishingSubtags.contains($0) }
    return (subtags.prefix(1) + scriptAndRegion).joined(separator: "-")
  }

  private func shaper(for font: FontRequest) throws -> TextShaper {
    if let known = shapers[font] { return known }
    // A font map remembers every combination of family, weight and language, and forgets only when it is freed.
    shapersMade += 1
    if shapersMade > 256 {
      (shapers, collections) = (BoundedCache(budget: 32), BoundedCache(budget: 8))
      shapersMade = 0
    }
    return try shapers.value(for: font) {
      let file: String? = if case .file(let path) = font.typeface { path } else { nil }
      return try TextShaper(font, fonts: collections.value(for: file) { try FontCollection(file: file) })
    }
  }
}

import StarGeometry

/// A line of text that is centred on the top or the bottom of a circle, and upright at its middle. Lengths are in ems.
///
/// Separate letters are spaced, and each is rotated. A script whose letters join is bent as a whole by one continuous
/// mapping, so that no join opens.
struct ArcText {
  /// All that a bent glyph depends on.
  struct GlyphKey: Hashable {
    let outlineID: UInt64
    /// The glyph's offset from the middle of the text, the signed radius, and 1 if the outline is bent.
    let placement: SIMD4<Double>

    func hash(into hasher: inout Hasher) { hasher.combine(outlineID ^ placement.x.bitPattern) }
  }

  private let run: TextRun
  private let isOnTop: Bool
  private let hasJoinedLetters: Bool

  /// Latin, Greek, Cyrillic, Armenian and Hebrew; extended Latin, punctuation and symbols; CJK; and emoji.
  private static let unjoinedRanges: [ClosedRange<UInt32>] = [
    0...0x5FF, 0x1E00...0xA4CF, 0xAC00...0xD7FF, 0xFE00...0xFE6F, 0xFF00...0xFFEF, 0x1F000...0x3FFFF,
  ]

  init(_ text: String, font: FontRequest, isOnTop: Bool, layouter: Layouter) throws {
    self.isOnTop = isOnTop
    hasJoinedLetters = text.unicodeScalars.contains { scalar in
      !scalar.isASCII && !Self.unjoinedRanges.contains { $0.contains(scalar.value) }
    }
    var font = font
    font.letterSpacing = hasJoinedLetters ? 0 : 0.09
    run = try layouter.resources.shape(layouter.withoutMissingEmoji(text, in: font), in: font)
  }

  /// The length along the circle.
  var advance: Double { run.advance }

  /// Returns the text as a run whose origin is the circle's centre. The middle of its capitals is at `radius`.
  func bend(toRadius radius: Double, layouter: Layouter) -> TextRun {
    let signedRadius = isOnTop ? -radius : radius
    let middle = Point(x: run.advance / 2, y: -run.capHeight / 2)
    let getAngle = { (x: Double) in .pi / 2 - x / signedRadius }
    // Maps a point, relative to `middle`, onto the circle.
    let project = { (point: Point) in Point(length: signedRadius + point.y, angle: getAngle(point.x)) }
    let glyphs = run.glyphs.map { glyph in
      let offset = glyph.position - middle
      let key = GlyphKey(
        outlineID: glyph.outline.id, placement: SIMD4(offset.x, offset.y, signedRadius, hasJoinedLetters ? 1 : 0))
      return layouter.arcGlyphs.value(for: key) {
        let pivot = Point(x: offset.x + glyph.outline.bounds.center.x, y: 0)
        let position = project(pivot)
        let tangent = Point(length: 1, angle: getAngle(pivot.x) - .pi / 2)
        let path = glyph.outline.path.warped(bendsLines: hasJoinedLetters) { point in
          guard !hasJoinedLetters else { return project(point + offset) - position }
          let local = point + offset - pivot
          return tangent * local.x + Point(x: -tangent.y, y: tangent.x) * local.y
        }
        return TextRun.Glyph(outline: Figure(path, nominalSize: glyph.outline.nominalSize), position: position)
      }
    }
    // A colour emoji is a picture, which a scene cannot rotate.
    let pictures = run.pictures.map { $0.moved(by: project($0.frame.center - middle) - $0.frame.center) }
    return TextRun(
      glyphs: glyphs, pictures: pictures, advance: run.advance, capHeight: run.capHeight, family: run.family)
  }
}

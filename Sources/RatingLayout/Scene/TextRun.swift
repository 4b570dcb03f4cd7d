import StarGeometry

/// One shaped line of text. All lengths are in ems, from the left end of the baseline.
package final class TextRun: Sendable {
  package struct Glyph: Sendable {
    package let outline: Figure
    package let position: Point

    package init(outline: Figure, position: Point) {
      self.outline = outline
      self.position = position
    }
  }

  package let glyphs: [Glyph]
  /// Colour emoji, which have no outline.
  package let pictures: [Picture]
  package let advance: Double
  /// A hash of the glyphs and their positions.
  package let id: UInt64
  /// The bounds of everything that the text paints, or `Rect.null` if it is blank.
  package let ink: Rect
  /// The height of a capital in the main font.
  package let capHeight: Double
  /// The family that most of the text is set in, for HTML that cannot use outlines.
  package let family: String

  package init(glyphs: [Glyph], pictures: [Picture], advance: Double, capHeight: Double, family: String) {
    self.glyphs = glyphs
    self.pictures = pictures
    self.advance = advance
    self.capHeight = capHeight
    self.family = family
    id =
      glyphs.reduce(into: ContentHash()) { hash, glyph in
        hash.combine(glyph.outline.id ^ glyph.position.y.bitPattern)
        hash.combine(glyph.position.x)
      }.value
    let outlines = glyphs.reduce(Rect.null) { $0.union($1.outline.bounds.transformed(offset: $1.position)) }
    ink = pictures.reduce(outlines) { $0.union($1.frame) }
  }
}

extension TextRun {
  /// The run's emoji, placed in the scene. If the text's colour is translucent, as for a shadow or disabled text, they
  /// are drawn as silhouettes in that colour.
  package func placedPictures(at origin: Point, size: Double, color: Color) -> [Picture] {
    pictures.map { picture in
      var picture = picture.moved(by: origin, scale: size)
      if color.light.alpha < 255 { picture.treatment = .tinted(color) }
      return picture
    }
  }
}

import RatingOptions

/// Something that a document writes in place if it is used once, and otherwise defines and refers to.
///
/// It holds plain values only, since counting references would take a third of the time of writing a document.
struct SVGPart {
  /// A part's place in `SVGParts`.
  typealias Number = Int

  enum Kind {
    /// Its contents are the commands after `start`, which is in grid units of 10^-places.
    case path(start: SIMD2<Int>, places: Int)
    /// Its contents are glyphs on a grid of whole numbers, with `unit` pixels to each.
    case text(unit: Double)
    /// A gradient or a picture. Its contents are the markup that defines it.
    case definition(Tinting)
  }

  /// How a picture takes a tint.
  enum Tinting {
    case none
    /// Its paths are filled with `currentColor`.
    case byColor
    /// It is a mask for a rectangle.
    case byMask
  }

  struct Glyph {
    let path: Number
    let position: SIMD2<Int>
  }

  let id: UInt64
  let kind: Kind
  /// A range of `SVGParts`' glyphs if this is text, and of its bytes otherwise.
  let contents: Range<Int>
  /// The number of the document that `useCount` is for.
  var document = 0
  var useCount = 0
}

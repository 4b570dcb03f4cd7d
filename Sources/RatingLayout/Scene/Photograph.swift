import StarGeometry

/// A picture file that is shown large, such as a card's image. Layout needs only its size. Each back end decodes it at
/// the number of pixels that it needs, which is far quicker than decoding all of a camera's.
package final class Photograph: Sendable {
  package let file: Icon
  /// In pixels, once it has been turned upright.
  package let size: Size
  /// Whether any of it may be transparent.
  package let mayHaveAlpha: Bool

  package init(file: Icon, size: Size, mayHaveAlpha: Bool) {
    self.file = file
    self.size = size
    self.mayHaveAlpha = mayHaveAlpha
  }
}

/// Part of a photograph, in its place in a scene.
package struct PlacedPhotograph: Sendable {
  package let photograph: Photograph
  /// The part that is shown, in the photograph's pixels. It has the proportions of `frame`.
  package let crop: Rect
  package var frame: Rect
  /// The shape whose alpha clips it, if there is one.
  package var mask: PlacedLayer?

  func moved(by offset: Point, scale: Double = 1) -> PlacedPhotograph {
    PlacedPhotograph(
      photograph: photograph, crop: crop, frame: frame.transformed(scale: scale, offset: offset),
      mask: mask?.moved(by: offset, scale: scale))
  }
}

import StarGeometry

/// A decoded icon, logo or emoji.
package final class Artwork: Sendable {
  package enum Content: Sendable {
    /// The file's SVG, and the same drawing as plain elements that are safe to inline.
    case vector(source: [UInt8], markup: String)
    case bitmap(Bitmap)
  }

  /// A hash of the content.
  package let id: UInt64
  package let content: Content
  /// The size of the content's own coordinate space.
  package let size: Size
  package let isOneColor: Bool
  /// The opaque colours that cover most of it.
  package let flatColors: [RGBA]
  /// The main colours along its outline, which are seen against the background. Empty if it is a solid plate.
  package let edgeColors: [RGBA]
  /// How the ink is spread from left to right, with the artwork's width taken as 1.
  package let profile: InkProfile
  /// The part of `size` that is not blank.
  package let inkBounds: Rect

  package init(
    id: UInt64, content: Content, size: Size, isOneColor: Bool, flatColors: [RGBA], edgeColors: [RGBA],
    profile: InkProfile, inkBounds: Rect
  ) {
    self.inkBounds = inkBounds
    self.id = id
    self.content = content
    self.size = size
    self.isOneColor = isOneColor
    self.flatColors = flatColors
    self.edgeColors = edgeColors
    self.profile = profile
  }
}

/// Premultiplied 0xAARRGGBB pixels, row by row with no gaps.
package struct Bitmap: Equatable, Sendable {
  package var width: Int
  package var height: Int
  package var pixels: [UInt32]

  package init(width: Int, height: Int, pixels: [UInt32]) {
    self.width = width
    self.height = height
    self.pixels = pixels
  }
}

/// Artwork in its place.
package struct Picture: Sendable {
  package enum Treatment: Hashable, Sendable {
    case original
    /// In greys, at `greyOpacity`.
    case greyed
    /// One colour, through the artwork's alpha.
    case tinted(Color)
  }

  package static let greyOpacity = 0.4

  package var artwork: Artwork
  package var frame: Rect
  package var treatment: Treatment

  package init(artwork: Artwork, frame: Rect, treatment: Treatment = .original) {
    self.artwork = artwork
    self.frame = frame
    self.treatment = treatment
  }

  package func moved(by offset: Point, scale: Double = 1) -> Picture {
    Picture(artwork: artwork, frame: frame.transformed(scale: scale, offset: offset), treatment: treatment)
  }
}

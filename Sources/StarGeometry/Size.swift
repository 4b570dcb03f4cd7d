/// A width and a height in CSS pixels.
public struct Size: Hashable, Sendable {
  /// The horizontal extent.
  public var width: Double
  /// The vertical extent.
  public var height: Double

  /// Creates a size from its sides.
  @inlinable public init(width: Double, height: Double) {
    self.width = width
    self.height = height
  }

  /// Creates a square size.
  @inlinable public init(_ side: Double) {
    self.init(width: side, height: side)
  }

  /// The size in whole pixels at `scale`, rounded up. A millionth is subtracted first, so that floating-point error
  /// does not turn 1.1 × 100 into 111.
  package func wholePixels(scale: Double = 1) -> Size {
    Size(width: (width * scale - 1e-6).rounded(.up), height: (height * scale - 1e-6).rounded(.up))
  }

  @inlinable package var shorterSide: Double { min(width, height) }
  @inlinable package var center: Point { Point(x: width / 2, y: height / 2) }
}

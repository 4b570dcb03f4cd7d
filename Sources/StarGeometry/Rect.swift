/// An upright rectangle.
public struct Rect: Hashable, Sendable {
  /// The left edge.
  public var minX: Double
  /// The top edge.
  public var minY: Double
  /// The right edge.
  public var maxX: Double
  /// The bottom edge.
  public var maxY: Double

  /// Creates a rectangle from its edges.
  @inlinable public init(minX: Double, minY: Double, maxX: Double, maxY: Double) {
    self.minX = minX
    self.minY = minY
    self.maxX = maxX
    self.maxY = maxY
  }

  /// Creates a rectangle from its top left corner and its size.
  @inlinable public init(origin: Point = Point(x: 0, y: 0), size: Size) {
    self.init(minX: origin.x, minY: origin.y, maxX: origin.x + size.width, maxY: origin.y + size.height)
  }

  /// The rectangle that holds nothing, from which unions start.
  @inlinable package static var null: Rect {
    Rect(minX: .infinity, minY: .infinity, maxX: -.infinity, maxY: -.infinity)
  }

  @inlinable package var isNull: Bool { minX > maxX }
  /// From the left edge to the right.
  @inlinable public var width: Double { maxX - minX }
  /// From the top edge to the bottom.
  @inlinable public var height: Double { maxY - minY }
  @inlinable package var origin: Point { Point(x: minX, y: minY) }
  @inlinable package var size: Size { Size(width: width, height: height) }
  @inlinable package var center: Point { Point(x: (minX + maxX) / 2, y: (minY + maxY) / 2) }

  @inlinable package func including(_ point: Point) -> Rect {
    union(Rect(minX: point.x, minY: point.y, maxX: point.x, maxY: point.y))
  }

  @inlinable package func union(_ other: Rect) -> Rect {
    Rect(
      minX: min(minX, other.minX), minY: min(minY, other.minY),
      maxX: max(maxX, other.maxX), maxY: max(maxY, other.maxY))
  }

  @inlinable package func inset(by distance: Double) -> Rect {
    Rect(minX: minX + distance, minY: minY + distance, maxX: maxX - distance, maxY: maxY - distance)
  }

  /// Scales about the origin by a positive factor, then moves.
  @inlinable package func transformed(scale: Double = 1, offset: Point = .zero) -> Rect {
    Rect(
      minX: minX * scale + offset.x, minY: minY * scale + offset.y,
      maxX: maxX * scale + offset.x, maxY: maxY * scale + offset.y)
  }

  /// The largest centred rectangle inside this one that has the proportions of `content`.
  package func fitting(_ content: Size) -> Rect {
    let scale = min(width / content.width, height / content.height)
    let fitted = Size(width: content.width * scale, height: content.height * scale)
    return Rect(origin: center - fitted.center, size: fitted)
  }
}

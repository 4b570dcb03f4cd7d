/// A position or a displacement in CSS pixels, with y growing downward.
public struct Point: Hashable, Sendable {
  /// The distance from the left edge.
  public var x: Double
  /// The distance from the top edge.
  public var y: Double

  /// Creates a point from its coordinates.
  @inlinable public init(x: Double, y: Double) {
    self.x = x
    self.y = y
  }

  /// A displacement at `angle` radians, which grow clockwise on screen.
  package init(length: Double, angle: Double) {
    self.init(x: length * cos(angle), y: length * sin(angle))
  }

  @inlinable package static var zero: Point { Point(x: 0, y: 0) }

  package var length: Double { (x * x + y * y).squareRoot() }
  package var angle: Double { atan2(y, x) }

  package func dot(_ other: Point) -> Double { x * other.x + y * other.y }
  package func cross(_ other: Point) -> Double { x * other.y - y * other.x }

  @inlinable package static func + (a: Point, b: Point) -> Point { Point(x: a.x + b.x, y: a.y + b.y) }
  @inlinable package static func - (a: Point, b: Point) -> Point { Point(x: a.x - b.x, y: a.y - b.y) }
  @inlinable package static func * (a: Point, factor: Double) -> Point { Point(x: a.x * factor, y: a.y * factor) }
}

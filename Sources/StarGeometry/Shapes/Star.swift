/// A star whose corners are arcs drawn about its vertices, so rounding grows it outward and thins its arms.
public struct Star: Sendable {
  /// The number of arms, from 3.
  public var points: Int
  /// In pixels.
  public var cornerRadius: Double
  /// The valleys' distance from the centre, as a share of the tips'.
  public var innerRadius: Double
  /// Keeps the star at the cell's centre. Otherwise odd stars, which look top-heavy, are lowered.
  public var isInCircle: Bool

  /// Creates a star.
  public init(points: Int = 5, cornerRadius: Double, innerRadius: Double = 0.4, isInCircle: Bool = false) {
    self.points = points
    self.cornerRadius = cornerRadius
    self.innerRadius = innerRadius
    self.isInCircle = isInCircle
  }

  package func center(in cell: Size) -> Point {
    let isLowered = points % 2 == 1 && points < 8 && !isInCircle
    return Point(x: cell.width / 2, y: cell.height / 2 * (isLowered ? 1.3 - 0.04 * Double(points) : 1))
  }

  /// The star in a cell whose top left corner is the origin. Before rounding, its tips reach nine tenths of the way out.
  public func region(in cell: Size) -> Region {
    let center = center(in: cell)
    let tipDistance = 0.9 * cell.shorterSide / 2
    let valleyDistance = innerRadius * tipDistance
    let halfSector = Double.pi / Double(points)
    // With a larger radius, neighbouring valleys would cross and cut the arms off.
    let radius = min(cornerRadius, 0.99 * valleyDistance * sin(halfSector) / sin(0.7 * .pi - halfSector))
    let arcs = (0..<points).flatMap { index in
      let tip = 2 * halfSector * Double(index) - .pi / 2
      let valley = tip + halfSector
      return [
        Arc(
          center: center + Point(length: tipDistance, angle: tip), radius: radius,
          startAngle: tip - 0.45 * .pi, sweep: 0.9 * .pi),
        Arc(
          center: center + Point(length: valleyDistance, angle: valley), radius: radius,
          startAngle: valley - 0.7 * .pi, sweep: -0.6 * .pi),
      ]
    }
    return Region(joining: arcs)
  }
}

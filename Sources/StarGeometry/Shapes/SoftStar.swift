/// A star whose corners are rounded with arcs that meet its sides smoothly, as large as its frame allows.
public struct SoftStar: Sendable {
  /// The number of arms, from 3.
  public var points: Int
  /// The radius of the rounded corners, in pixels.
  public var cornerRadius: Double
  /// The valleys' distance from the centre, as a share of the tips', before rounding.
  public var innerRadius: Double

  /// Creates a star.
  public init(points: Int = 5, cornerRadius: Double, innerRadius: Double = 0.5) {
    self.points = points
    self.cornerRadius = cornerRadius
    self.innerRadius = innerRadius
  }

  /// The star, centred in `frame` and touching two of its sides.
  public func region(in frame: Rect) -> Region {
    // Rounding shortens the arms, and simply scaling the star up again would change the corner radius. So the distance
    // to the tips is adjusted a few times, until the rounded star fills the frame.
    var tipDistance = frame.size.shorterSide / 2
    for _ in 0..<8 {
      let bounds = region(tipDistance: tipDistance).bounds
      tipDistance *= frame.fitting(bounds.size).width / bounds.width
    }
    return region(tipDistance: tipDistance).fitted(to: frame)
  }

  private func region(tipDistance: Double) -> Region {
    let corners = (0..<2 * points).map { index in
      Point(
        length: index % 2 == 0 ? tipDistance : tipDistance * innerRadius,
        angle: .pi * Double(index) / Double(points) - .pi / 2)
    }
    return .polygon(corners, radii: corners.map { _ in cornerRadius })
  }
}

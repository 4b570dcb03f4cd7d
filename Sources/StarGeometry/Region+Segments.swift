/// One step of an outline, in the four forms that every drawing system has.
public enum PathSegment: Hashable, Sendable {
  /// Starts a contour.
  case move(to: Point)
  /// A straight line.
  case line(to: Point)
  /// A cubic Bézier curve.
  case curve(to: Point, control1: Point, control2: Point)
  /// Ends the contour with a line to its start.
  case close
}

extension Region {
  /// The outline, to be filled by the non-zero or the even-odd rule.
  ///
  /// Each arc becomes a curve for every eighth of a turn, which strays from it by under five millionths of its radius.
  public var segments: [PathSegment] {
    contours.flatMap { contour in [.move(to: contour[0].start)] + contour.flatMap(\.segments) + [.close] }
  }

  /// The x of the vertical line that has `share` of the area, from 0 to 1, to its left.
  public func x(holding share: Double) -> Double {
    let profile = InkProfile(self)
    return profile.minX + profile.widthShare(holding: share) * (profile.maxX - profile.minX)
  }
}

extension Edge {
  fileprivate var segments: [PathSegment] {
    guard case .arc(let arc) = self else { return [.line(to: end)] }
    let count = max(1, Int((abs(arc.sweep) / (.pi / 4)).rounded(.up)))
    return (0..<count).map { index in
      let piece = arc.piece(from: Double(index) / Double(count), to: Double(index + 1) / Double(count))
      // Handles of this length put the curve's middle on the arc.
      let handle = 4 / 3 * tan(piece.sweep / 4) * arc.radius
      let (start, end) = (piece.point(at: 0), piece.point(at: 1))
      return .curve(
        to: end, control1: start + Point(length: handle, angle: piece.startAngle + .pi / 2),
        control2: end - Point(length: handle, angle: piece.endAngle + .pi / 2))
    }
  }
}

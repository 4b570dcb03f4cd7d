extension Region {
  /// A polygon through `corners`, given clockwise, with each corner rounded to its radius in pixels. If any radius does
  /// not fit, all of them shrink by the same factor.
  public static func polygon(_ corners: [Point], radii: [Double]? = nil) -> Region {
    let count = corners.count
    let radii = radii ?? corners.map { _ in 0 }
    let sides = corners.indices.map { corners[($0 + 1) % count] - corners[$0] }
    let turns = corners.indices.map {
      (sides[$0].angle - sides[($0 + count - 1) % count].angle).remainder(dividingBy: 2 * .pi)
    }
    let setbacks = corners.indices.map { radii[$0] * tan(abs(turns[$0]) / 2) }
    let shrink = corners.indices.reduce(1.0) { min($0, sides[$1].length / (setbacks[$1] + setbacks[($1 + 1) % count])) }
    let arcs = corners.indices.map { index in
      let heading = sides[index].angle - turns[index]
      let towardCenter = heading + (turns[index] > 0 ? .pi : -.pi) / 2
      let start = corners[index] - Point(length: setbacks[index] * shrink, angle: heading)
      let radius = radii[index] * shrink
      return Arc(
        center: start + Point(length: radius, angle: towardCenter), radius: radius,
        startAngle: towardCenter + .pi, sweep: turns[index])
    }
    return Region(joining: arcs)
  }

  package static func rectangle(_ rect: Rect, leftRadius: Double = 0, rightRadius: Double = 0) -> Region {
    let corners = [
      Point(x: rect.minX, y: rect.minY), Point(x: rect.maxX, y: rect.minY),
      Point(x: rect.maxX, y: rect.maxY), Point(x: rect.minX, y: rect.maxY),
    ]
    return polygon(corners, radii: [leftRadius, rightRadius, rightRadius, leftRadius])
  }

  package static func rectangle(_ rect: Rect, radius: Double) -> Region {
    rectangle(rect, leftRadius: radius, rightRadius: radius)
  }

  /// The largest circle at the centre of `frame`.
  public static func circle(in frame: Rect) -> Region {
    rectangle(frame.fitting(Size(1)), radius: frame.size.shorterSide / 2)
  }
}

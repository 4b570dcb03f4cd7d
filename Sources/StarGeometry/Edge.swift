/// One stretch of a region's boundary. The region lies to its right, as seen on screen.
package enum Edge: Hashable, Sendable {
  case line(Point, Point)
  case arc(Arc)

  package var start: Point { point(at: 0) }
  package var end: Point { point(at: 1) }
  var reversed: Edge { piece(from: 1, to: 0) }

  func point(at progress: Double) -> Point {
    switch self {
    case .line(let start, let end): start + (end - start) * progress
    case .arc(let arc): arc.point(at: progress)
    }
  }

  func piece(from start: Double, to end: Double) -> Edge {
    switch self {
    case .line: .line(point(at: start), point(at: end))
    case .arc(let arc): .arc(arc.piece(from: start, to: end))
    }
  }

  /// The direction of travel, as an angle.
  func heading(at progress: Double) -> Double {
    switch self {
    case .line(let start, let end): (end - start).angle
    case .arc(let arc): arc.startAngle + arc.sweep * progress + (arc.sweep > 0 ? .pi : -.pi) / 2
    }
  }

  var bounds: Rect {
    var bounds = Rect.null.including(start).including(end)
    guard case .arc(let arc) = self else { return bounds }
    for quarter in 0..<4 {
      if let progress = arc.progress(atAngle: Double(quarter) * .pi / 2) {
        bounds = bounds.including(arc.point(at: progress))
      }
    }
    return bounds
  }

  /// This edge's term in Green's formula for the enclosed area.
  var signedArea: Double {
    let triangle = start.cross(end) / 2
    guard case .arc(let arc) = self else { return triangle }
    return triangle + arc.radius * arc.radius * (arc.sweep - sin(arc.sweep)) / 2
  }

  /// The progress values, ascending, at which the edge crosses the vertical line at `x`.
  func crossings(atX x: Double) -> [Double] {
    switch self {
    case .line(let start, let end):
      return (start.x < x) == (end.x < x) ? [] : [(x - start.x) / (end.x - start.x)]
    case .arc(let arc):
      guard abs(x - arc.center.x) < arc.radius else { return [] }
      let angle = acos((x - arc.center.x) / arc.radius)
      return [angle, -angle].compactMap(arc.progress(atAngle:)).sorted()
    }
  }

  func distance(to target: Point) -> Double {
    switch self {
    case .line(let start, let end):
      let direction = end - start
      let progress = (target - start).dot(direction) / direction.dot(direction)
      return (point(at: min(max(progress, 0), 1)) - target).length
    case .arc(let arc):
      let spoke = target - arc.center
      if arc.progress(atAngle: spoke.angle) != nil { return abs(spoke.length - arc.radius) }
      return min((start - target).length, (end - target).length)
    }
  }

  func transformed(scale: Double, offset: Point) -> Edge {
    switch self {
    case .line(let start, let end):
      return .line(start * scale + offset, end * scale + offset)
    case .arc(var arc):
      arc.center = arc.center * scale + offset
      arc.radius *= scale
      return .arc(arc)
    }
  }
}

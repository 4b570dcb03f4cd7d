extension Path {
  /// Returns the path with `transform` applied to each point. An arc is replaced by its chord.
  ///
  /// - Parameters:
  ///   - bendsLines: Whether lines become curves, as they must unless `transform` is affine.
  ///   - transform: A continuous mapping of the plane.
  package func warped(bendsLines: Bool, by transform: (Point) -> Point) -> Path {
    var path = Path()
    var current = Point.zero
    var contourStart = Point.zero
    func addLine(to end: Point) {
      guard end != current else { return }
      let control = transform((current + end) * 0.5) * 2 - (transform(current) + transform(end)) * 0.5
      path.elements.append(bendsLines ? .quadratic(control: control, transform(end)) : .line(transform(end)))
      current = end
    }
    for element in elements {
      switch element {
      case .move(let point):
        addLine(to: contourStart)
        path.elements.append(.move(transform(point)))
        current = point
        contourStart = point
      case .line(let end): addLine(to: end)
      case .arc(let arc): addLine(to: arc.point(at: 1))
      case .quadratic(let control, let end):
        path.elements.append(.quadratic(control: transform(control), transform(end)))
        current = end
      case .cubic(let first, let second, let end):
        path.elements.append(.cubic(control1: transform(first), control2: transform(second), transform(end)))
        current = end
      }
    }
    addLine(to: contourStart)
    return path
  }
}

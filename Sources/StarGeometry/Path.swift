/// Closed contours to be filled by the non-zero rule: a region, or a glyph's curves.
package struct Path: Hashable, Sendable {
  package enum Element: Hashable, Sendable {
    /// Closes the contour so far and starts another.
    case move(Point)
    case line(Point)
    case quadratic(control: Point, Point)
    case cubic(control1: Point, control2: Point, Point)
    case arc(Arc)
  }

  package var elements: [Element] = []

  package init() {}

  package init(_ region: Region) {
    for contour in region.contours {
      elements.append(.move(contour[0].start))
      for edge in contour {
        switch edge {
        case .line(_, let end): elements.append(.line(end))
        case .arc(let arc): elements.append(.arc(arc))
        }
      }
    }
  }

  /// Scaled about the origin by a positive factor.
  package func scaled(by scale: Double) -> Path {
    var path = self
    path.elements = elements.map { element in
      switch element {
      case .move(let point): .move(point * scale)
      case .line(let point): .line(point * scale)
      case .quadratic(let control, let end): .quadratic(control: control * scale, end * scale)
      case .cubic(let first, let second, let end):
        .cubic(control1: first * scale, control2: second * scale, end * scale)
      case .arc(let arc):
        .arc(Arc(center: arc.center * scale, radius: arc.radius * scale, startAngle: arc.startAngle, sweep: arc.sweep))
      }
    }
    return path
  }

  /// A rectangle around the path. It takes in curves' control points, so it may be a little loose.
  package var bounds: Rect {
    elements.reduce(.null) { bounds, element in
      switch element {
      case .move(let point), .line(let point): bounds.including(point)
      case .quadratic(let control, let end): bounds.including(control).including(end)
      case .cubic(let first, let second, let end): bounds.including(first).including(second).including(end)
      case .arc(let arc): bounds.union(Edge.arc(arc).bounds)
      }
    }
  }
}

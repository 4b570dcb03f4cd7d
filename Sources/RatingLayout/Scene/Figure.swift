import StarGeometry

/// A path that scenes share. Each output format caches what it makes from the path, such as a mask or SVG path data,
/// under its `id`.
package final class Figure: Sendable {
  package let path: Path
  package let bounds: Rect
  /// A hash of the path.
  package let id: UInt64
  /// The size of the whole item or glyph that this belongs to, in the path's units. SVG writes more decimal places for
  /// small ones.
  package let nominalSize: Double

  package init(_ path: Path, nominalSize: Double = 24) {
    self.path = path
    self.nominalSize = nominalSize
    bounds = path.bounds
    var hash = ContentHash()
    hash.combine(nominalSize)
    for element in path.elements {
      let (kind, points): (UInt64, [Point]) =
        switch element {
        case .move(let point): (0, [point])
        case .line(let point): (1, [point])
        case .quadratic(let control, let end): (2, [control, end])
        case .cubic(let first, let second, let end): (3, [first, second, end])
        case .arc(let arc): (4, [arc.center, Point(x: arc.startAngle, y: arc.sweep), Point(x: arc.radius, y: 0)])
        }
      hash.combine(kind)
      for point in points {
        hash.combine(point.x)
        hash.combine(point.y)
      }
    }
    id = hash.value
  }

  package convenience init(_ region: Region, nominalSize: Double = 24) {
    self.init(Path(region), nominalSize: nominalSize)
  }
}

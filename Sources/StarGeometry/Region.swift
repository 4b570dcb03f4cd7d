/// An area bounded by lines and circular arcs. Outer contours run clockwise on screen, holes the other way.
public struct Region: Hashable, Sendable {
  package var contours: [[Edge]]

  package init(contours: [[Edge]] = []) {
    self.contours = contours
  }

  /// One contour through `arcs` in order, joined by lines. An arc of radius 0 is a sharp corner.
  init(joining arcs: [Arc]) {
    var edges: [Edge] = []
    for (index, arc) in arcs.enumerated() {
      if arc.radius > Self.negligible { edges.append(.arc(arc)) }
      let (end, next) = (arc.point(at: 1), arcs[(index + 1) % arcs.count].point(at: 0))
      if (next - end).length > Self.negligible { edges.append(.line(end, next)) }
    }
    self.init(contours: [edges])
  }

  /// Lengths below this many pixels can only be rounding error, and are treated as zero.
  static let negligible = 1e-9

  /// Whether it holds no point at all.
  public var isEmpty: Bool { contours.isEmpty }
  /// The smallest upright rectangle around it.
  public var bounds: Rect { contours.joined().reduce(.null) { $0.union($1.bounds) } }
  /// In square pixels.
  public var area: Double { contours.joined().reduce(0) { $0 + $1.signedArea } }

  /// Scales about the origin by a positive factor, then moves.
  public func transformed(scale: Double = 1, offset: Point = Point(x: 0, y: 0)) -> Region {
    Region(contours: contours.map { $0.map { $0.transformed(scale: scale, offset: offset) } })
  }

  /// Scaled and centred so that it just fits `frame`.
  public func fitted(to frame: Rect) -> Region {
    let bounds = bounds
    let scale = frame.fitting(bounds.size).width / bounds.width
    return transformed(scale: scale, offset: frame.center - bounds.center * scale)
  }

  /// Removes `hole`, which must lie inside.
  public func subtracting(_ hole: Region) -> Region {
    Region(contours: contours + hole.contours.map { $0.reversed().map(\.reversed) })
  }

  /// Whether the point lies inside.
  public func contains(_ point: Point) -> Bool {
    chords(atX: point.x).contains { $0.contains(point.y) }
  }

  package func distanceToBoundary(from point: Point) -> Double {
    contours.joined().reduce(.infinity) { min($0, $1.distance(to: point)) }
  }

  /// The smallest distance, in pixels, from this region's boundary to that of `container`. It is estimated from nine
  /// points on each edge.
  package func clearance(inside container: Region) -> Double {
    let samples = contours.joined().flatMap { edge in (0...8).map { edge.point(at: Double($0) / 8) } }
    return samples.reduce(.infinity) { min($0, container.distanceToBoundary(from: $1)) }
  }

  /// The stretches of the vertical line at `x` that lie inside, from the top.
  package func chords(atX x: Double) -> [ClosedRange<Double>] {
    let x = Self.avoidingCorners(x)
    let heights = contours.joined().flatMap { edge in edge.crossings(atX: x).map { edge.point(at: $0).y } }.sorted()
    return stride(from: 1, to: heights.count, by: 2).map { heights[$0 - 1]...heights[$0] }
  }

  /// Moves `x` by a tiny, irregular amount. A line at a round number often passes exactly through a corner, where the
  /// crossings into and out of the region could not be paired up.
  static func avoidingCorners(_ x: Double) -> Double { x + 1.37e-7 }
}

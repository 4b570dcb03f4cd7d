extension Region {
  /// One branch of a laurel wreath, as large as `frame` allows. The stem and the leaves do not overlap.
  ///
  /// - Parameters:
  ///   - frame: The bounds to fit.
  ///   - side: The branch's side of the wreath. It grows from the bottom and curves towards the other side.
  public static func laurelBranch(in frame: Rect, side: Side) -> Region {
    let stem = Arc(center: .zero, radius: 1, startAngle: 0.645 * .pi, sweep: 0.56 * .pi)
    let pairCount = 6
    let leaves = (0..<pairCount).flatMap { index in
      let progress = 0.17 + 0.148 * Double(index)
      let length = 0.37 - 0.017 * Double(index)
      return [
        makeLeaf(on: stem, at: progress, offset: 0.022, turn: -0.6, length: length),
        makeLeaf(on: stem, at: progress + 0.035, offset: -0.022, turn: 0.82, length: 0.84 * length),
      ]
    }
    let tip = makeLeaf(on: stem, at: 1.005, offset: 0, turn: 0.12, length: 0.3)
    let contours = [makeStem(along: stem)] + leaves + [tip]
    return Region(contours: side == .left ? contours : contours.map { $0.reversed().map(mirror) }).fitted(to: frame)
  }

  /// A contour around `arc` that tapers towards its end.
  private static func makeStem(along arc: Arc) -> [Edge] {
    let getPoint = { (progress: Double, offset: Double) in arc.point(at: progress) * (1 + offset) }
    return [
      makeArc(from: getPoint(0, 0.017), to: getPoint(1, 0.007), sweep: arc.sweep),
      .line(getPoint(1, 0.007), getPoint(1, -0.007)),
      makeArc(from: getPoint(1, -0.007), to: getPoint(0, -0.017), sweep: -arc.sweep),
      .line(getPoint(0, -0.017), getPoint(0, 0.017)),
    ]
  }

  /// A pointed leaf whose base is `offset` outside the unit circle of `stem`, and `turn` radians off its tangent.
  private static func makeLeaf(on stem: Arc, at progress: Double, offset: Double, turn: Double, length: Double)
    -> [Edge]
  {
    let base = stem.point(at: progress) * (1 + offset)
    let tip = base + Point(length: length, angle: Edge.arc(stem).heading(at: progress) + turn)
    // The side that faces the stem is flatter, so that it clears the stem.
    let bias = turn < 0 ? 0.3 : turn > 0.5 ? -0.3 : 0
    return [makeArc(from: base, to: tip, sweep: 1.5 + bias), makeArc(from: tip, to: base, sweep: 1.5 - bias)]
  }

  /// The arc between two points that turns by `sweep` radians, which must be under a half turn.
  private static func makeArc(from start: Point, to end: Point, sweep: Double) -> Edge {
    let chord = end - start
    let center = (start + end) * 0.5 + Point(x: -chord.y, y: chord.x) * (0.5 / tan(sweep / 2))
    return .arc(Arc(center: center, radius: (start - center).length, startAngle: (start - center).angle, sweep: sweep))
  }

  /// Reflects `edge` in the y axis and reverses it, which keeps a contour clockwise.
  private static func mirror(_ edge: Edge) -> Edge {
    let reflect = { (point: Point) in Point(x: -point.x, y: point.y) }
    guard case .arc(let arc) = edge else { return .line(reflect(edge.end), reflect(edge.start)) }
    return .arc(Arc(center: reflect(arc.center), radius: arc.radius, startAngle: .pi - arc.endAngle, sweep: arc.sweep))
  }
}

/// A side of a vertical line.
public enum Side: Hashable, Sendable {
  /// Toward lower x.
  case left
  /// Toward higher x.
  case right

  package var opposite: Side { self == .left ? .right : .left }
}

extension Region {
  /// The part of the region on one side of the vertical line at `x`.
  ///
  /// Two parts that only touch let the background show through where the line falls inside a pixel. To prevent that,
  /// the part that is painted first can have an overlap, up to `underlap` pixels wide, that reaches under the other.
  /// The overlap tapers away from the region's boundary, so it never colours an outer edge.
  public func part(_ side: Side, ofX x: Double, underlap: Double = 0) -> Region {
    let x = Self.avoidingCorners(x)
    var closed: [[Edge]] = []
    var chains: [[Edge]] = []
    for contour in contours {
      let pieces = contour.flatMap { $0.split(atX: x) }
      let isKept = pieces.map { ($0.point(at: 0.5).x < x) == (side == .left) }
      guard let firstDropped = isKept.firstIndex(of: false) else {
        closed.append(contour)
        continue
      }
      let order = Array(firstDropped..<pieces.count) + (0..<firstDropped)
      chains += order.split { !isKept[$0] }.map { $0.map { pieces[$0] } }
    }
    let reach = side == .left ? underlap : -underlap
    return Region(contours: closed + linked(chains, overlapWidth: reach))
  }

  /// Joins chains, the open stretches of outline that start and end on the cut, into closed contours. Counted from the
  /// top, the nth end connects to the nth start.
  private func linked(_ chains: [[Edge]], overlapWidth: Double) -> [[Edge]] {
    let ends = chains.map { $0[$0.count - 1].end }
    let starts = chains.map { $0[0].start }
    let byEnd = chains.indices.sorted { ends[$0].y < ends[$1].y }
    let byStart = chains.indices.sorted { starts[$0].y < starts[$1].y }
    var successors = Dictionary(uniqueKeysWithValues: zip(byEnd, byStart))
    return chains.indices.compactMap { first in
      var contour: [Edge] = []
      var current = first
      while let next = successors.removeValue(forKey: current) {
        let corners = [ends[current]] + overlapCorners(from: ends[current], to: starts[next], reach: overlapWidth)
        contour += chains[current] + zip(corners, corners.dropFirst() + [starts[next]]).map(Edge.line)
        current = next
      }
      return contour.isEmpty ? nil : contour
    }
  }

  /// The outer corners of the overlap: a trapezoid whose base lies on the cut, from `start` to `end`, and which stays
  /// inside the region. It extends `reach` pixels to the right, or to the left if that is negative.
  private func overlapCorners(from start: Point, to end: Point, reach: Double) -> [Point] {
    let (top, bottom) = (min(start.y, end.y), max(start.y, end.y))
    guard reach != 0, bottom - top > abs(reach) / 2 else { return [] }
    let sampleCount = 8
    // Given the boundary's slope, this is the slope at which a side of the overlap turns about 30 degrees away from it.
    let clear = { (slope: Double) in slope + 0.6 * (reach * reach + slope * slope).squareRoot() }
    var (drop, rise, depth) = (0.0, 0.0, 0.0)
    for sample in 1...sampleCount {
      let share = Double(sample) / Double(sampleCount)
      let middle = ((top + drop * share) + (bottom - rise * share)) / 2
      guard let chord = chords(atX: start.x + reach * share).first(where: { $0.contains(middle) }) else { break }
      drop = max(drop, clear((chord.lowerBound - top) / share))
      rise = max(rise, clear((bottom - chord.upperBound) / share))
      depth = share
    }
    guard depth > 0 else { return [] }
    let meeting = (bottom - top) / (drop + rise)
    if meeting <= depth { return [Point(x: start.x + reach * meeting, y: top + drop * meeting)] }
    let corners = [top + drop * depth, bottom - rise * depth].map { Point(x: start.x + reach * depth, y: $0) }
    return start.y < end.y ? corners : corners.reversed()
  }
}

extension Edge {
  fileprivate func split(atX x: Double) -> [Edge] {
    let crossings = crossings(atX: x)
    return crossings.isEmpty ? [self] : zip([0] + crossings, crossings + [1]).map(piece(from:to:))
  }
}

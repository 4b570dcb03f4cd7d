extension Region {
  /// The points that lie at least `distance` inside. Empty if there are none.
  ///
  /// Every edge is moved inward; whatever then lies too near another edge is trimmed, and the rest is rejoined.
  public func inset(by distance: Double) -> Region {
    let moved = contours.flatMap { contour in
      contour.indices.flatMap { index in
        let (edge, next) = (contour[index], contour[(index + 1) % contour.count])
        return [edge.movedInward(by: distance), edge.roundJoin(to: next, radius: distance)].compactMap { $0 }
      }
    }
    let pieces = moved.flatMap { edge in
      edge.pieces { distanceToBoundary(from: $0) >= distance * (1 - 1e-9) && contains($0) }
    }
    let contours = Self.rejoined(pieces.filter { ($0.point(at: 0.5) - $0.start).length > distance * 1e-3 })
    return Region(contours: contours.filter { Region(contours: [$0]).area > distance * distance * 1e-3 })
  }

  /// Chains each piece to the one that starts nearest to its end.
  private static func rejoined(_ pieces: [Edge]) -> [[Edge]] {
    var remaining = pieces
    var contours: [[Edge]] = []
    while !remaining.isEmpty {
      var contour = [remaining.removeFirst()]
      while true {
        let end = contour[contour.count - 1].end
        let gaps = remaining.map { ($0.start - end).length }
        let nearest = gaps.indices.min { gaps[$0] < gaps[$1] }
        let isLoop = nearest.map { gaps[$0] >= (contour[0].start - end).length } ?? true
        let next = isLoop ? contour[0] : remaining.remove(at: nearest ?? 0)
        if (next.start - end).length > negligible { contour.append(.line(end, next.start)) }
        if isLoop { break }
        contour.append(next)
      }
      contours.append(contour)
    }
    return contours
  }
}

extension Edge {
  /// Nil for an arc that the move shrinks to nothing.
  fileprivate func movedInward(by distance: Double) -> Edge? {
    guard case .arc(var arc) = self else {
      return transformed(scale: 1, offset: Point(length: distance, angle: heading(at: 0) + .pi / 2))
    }
    arc.radius += arc.sweep > 0 ? -distance : distance
    return arc.radius > Region.negligible ? .arc(arc) : nil
  }

  /// The arc that bridges two moved edges at a concave corner.
  fileprivate func roundJoin(to next: Edge, radius: Double) -> Edge? {
    let turn = (next.heading(at: 0) - heading(at: 1)).remainder(dividingBy: 2 * .pi)
    guard turn < -1e-6 else { return nil }
    return .arc(Arc(center: end, radius: radius, startAngle: heading(at: 1) + .pi / 2, sweep: turn))
  }

  /// The stretches whose points pass the test, found by sampling and then bisecting each change.
  fileprivate func pieces(where isKept: (Point) -> Bool) -> [Edge] {
    let sampleCount = 32
    var limits: [Double] = []
    var wasKept = isKept(start)
    if wasKept { limits.append(0) }
    for sample in 1...sampleCount {
      var (before, after) = (Double(sample - 1) / Double(sampleCount), Double(sample) / Double(sampleCount))
      guard isKept(point(at: after)) != wasKept else { continue }
      for _ in 0..<20 {
        let middle = (before + after) / 2
        if isKept(point(at: middle)) == wasKept { before = middle } else { after = middle }
      }
      limits.append(after)
      wasKept.toggle()
    }
    if wasKept { limits.append(1) }
    return stride(from: 0, to: limits.count, by: 2).map { piece(from: limits[$0], to: limits[$0 + 1]) }
  }
}

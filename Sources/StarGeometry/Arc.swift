/// Part of a circle. Angles are radians, and a positive sweep turns clockwise on screen.
package struct Arc: Hashable, Sendable {
  package var center: Point
  package var radius: Double
  package var startAngle: Double
  package var sweep: Double

  package init(center: Point, radius: Double, startAngle: Double, sweep: Double) {
    self.center = center
    self.radius = radius
    self.startAngle = startAngle
    self.sweep = sweep
  }

  package var endAngle: Double { startAngle + sweep }

  /// The point at `progress`, from 0 at the start to 1 at the end.
  package func point(at progress: Double) -> Point {
    center + Point(length: radius, angle: startAngle + sweep * progress)
  }

  package func piece(from start: Double, to end: Double) -> Arc {
    Arc(center: center, radius: radius, startAngle: startAngle + sweep * start, sweep: sweep * (end - start))
  }

  /// Where the arc passes `angle`, if it does.
  func progress(atAngle angle: Double) -> Double? {
    var turn = (sweep > 0 ? angle - startAngle : startAngle - angle).truncatingRemainder(dividingBy: 2 * .pi)
    if turn < 0 { turn += 2 * .pi }
    return turn < abs(sweep) ? turn / abs(sweep) : nil
  }
}

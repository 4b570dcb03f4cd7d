import RatingLayout
import StarGeometry

/// Writes short relative commands. Points are rounded before they are subtracted, so errors do not add up.
struct PathWriter: ~Copyable {
  let scale: Double
  let places: Int
  /// Everything after the first point, which is all relative, so the path can be put anywhere.
  private(set) var text = ByteBuffer(capacity: 512)
  private(set) var first: SIMD2<Int>?
  private var current = SIMD2<Int>.zero
  private var contourStart = SIMD2<Int>.zero
  private var lastCommand: Unicode.Scalar = "M"
  private var lastNumberHasPoint = false
  /// The control point that a `t` or `s` would imply.
  private var mirroredControl: SIMD2<Int>?

  /// - Parameters:
  ///   - path: What to write.
  ///   - scale: Grid units per unit of the path.
  ///   - places: A grid unit is 10^-places.
  init(_ path: Path, scale: Double, places: Int) {
    self.scale = scale
    self.places = places
    for (index, element) in path.elements.enumerated() {
      // Filling closes a contour, so a last line back to its start need not be written.
      let isLast =
        if index + 1 == path.elements.count { true } else if case .move = path.elements[index + 1] { true } else {
          false
        }
      write(element, isLast: isLast)
    }
  }

  private mutating func write(_ element: Path.Element, isLast: Bool) {
    switch element {
    case .move(let point):
      contourStart = snap(point)
      if first == nil { (first, current) = (contourStart, contourStart) } else { emit("m", [], to: contourStart) }
    case .line(let point):
      if !isLast || snap(point) != contourStart { line(to: snap(point)) }
    case .quadratic(let control, let end):
      curve("q", smooth: "t", controls: [snap(control)], to: snap(end))
    case .cubic(let first, let second, let end):
      curve("c", smooth: "s", controls: [snap(first), snap(second)], to: snap(end))
    case .arc(let arc):
      write(arc)
    }
  }

  private mutating func write(_ arc: Arc) {
    let (radius, end) = (arc.radius * scale, snap(arc.point(at: 1)))
    let turn = abs(arc.sweep)
    if radius * (1 - cos(turn / 2)) < 0.5 { return line(to: end) }
    // A parabola is shorter to write, and on a tiny arc it is off by less than three grid units.
    if turn <= .pi, radius * pow(turn / .pi, 4) * 0.14 < 3 {
      let control = arc.point(at: 0.5) * 2 - (arc.point(at: 0) + arc.point(at: 1)) * 0.5
      return curve("q", smooth: "t", controls: [snap(control)], to: end)
    }
    // Near a half turn, rounding the ends and the radius can move the middle a long way. Two halves are then safer.
    let (rounded, chord) = (Int(radius.rounded()), end &- current)
    let halfChord = Point(x: Double(chord.x), y: Double(chord.y)).length / 2
    let writtenDepth = Double(rounded) - max(0, Double(rounded * rounded) - halfChord * halfChord).squareRoot()
    if turn > 0.7 * .pi, turn > 0.95 * .pi || abs(writtenDepth - radius * (1 - cos(turn / 2))) >= 3 {
      write(arc.piece(from: 0, to: 0.5))
      return write(arc.piece(from: 0.5, to: 1))
    }
    let one = FixedPoint.powerOfTen(places)
    emit("a", [rounded, rounded, 0, 0, arc.sweep > 0 ? one : 0], to: end)
  }

  private mutating func line(to end: SIMD2<Int>) {
    let delta = end &- current
    guard delta != .zero else { return }
    guard delta.x == 0 || delta.y == 0 else { return emit("l", [], to: end) }
    emit(delta.y == 0 ? "h" : "v", [delta.x + delta.y])
    current = end
  }

  private mutating func curve(
    _ command: Unicode.Scalar, smooth: Unicode.Scalar, controls: [SIMD2<Int>], to end: SIMD2<Int>
  ) {
    let continues = (lastCommand == command || lastCommand == smooth) && mirroredControl == controls[0]
    let origin = current
    emit(
      continues ? smooth : command,
      controls.dropFirst(continues ? 1 : 0).flatMap { [$0.x - origin.x, $0.y - origin.y] }, to: end)
    mirroredControl = end &* 2 &- controls[controls.count - 1]
  }

  private mutating func emit(_ command: Unicode.Scalar, _ numbers: [Int], to end: SIMD2<Int>) {
    emit(command, numbers + [end.x - current.x, end.y - current.y])
    current = end
  }

  private mutating func emit(_ command: Unicode.Scalar, _ numbers: [Int]) {
    var needsSeparator = command == lastCommand && command != "m"
    if !needsSeparator { text.append(byte: UInt8(ascii: command)) }
    lastCommand = command
    let one = FixedPoint.powerOfTen(places)
    for number in numbers {
      let startsWithPoint = number > 0 && number < one
      if needsSeparator, number >= 0, !(startsWithPoint && lastNumberHasPoint) { text.append(" ") }
      text.append(decimal: number, places: places, leadingZero: false)
      (needsSeparator, lastNumberHasPoint) = (true, number % one != 0)
    }
  }

  private func snap(_ point: Point) -> SIMD2<Int> {
    SIMD2(Int((point.x * scale).rounded()), Int((point.y * scale).rounded()))
  }
}

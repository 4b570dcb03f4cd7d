/// How many items are on, and how much of the next.
struct FillLevel {
  let wholeItems: Int
  /// From 0 up to, but not including, 1.
  let fraction: Double

  init(position: FixedPoint, fill: Rating.Fill) {
    let part = position.fractionalPart
    guard fill == .half else {
      (wholeItems, fraction) = (position.wholePart, part.double)
      return
    }
    wholeItems = position.wholePart + (part > FixedPoint(0.7) ? 1 : 0)
    fraction = (FixedPoint(0.3)...FixedPoint(0.7)).contains(part) ? 0.5 : 0
  }
}

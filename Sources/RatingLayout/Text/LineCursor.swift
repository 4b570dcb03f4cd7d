/// Hands out places along a line, from its start in the reading direction.
struct LineCursor {
  let left: Double
  let width: Double
  let isRightToLeft: Bool
  var used = 0.0

  /// The left edge of the next thing, which is `length` wide and has `gap` after it.
  mutating func place(_ length: Double, gap: Double = 0) -> Double {
    defer { used += length + gap }
    return left + (isRightToLeft ? width - used - length : used)
  }
}

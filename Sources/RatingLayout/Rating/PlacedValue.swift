/// A rating's value, checked against its bounds and placed along its items.
package struct PlacedValue {
  package let itemCount: Int
  /// On the scale that labels show. Nil when unrated.
  package let value: FixedPoint?
  /// The top of that scale.
  package let top: FixedPoint
  /// The bottom of that scale.
  let bottom: FixedPoint
  /// How many items the value fills, before any step or fill rule.
  package let position: FixedPoint
  /// Whether the value lay outside its bounds.
  package private(set) var isClamped = false
  private let minimum: FixedPoint
  private let span: FixedPoint

  package init(_ rating: borrowing Rating, limits: Limits) throws {
    try self.init(rating.score, on: RatingScale(of: rating, limits: limits))
  }

  package init(_ score: Score?, on scale: RatingScale) throws {
    itemCount = scale.itemCount
    minimum = FixedPoint(scale.minimum)
    span = FixedPoint(scale.maximum - scale.minimum)
    guard let score else {
      (value, top, position) = (nil, FixedPoint(scale.maximum), .zero)
      bottom = minimum
      return
    }
    try Limits.check(score.scale, in: 0.001...Double(Limits.magnitude), option: "value")
    // On a rating from 1 to 5, the value 3/5 means 3, and not three fifths of the way from 1 to 5.
    let ownScale = score.scale == Double(scale.maximum) && scale.lowestValue > 0 ? nil : score.scale
    let bounds = ownScale.map { 0...$0 } ?? scale.lowestValue...Double(scale.maximum)
    try Limits.check(value: score.value, in: bounds, clamps: scale.clamps)
    isClamped = !Limits.isNearly(score.value, in: bounds)
    let (value, bottom) = (FixedPoint(score.value.clamped(to: bounds)), ownScale == nil ? minimum : .zero)
    self.value = value
    self.bottom = bottom
    top = FixedPoint(bounds.upperBound)
    position = (value - bottom).scaled(by: FixedPoint(itemCount), over: top - bottom)
  }

  var shown: ShownValue { ShownValue(number: value, maximum: top, isClamped: isClamped) }

  /// The value, within the rating's bounds, that fills `position` items.
  package func value(at position: FixedPoint) -> FixedPoint {
    minimum + position.scaled(by: span, over: FixedPoint(itemCount))
  }

  /// The position at the nearest multiple of `step`. The last item's end counts as one, whatever the step.
  func position(step: Double?) -> FixedPoint {
    guard let step else { return position }
    let (multiple, end) = (position.rounded(toMultipleOf: FixedPoint(step)), FixedPoint(itemCount))
    return (end - position).units <= abs((position - multiple).units) ? end : multiple
  }

  /// The position on a scale from 0 to 5.
  var outOfFive: FixedPoint { position.scaled(by: FixedPoint(5), over: FixedPoint(itemCount)) }

  /// Which of five colours, from 0, suits the score: the nearest whole star out of five, less one.
  var grade: Int { (outOfFive.rounded(places: 0).wholePart - 1).clamped(to: 0...4) }

  /// The colour whose threshold is the highest that the value reaches.
  func color(from scoreColors: [Double: Color]) -> Color? {
    guard value != nil, !scoreColors.isEmpty else { return nil }
    let score = value(at: position).double
    // Positions are rounded to nine places, which a long scale magnifies.
    let allowance = span.double * 1e-9
    return scoreColors.filter { $0.key <= score + allowance }.max { $0.key < $1.key }?.value
  }
}

extension Rating {
  /// The lowest and highest values, `0...5` by default. There is one item for each unit between them.
  public var ratingBounds: ClosedRange<Int> {
    get { minimum...max(minimum, maximum) }
    set { (minimum, maximum, lowestValue) = (newValue.lowerBound, newValue.upperBound, nil) }
  }

  /// The value as a whole number, clamped to the bounds. Setting it replaces any average.
  public var rating: Int {
    get {
      guard let value = score?.value, !value.isNaN else { return minimum }
      return Int(value.rounded().clamped(to: -1e18...1e18)).clamped(to: ratingBounds)
    }
    set { score = Score(value: Double(newValue), isWhole: true) }
  }

  /// The value with its fraction, clamped to the bounds. It is nil for a whole ``rating``, and for none.
  ///
  /// Setting nil leaves the nearest whole rating; use ``isRated`` for no rating at all.
  public var averageRating: Double? {
    get {
      guard let score, !score.isWhole else { return nil }
      return score.value.clamped(to: Double(minimum)...Double(ratingBounds.upperBound))
    }
    set { score = newValue.map { Score(value: $0) } ?? score.map { _ in Score(value: Double(rating), isWhole: true) } }
  }

  /// False when there is no rating, which is not the same as the lowest one.
  public var isRated: Bool {
    get { score != nil }
    set { if !newValue { score = nil } else if score == nil { rating = minimum } }
  }

  /// The rating as a summary or a card shows it, where a long scale such as 100 has room for only five items.
  package var withFewItems: Rating {
    var rating = self
    if itemCount == nil, Double(maximum) - Double(minimum) > 20 { rating.itemCount = 5 }
    return rating
  }

  /// Colours some items, whether on or off. Later tints win, and items out of bounds are ignored.
  ///
  /// - Parameters:
  ///   - color: The colour. A solid off item takes it at 25% opacity.
  ///   - range: Item values, counted from the lower bound: with `0...5`, `0..<2` is the first two items.
  public mutating func setTint(_ color: Color, for range: Range<Int>) {
    tints.append(Tint(color: color, items: range, countsFromMinimum: true))
  }

}

/// A colour for a range of items.
package struct Tint: Hashable, Sendable {
  var color: Color
  var items: Range<Int>
  /// Whether the first item is numbered with the rating's lower bound, and not 0.
  var countsFromMinimum: Bool

  package init(color: Color, items: Range<Int>, countsFromMinimum: Bool) {
    self.color = color
    self.items = items
    self.countsFromMinimum = countsFromMinimum
  }
}

/// The bounds of a rating, and the number of items that they are drawn on.
package struct RatingScale: Equatable, Sendable {
  package let minimum: Int
  package let maximum: Int
  /// The lowest value that can be given. It is `minimum`, except on a scale such as one to five stars.
  package let lowestValue: Double
  package let itemCount: Int
  /// Whether a value outside the bounds is moved to the nearer one, and is not an error.
  package let clamps: Bool

  package init(of rating: borrowing Rating, limits: Limits = .standard) throws {
    try rating.validate()
    (minimum, maximum, clamps) = (rating.minimum, rating.maximum, rating.clampsValue)
    lowestValue = rating.lowestValue ?? Double(minimum)
    guard lowestValue < Double(maximum) else {
      throw RatingsmithError(
        "\(maximum) is not above the minimum, \(lowestValue.plain)", hint: "Raise it, or lower \(option: "min").",
        option: "max")
    }
    itemCount = rating.itemCount ?? maximum - minimum
    guard (1...limits.items).contains(itemCount) else {
      throw RatingsmithError(
        "\(itemCount) items are outside the limit of 1 to \(limits.items.grouped)",
        hint: "Draw the scale on a few, as with \(option: "items", "5").",
        option: rating.itemCount == nil ? "max" : "items")
    }
  }
}

/// A rating's value, with the scale that it was written on if it brought one.
package struct Score: Hashable, Sendable {
  package var value: Double
  /// The 10 of `8.6/10`. Nil for a value on the rating's own bounds.
  package var scale: Double?
  package var isPercentage = false
  /// Whether the value was set as a whole rating, which is labelled "3" rather than "3.0".
  package var isWhole = false

  package init(value: Double, scale: Double? = nil, isPercentage: Bool = false, isWhole: Bool = false) {
    self.value = value
    self.scale = scale
    self.isPercentage = isPercentage
    self.isWhole = isWhole
  }
}

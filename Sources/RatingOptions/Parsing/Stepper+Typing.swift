import RatingLayout

extension Stepper {
  /// Reports the field's text after a key. It takes effect only if ``isTrackingLiveChanges`` and it is in bounds.
  public mutating func type(_ text: String) {
    guard isTrackingLiveChanges, let number = number(typed: text) else { return }
    if number >= minimumValue, number <= maximumValue { commit(text) }
  }

  /// Reports the field's text on Enter or on losing the focus. A number is clamped; other text changes nothing.
  public mutating func commit(_ text: String) {
    if isEnabled, let number = number(typed: text) { value = number }
  }

  /// Accepts either decimal mark. Ambiguous text, such as 1,500, is accepted only in an English locale, where the comma
  /// groups thousands.
  private func number(typed text: String) -> Double? {
    guard let written = WrittenNumber(text.trimmed) else { return nil }
    return written.asDecimal == written.asGrouped
      ? written.asDecimal : presentation.locale.hasPrefix("en") ? written.withPoint : nil
  }
}

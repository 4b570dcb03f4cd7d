/// The plural categories of Unicode's CLDR.
package enum Plural: String, Sendable {
  case zero, one, two, few, many, other
}

/// How one locale writes numbers, dates and quotations.
package protocol LocalFormats: AnyObject {
  /// The full language tag.
  var tag: String { get }
  /// The language alone, with the script for Traditional Chinese: `pt`, `zh-Hant`.
  var language: String { get }
  var isRightToLeft: Bool { get }

  /// With exactly `places` places, ties away from zero.
  func decimal(_ number: FixedPoint, places: Int) throws -> String
  /// Writes `number` as a percentage, so 86 gives "86%".
  func percentage(_ number: FixedPoint, places: Int) throws -> String
  /// A compact count is rounded down, so 19,832 is "19K".
  func count(_ count: Int, style: Rating.CountStyle) throws -> (text: String, plural: Plural)
  /// With the month spelled out.
  func date(_ day: Day) throws -> String
  func quotationMark(isClosing: Bool) throws -> String
  /// By the locale's case mapping: Turkish "i" becomes "İ", and Greek loses its accents.
  func uppercased(_ text: String) throws -> String
}

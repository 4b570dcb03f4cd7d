/// How the values of one scale are written.
struct ValueWording: Hashable {
  let top: FixedPoint
  /// The value label's own format, if it has one.
  var format: LabelFormat?
  let isPercentage: Bool
  /// Whether the label drops trailing zeros: "3" rather than "3.0".
  var isShort: Bool
  /// The most decimal places that a value is written with.
  var places: Int

  /// The same wording for the number alone, with the decimal places that the format gives it.
  var withoutFormat: ValueWording {
    var wording = self
    wording.format = nil
    if let formatPrecision = format?.places.first {
      wording.places = formatPrecision
      wording.isShort = false
    }
    return wording
  }

  /// "4.3", "3" or "86%".
  func label(for value: FixedPoint, in language: Language) throws -> String {
    if let format { return try text(of: value, as: format, in: language) }
    if isPercentage { return try percentage(value, in: language) }
    if isShort { return try shortest(value, in: language) }
    return try language.numbers.decimal(rounded(value, places: places), places: places)
  }

  func text(of value: FixedPoint, as format: LabelFormat, in language: Language) throws -> String {
    try format.text { index, places in
      try language.numbers.decimal(index == 0 ? rounded(value, places: places) : top, places: places)
    }
  }

  func shortest(_ value: FixedPoint, in language: Language) throws -> String {
    try language.shortest(rounded(value, places: places), places: places)
  }

  func percentage(_ value: FixedPoint, in language: Language) throws -> String {
    let value = rounded(value, places: places)
    return try language.numbers.percentage(value, places: value.placesNeeded)
  }

  /// Only the maximum itself is written as the maximum, so 4.96 gives 4.9.
  func rounded(_ value: FixedPoint, places: Int) -> FixedPoint {
    let nearest = value.rounded(places: places)
    guard value < top, nearest >= top.rounded(places: places) else { return nearest }
    return nearest - FixedPoint(1 / Double(FixedPoint.powerOfTen(places)))
  }
}

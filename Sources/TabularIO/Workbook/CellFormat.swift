import RatingBase

/// How a spreadsheet shows a number, where that changes what it means.
enum CellFormat: Equatable {
  case plain
  case percentage
  /// What a spreadsheet makes of a typed 4/5. Its serial number must never pass for a rating.
  case date
  /// With leading zeros, as ids have.
  case padded(digits: Int)

  /// The formats that need no code, from ECMA-376 part 1, 18.8.30. Those from 27 on are East Asian or Thai.
  private static let dateIDs = [14...22, 27...36, 45...47, 50...58, 71...81]
  private static let percentageIDs = [9, 10, 67, 68]

  init(id: Int, code: String?) {
    guard let code else {
      self = Self.percentageIDs.contains(id) ? .percentage : Self.dateIDs.contains { $0.contains(id) } ? .date : .plain
      return
    }
    // Quoted text, [colours] and escaped characters are shown as they are.
    var (symbols, closing, isEscaped): (String, Character?, Bool) = ("", nil, false)
    for character in code.lowercased() {
      if isEscaped || closing != nil {
        (closing, isEscaped) = (character == closing ? nil : closing, false)
      } else if character == "\"" || character == "[" {
        closing = character == "[" ? "]" : character
      } else if "\\_*".contains(character) {
        isEscaped = true
      } else {
        symbols.append(character)
      }
    }
    // Further sections are for negative numbers, zero and text.
    symbols = String(symbols.prefix { $0 != ";" })
    let isPadded = (2...20).contains(symbols.count) && symbols.allSatisfy { $0 == "0" }
    self =
      symbols.contains("%")
      ? .percentage
      : symbols.contains(where: "dmyh".contains) ? .date : isPadded ? .padded(digits: symbols.count) : .plain
  }

  /// The text for a stored number, without the noise of binary fractions: 4.3 is stored as 4.2999999999999998.
  func text(of stored: String, countsFrom1904: Bool = false) -> String {
    // Past 15 digits a number is no longer exact, so the stored digits are the best that there is.
    guard let number = Double(stored), abs(number) < 1e15 else { return stored }
    switch self {
    case .plain: return number.plain
    case .percentage: return (number * 100).plain + "%"
    case .padded(let digits): return String(repeating: "0", count: max(0, digits - number.plain.count)) + number.plain
    case .date:
      // Days since 30 December 1899, counted in 400-year eras from 1 March of the year 0.
      let days = Int(number) + (countsFrom1904 ? 1_462 : 0)
      let (era, dayOfEra) = max(0, days + 693_899).quotientAndRemainder(dividingBy: 146_097)
      let year: Int = (dayOfEra - dayOfEra / 1_460 + dayOfEra / 36_524 - dayOfEra / 146_096) / 365
      let dayOfYear: Int = dayOfEra - 365 * year - year / 4 + year / 100
      let month: Int = (5 * dayOfYear + 2) / 153
      let parts: [Int] = [era * 400 + year + month / 10, (month + 2) % 12 + 1, dayOfYear - (153 * month + 2) / 5 + 1]
      return parts.map { ($0 < 10 ? "0" : "") + String($0) }.joined(separator: "-")
    }
  }
}

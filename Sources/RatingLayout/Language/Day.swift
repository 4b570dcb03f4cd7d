/// A day of the Gregorian calendar.
public struct Day: Hashable, Sendable {
  /// The year.
  public let year: Int
  /// The month, from 1.
  public let month: Int
  /// The day of the month, from 1.
  public let day: Int

  /// Nil if there is no such day, or the year is not from 1 to 9999.
  public init?(year: Int, month: Int, day: Int) {
    guard (1...9_999).contains(year), (1...12).contains(month) else { return nil }
    let isLeapYear = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
    let length = month == 2 ? (isLeapYear ? 29 : 28) : [4, 6, 9, 11].contains(month) ? 30 : 31
    guard (1...length).contains(day) else { return nil }
    (self.year, self.month, self.day) = (year, month, day)
  }

  /// The day in UTC of a number of seconds since 1970.
  package init?(unixTime: Int) {
    let number = unixTime / 86_400
    guard (0..<1_000_000).contains(number) else { return nil }
    let years = (1_970 + number / 366...1_970 + number / 365).reversed()
    let firsts = years.flatMap { year in (1...12).reversed().compactMap { Day(year: year, month: $0, day: 1) } }
    guard let first = firsts.first(where: { $0.number <= number }) else { return nil }
    self.init(year: first.year, month: first.month, day: 1 + number - first.number)
  }

  /// Such as `2026-01-23`.
  package var iso8601: String {
    "\(String(10_000 + year).suffix(4))-\(String(100 + month).suffix(2))-\(String(100 + day).suffix(2))"
  }

  /// The days since 1 January 1970.
  package var number: Int {
    // Counting from March puts the leap day at the year's end.
    let (year, month) = self.month > 2 ? (self.year, self.month - 3) : (self.year - 1, self.month + 9)
    return 365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day - 719_469
  }
}

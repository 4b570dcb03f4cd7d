import RatingLayout

/// A date as exports write it: `2026-01-23`, `23.01.2026`, `1/23/2026 9:05 PM` or `Jan 23, 2026`.
package struct WrittenDate: Sendable {
  package enum Order: String, CaseIterable, Sendable {
    case dayFirst = "day-first"
    case monthFirst = "month-first"
  }

  /// The day under each order. They differ only for a date such as 1/2/2026.
  private let dayFirst: Day?
  private let monthFirst: Day?
  /// The time, as a part of the day. Its zone is passed over.
  package let dayFraction: Double

  private static let months = "january february march april may june july august september october november december"
    .split(separator: " ")

  package init?(_ text: String) {
    guard (6...60).contains(text.utf8.count) else { return nil }
    // The time starts with the digits before the first colon.
    let colon = text.firstIndex(of: ":")
    let timeStart = colon.map { text[..<$0].lastIndex { !$0.isNumber }.map(text.index(after:)) ?? text.startIndex }
    let (date, time) = (
      text[..<(timeStart ?? text.endIndex)].lowercased(), text[(timeStart ?? text.endIndex)...].lowercased()
    )
    let digits = date.split { !$0.isNumber }
    let numbers = digits.compactMap { Int($0) }
    let words = date.split { !$0.isLetter }
    let month = words.lazy.compactMap { word in Self.months.firstIndex { word.count >= 3 && $0.hasPrefix(word) } }.first
    if let month, numbers.count == 2, let year = digits.firstIndex(where: { $0.count == 4 }) {
      dayFirst = Day(year: numbers[year], month: month + 1, day: numbers[1 - year])
      monthFirst = dayFirst
    } else if numbers.count != 3 || date.contains(",") && !date.contains("/") && colon == nil
      || words.contains(where: { $0.count > 1 })
    {
      return nil
    } else if digits[0].count == 4 {
      dayFirst = Day(year: numbers[0], month: numbers[1], day: numbers[2])
      monthFirst = dayFirst
    } else {
      guard digits[2].count == 4 || digits[2].count == 2 && date.contains("/") else { return nil }
      let year = digits[2].count == 4 ? numbers[2] : 2_000 + numbers[2]
      dayFirst = Day(year: year, month: numbers[1], day: numbers[0])
      // A date with dots, such as 1.2.2026, always has the day first.
      monthFirst = date.contains(".") ? dayFirst : Day(year: year, month: numbers[0], day: numbers[1])
    }
    guard dayFirst ?? monthFirst != nil else { return nil }
    let clock = (time.prefix { $0.isNumber || $0 == ":" }.split(separator: ":").map { Double($0) ?? 0 } + [0, 0, 0])
    let isTwelveHour = time.contains("am") || time.contains("pm")
    let hour = isTwelveHour ? clock[0].truncatingRemainder(dividingBy: 12) + (time.contains("pm") ? 12 : 0) : clock[0]
    dayFraction = min(1, (hour * 3_600 + clock[1] * 60 + clock[2]) / 86_400)
  }

  /// The only order under which this is a date, if there is just one.
  package var provenOrder: Order? { dayFirst == nil ? .monthFirst : monthFirst == nil ? .dayFirst : nil }

  /// Nil if the day cannot be told from the month, and `order` does not say.
  package func day(in order: Order? = nil) -> Day? {
    if provenOrder != nil || dayFirst == monthFirst { return dayFirst ?? monthFirst }
    return order.flatMap { $0 == .dayFirst ? dayFirst : monthFirst }
  }
}

import RatingLayout
import Testing

@testable import Ratingsmith

struct NumberTests {
  @Test func wholeNumbersAreWrittenAsSwiftWritesThem() {
    for number in Array(-1_100...1_100) + [.min, .max, 1_000_000_000_000_000_000] {
      #expect(String(writing: { $0.append(decimal: number) }) == String(number))
    }
  }

  @Test(arguments: [(5, "0.005", ".005"), (-250, "-0.25", "-.25"), (12_000, "12", "12"), (10_010, "10.01", "10.01")])
  func thousandthsLoseTheirZeros(units: Int, usual: String, short: String) {
    #expect(String(writing: { $0.append(decimal: units, places: 3) }) == usual)
    #expect(String(writing: { $0.append(decimal: units, places: 3, leadingZero: false) }) == short)
  }

  /// Neighbours on either side of a rounding, in languages that shorten by thousands, by ten thousands, or not yet.
  @Test(arguments: [
    ("en", [999, 1_000, 1_099, 1_100, 19_832, 20_000, 999_999, 1_000_000], "999 1K 1K 1.1K 19K 20K 999K 1M"),
    ("de", [12_345, 12_346, 101, 102], "12.345 12.346 101 102"),
    ("ja", [9_998, 9_999, 12_349_999, 12_350_000, 12_359_999, 12_360_000], "9998 9999 1234万 1235万 1235万 1236万"),
  ])
  func compactCountsDoNotLeakIntoTheirNeighbours(locale: String, counts: [Int], expected: String) throws {
    let numbers = try ICUFormats(locale: locale)
    #expect(try counts.map { try numbers.count($0, style: .compact).text }.joined(separator: " ") == expected)
  }

  /// The digits of a count that is rounded down are a prefix of the exact count's.
  @Test(arguments: Words.byLanguage.keys.sorted() + ["en-IN", "es-MX", "sv", "th"])
  func compactCountsAreNeverOverstated(locale: String) throws {
    let numbers = try ICUFormats(locale: locale + "-u-nu-latn")
    for count in [1_987, 9_999, 19_832, 98_765, 198_765, 999_999, 1_987_654, 98_765_432, 1_987_654_321] {
      let digits = try numbers.count(count, style: .compact).text.filter { $0.isASCII && $0.isNumber }
      #expect(!digits.isEmpty && String(count).hasPrefix(digits), "\(count) gives \(digits)")
    }
  }

  @Test(arguments: [
    ("th", "2569"), ("th-u-ca-gregory", "2026"), ("th-TH-u-ca-gregory-nu-thai", "๒๐๒๖"), ("ja-u-ca-japanese", "令和8年"),
    ("fa-u-ca-gregory-nu-latn", "2026"), ("en-u-ca-buddhist", "2569"), ("en-u-ca-islamic-civil", "1447"),
  ])
  func datesFollowTheCalendarExtension(locale: String, expectedYear: String) throws {
    let day = try #require(Day(year: 2026, month: 1, day: 23))
    #expect(try ICUFormats(locale: locale).date(day).contains(expectedYear))
  }

  @Test func unknownCalendarIsAnError() {
    #expect(failure { try ICUFormats(locale: "th-u-ca-gregry") }.contains("unknown calendar"))
  }
}

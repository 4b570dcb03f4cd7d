import CICU
import RatingLayout

/// A locale's numbers, plurals, dates and quotation marks, from ICU.
final class ICUFormats: LocalFormats {
  let tag: String
  let language: String
  let isRightToLeft: Bool

  private typealias Count = (text: String, plural: Plural)

  private struct Decimal: Hashable {
    let number: FixedPoint
    let form: Form

    func hash(into hasher: inout Hasher) { hasher.combine(UInt64(truncatingIfNeeded: number.units)) }
  }

  private enum Form: Equatable {
    case decimal(places: Int)
    case percentage(places: Int)
    case compact

    var skeleton: String {
      let precision = { $0 == 0 ? "precision-integer" : "." + String(repeating: "0", count: $0) }
      switch self {
      case .decimal(let places): return precision(places) + " rounding-mode-half-up"
      case .percentage(let places): return precision(places) + " percent rounding-mode-half-up"
      case .compact: return "compact-short rounding-mode-down"
      }
    }
  }

  private let identifier: String
  /// The calendar that the tag's `ca` extension names, or nil for the locale's default.
  private let calendar: String?
  private var formatters: [(form: Form, handle: UnsafeMutableRawPointer?)] = []
  private var result: UnsafeMutableRawPointer?
  private var pluralRules: UnsafeMutableRawPointer?
  private var dateFormatter: UnsafeMutableRawPointer?
  /// Formatted numbers are cached, since ratings repeat the same few dozen values.
  private var decimals = BoundedCache<Decimal, String>(budget: 2_048)
  /// Compact counts, cached for whole ranges and keyed by the first count of each. A value is nil if the counts in that
  /// range are not all written the same way.
  private var compactCounts = BoundedCache<UInt64, Count?>(budget: 16_384)

  init(locale: String) throws {
    // The environment's spelling, de_DE.UTF-8, is accepted too.
    tag = String(locale.prefix { $0 != "." }.map { $0 == "_" ? "-" : $0 })
    var parsedLength: Int32 = 0
    let identifier = Self.string { [tag] in icu_uloc_forLanguageTag(tag, $0, $1, &parsedLength, $2) }
    let code = Self.language(of: identifier)
    // For a language that it lacks, ICU would fall back on the environment's.
    guard !tag.isEmpty, parsedLength == tag.utf8.count, Words.byLanguage[code] != nil || Self.isAvailable(code) else {
      throw RatingsmithError("\(locale.quoted) is not a known locale", hint: "Use a language tag such as de or pt-BR.")
    }
    let likely = code == "zh" ? Self.string { icu_uloc_addLikelySubtags(identifier, $0, $1, $2) } : ""
    language = code == "zh" && Self.string { icu_uloc_getScript(likely, $0, $1, $2) } == "Hant" ? "zh-Hant" : code
    isRightToLeft = icu_uloc_isRightToLeft(identifier) != 0
    self.identifier = Self.withoutUnknownParts(identifier)
    calendar = Self.value(ofKeyword: "calendar", in: identifier)
    if let calendar, try !Self.checked({ icu_isCalendar(calendar, $0) }) {
      throw RatingsmithError(
        "\(locale.quoted) names the unknown calendar \(calendar.quoted)",
        hint: "Use a Unicode calendar identifier, as in th-u-ca-gregory.")
    }
    result = try Self.checked(icu_unumf_openResult)
    pluralRules = try Self.checked { icu_uplrules_open(self.identifier, $0) }
  }

  deinit {
    for formatter in formatters { icu_unumf_close(formatter.handle) }
    icu_unumf_closeResult(result)
    icu_uplrules_close(pluralRules)
    icu_udat_close(dateFormatter)
  }

  func date(_ day: Day) throws -> String {
    if dateFormatter == nil {
      let keyword = calendar.map { (identifier.contains("@") ? ";" : "@") + "calendar=" + $0 } ?? ""
      dateFormatter = try Self.checked { icu_openLongDateFormat(identifier + keyword, $0) }
    }
    return try Self.text { icu_formatLongDate(dateFormatter, Double(day.number) * 86_400_000, $0, $1, $2) }
  }

  func quotationMark(isClosing: Bool) throws -> String {
    try Self.text { icu_quotationMark(identifier, isClosing, $0, $1, $2) }
  }

  func uppercased(_ text: String) throws -> String {
    let units = Array(text.utf16)
    // Case mapping expands one UTF-16 code unit to at most three.
    return try Self.text(capacity: 3 * units.count + 1) {
      icu_u_strToUpper($0, $1, units, Int32(units.count), identifier, $2)
    }
  }

  func decimal(_ number: FixedPoint, places: Int) throws -> String {
    try format(number.rounded(places: places), as: .decimal(places: places))
  }

  func percentage(_ number: FixedPoint, places: Int) throws -> String {
    try format(number.rounded(places: places), as: .percentage(places: places))
  }

  func count(_ count: Int, style: Rating.CountStyle) throws -> (text: String, plural: Plural) {
    // Counts below a hundred are the same in both styles.
    guard style == .compact, count >= 100 else { return try write(count, as: .decimal(places: 0)) }
    // A compact count usually has at most three digits, so a range as long as one unit of the third digit, such as
    // 12,300 to 12,399, rounds down to the same text.
    var length = 10
    while length * 1_000 <= count { length *= 10 }
    let first = count / length * length
    let shared = try compactCounts.value(for: UInt64(first)) {
      let ends = (try write(first, as: .compact), try write(first + length - 1, as: .compact))
      return ends.0 == ends.1 ? ends.0 : nil
    }
    return try shared ?? write(count, as: .compact)
  }

  private func write(_ count: Int, as form: Form) throws -> Count {
    let formatter = try formatter(for: form)
    try Self.checked { icu_unumf_formatInt(formatter, Int64(count), result, $0) }
    let category = try Self.text { icu_uplrules_selectFormatted(pluralRules, result, $0, $1, $2) }
    // Nearly every count is `other`, and the general look-up is slow.
    let plural = category == "other" ? .other : Plural(rawValue: category) ?? .other
    return (try Self.text { icu_unumf_resultToString(result, $0, $1, $2) }, plural)
  }

  private func format(_ number: FixedPoint, as form: Form) throws -> String {
    try decimals.value(for: Decimal(number: number, form: form)) {
      let formatter = try formatter(for: form)
      try Self.checked { icu_unumf_formatDouble(formatter, number.double, result, $0) }
      return try Self.text { icu_unumf_resultToString(result, $0, $1, $2) }
    }
  }

  private func formatter(for form: Form) throws -> UnsafeMutableRawPointer? {
    if let cached = formatters.first(where: { $0.form == form }) { return cached.handle }
    let skeleton = Array(form.skeleton.utf16)
    let handle = try Self.checked {
      icu_unumf_openForSkeletonAndLocale(skeleton, Int32(skeleton.count), identifier, $0)
    }
    formatters.append((form, handle))
    return handle
  }

  private static func language(of identifier: String) -> String {
    string { icu_uloc_getLanguage(identifier, $0, $1, $2) }
  }

  /// For each language that ICU has data for, the scripts, regions and variants in the names of its locales.
  private static let knownSubtags: [String: Set<String>] = (0..<icu_uloc_countAvailable()).reduce(into: [:]) {
    let parts = icu_uloc_getAvailable($1).map { String(cString: $0).split(separator: "_").map(String.init) } ?? []
    $0[parts.first ?? "", default: []].formUnion(parts.dropFirst())
  }

  private static func isAvailable(_ code: String) -> Bool { knownSubtags[code] != nil }

  /// ICU remembers each locale that it has looked for, for the life of the process, even one that it does not have.
  /// So of `de_XY_VARIANT@calendar=roc;numbers=latn` it is asked for `de@numbers=latn`.
  private static func withoutUnknownParts(_ identifier: String) -> String {
    if identifier.allBytes(satisfy: \.isLowercaseLetter) { return identifier }
    let parts = identifier.prefix { $0 != "@" }.split(separator: "_").map(String.init)
    let known = knownSubtags[parts.first ?? ""] ?? []
    let numbers = value(ofKeyword: "numbers", in: identifier)
    let kept = parts.prefix(1) + parts.dropFirst().filter { known.contains($0) }.prefix(3)
    return kept.joined(separator: "_") + (numbers.map { "@numbers=\($0)" } ?? "")
  }

  private static func value(ofKeyword keyword: String, in identifier: String) -> String? {
    let keywords = identifier.halves(around: "@")?.after.split(separator: ";") ?? []
    return keywords.compactMap { $0.halves(around: "=") }.first { $0.before == keyword }?.after
  }

  static func checked<Value>(_ call: (UnsafeMutablePointer<Int32>) -> Value) throws -> Value {
    var status: Int32 = 0
    let value = call(&status)
    guard status <= 0 else {
      throw RatingsmithError("ICU failed: \(icu_u_errorName(status).map { String(cString: $0) } ?? "")", kind: .system)
    }
    return value
  }

  private static func text(
    capacity: Int = 128, _ fill: (UnsafeMutablePointer<UInt16>?, Int32, UnsafeMutablePointer<Int32>) -> Int32
  ) throws -> String {
    try withUnsafeTemporaryAllocation(of: UInt16.self, capacity: capacity) { buffer in
      let units = buffer.prefix(Int(try checked { fill(buffer.baseAddress, Int32(buffer.count), $0) }))
      guard units.allSatisfy({ $0 < 0x80 }) else { return String(decoding: units, as: UTF16.self) }
      return String(unsafeUninitializedCapacity: units.count) { bytes in
        for index in 0..<units.count { bytes[index] = UInt8(truncatingIfNeeded: units[index]) }
        return units.count
      }
    }
  }

  /// Empty if the call fails.
  private static func string(_ fill: (UnsafeMutablePointer<CChar>?, Int32, UnsafeMutablePointer<Int32>) -> Int32)
    -> String
  {
    withUnsafeTemporaryAllocation(of: CChar.self, capacity: 256) { buffer in
      let count = (try? checked { fill(buffer.baseAddress, Int32(buffer.count), $0) }) ?? 0
      return String(decoding: buffer.prefix(Int(count)).map { UInt8(bitPattern: $0) }, as: UTF8.self)
    }
  }
}

import RatingLayout
import StarGeometry

/// Reads the trimmed text of an option.
package enum OptionValue {
  package static func boolean(_ text: String) throws -> Bool {
    switch text.lowercased() {
    case "true", "yes", "on", "1", "": return true
    case "false", "no", "off", "0": return false
    default: throw RatingsmithError("\(text.quoted) is neither true nor false")
    }
  }

  /// A trailing `px` is passed over. Where a comma could be either mark, as in 1,000, it groups thousands.
  package static func number(_ text: String) throws -> Double {
    let written = WrittenNumber(text.hasSuffix("px") ? text.dropLast(2).trimmed : text)
    guard let number = written?.withPoint ?? written?.withComma else {
      throw RatingsmithError("\(text.quoted) is not a number", hint: "Write it like 4 or 0.5.")
    }
    return number
  }

  /// Returns a length in pixels of 1/96 inch. `text` may end in `px`, `mm`, `cm`, `in` or `pt`.
  package static func parsePixels(_ text: String) throws -> Double {
    guard let pixelsPerUnit = pixelsPerUnit[text.suffix(2).lowercased()] else { return try number(text) }
    guard let count = try? number(text.dropLast(2).trimmed) else {
      throw RatingsmithError("expected a length such as 24 or 10.5mm, got \(text.quoted)")
    }
    return count * pixelsPerUnit
  }

  private static let pixelsPerUnit: [String: Double] = ["mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "pt": 96 / 72]

  package static func whole(_ text: String) throws -> Int {
    // In an option, a comma before three digits groups thousands, as in 1,000, while a point is a decimal mark, as in
    // 5.000.
    let written = WrittenNumber(text)
    guard let number = written?.withPoint ?? written?.withComma, number == number.rounded(), abs(number) < 1e18 else {
      throw RatingsmithError("\(text.quoted) is not a whole number")
    }
    return Int(number)
  }

  package static func choice<Choice: CaseIterable & RawRepresentable<String>>(_ text: String) throws -> Choice {
    if let exact = Choice(rawValue: text) { return exact }
    let (cases, names) = (Array(Choice.allCases), Choice.allCases.map(\.rawValue))
    return cases[try index(of: text, among: names)]
  }

  /// The name that the text spells, in any letter case.
  static func choice(_ text: String, among names: [String]) throws -> String {
    names[try index(of: text, among: names)]
  }

  private static func index(of text: String, among names: [String]) throws -> Int {
    if let index = names.firstIndex(where: { $0.foldedKey == text.foldedKey }) { return index }
    let suggestion = names.closest(to: text).map { "Did you mean \($0)? " } ?? ""
    throw RatingsmithError("\(text.quoted) is not one of the choices", hint: "\(suggestion)Use \(names.listed()).")
  }

  /// Nil for unrated.
  package static func score(_ text: String) throws -> Score? {
    if let written = WrittenScore(text) { return written.score() }
    // A table's NaN means "no value", but one typed as a value is a calculation gone wrong.
    guard WrittenScore.isUnrated(text), !text.isEmpty, text.lowercased() != "nan" else { throw notAScore(text) }
    return nil
  }

  package static func notAScore(_ text: String) -> RatingsmithError {
    RatingsmithError(
      "\(text.quoted) is not a rating", hint: "Write it like 4.3, 8.6/10, 86% or ★★★½, or none for unrated.")
  }

  package static func count(_ text: String) throws -> Int {
    guard let written = WrittenCount(text) else { throw notACount(text) }
    return written.count()
  }

  package static func notACount(_ text: String) -> RatingsmithError {
    RatingsmithError("\(text.quoted) is not a count", hint: "Write a whole number from 0, like 1234, 1,234 or 1.2K.")
  }

  static func size(_ text: String) throws -> Size {
    let sides = text.lowercased().replacing("px", with: "").split(omittingEmptySubsequences: false) {
      "x×".contains($0)
    }
    // In 8x10mm, the last side's unit also applies to the first.
    let getUnit = { (side: String) in pixelsPerUnit[String(side.suffix(2))] }
    let lastUnit = sides.last.flatMap { getUnit($0.trimmed) }
    let numbers = sides.map(\.trimmed).compactMap { side in
      let unit = getUnit(side)
      return Double(plain: side.dropLast(unit == nil ? 0 : 2).trimmed).map { $0 * (unit ?? lastUnit ?? 1) }
    }
    guard (1...2).contains(sides.count), numbers.count == sides.count else {
      throw RatingsmithError("\(text.quoted) is not a size", hint: "Write it like 24 or 25x30.")
    }
    return Size(width: numbers[0], height: numbers[numbers.count - 1])
  }

  static func length(_ text: String) throws -> Rating.Length {
    text.hasSuffix("%") ? .percent(try number(text.dropLast().trimmed)) : .pixels(try parsePixels(text))
  }

  static func fontWeight(_ text: String) throws -> Int {
    let named = [
      "thin": 100, "extralight": 200, "light": 300, "normal": 400, "regular": 400, "medium": 500, "semibold": 600,
      "bold": 700, "extrabold": 800, "black": 900,
    ]
    guard let weight = named[text.foldedKey] ?? Int(text) else {
      throw RatingsmithError(
        "\(text.quoted) is not a weight", hint: "Use 100 to 900, or a name such as medium or bold.")
    }
    return weight
  }

  /// A shields.io name or a CSS colour.
  static func badgeColor(_ text: String) throws -> Color {
    try BadgeColors.named[text.lowercased()].map { Color(hex: $0) } ?? Color(text)
  }

  static func tints(_ text: String, color: (String) throws -> Color) throws -> [Tint] {
    try pairs(text, example: "1-2:red;5:#0a0").map { positions, colorText in
      let (first, last) = positions.halves(around: "-") ?? (positions, positions)
      guard let first = Int32(first), let last = Int32(last), first <= last else {
        throw RatingsmithError(
          "\(positions.quoted) is not a position or a range", hint: "Write it like 5 or 1-2, counting from 1.")
      }
      return Tint(color: try color(colorText), items: Int(first) - 1..<Int(last), countsFromMinimum: false)
    }
  }

  static func scoreColors(_ text: String, color: (String) throws -> Color) throws -> [Double: Color] {
    let entries = try pairs(text, example: "0:red;2.5:orange;4:green").map { (try number($0), try color($1)) }
    return Dictionary(entries) { _, later in later }
  }

  /// Reads a list such as `4.3:Great;3:Fine`, in which each threshold occurs once and has a text.
  static func parseThresholds<Value>(_ text: String, example: String, parse: (String) throws -> Value) throws
    -> [Double: Value]
  {
    try pairs(text, example: example).reduce(into: [:]) { list, pair in
      let (thresholdText, valueText) = pair
      guard !valueText.isEmpty else {
        throw RatingsmithError(
          "the threshold \(thresholdText.quoted) has nothing after its colon", hint: "Write it like \(example).")
      }
      guard let threshold = try? number(thresholdText) else {
        throw RatingsmithError(
          "the threshold \(thresholdText.quoted) is not a number", hint: "Write it like \(example).")
      }
      guard list.updateValue(try parse(valueText), forKey: threshold) == nil else {
        throw RatingsmithError("the threshold \(thresholdText.quoted) occurs twice")
      }
    }
  }

  static func parseScoreLogos(_ text: String, assets: any AssetSource, directories: [String]) throws -> [Double: Icon] {
    try parseThresholds(text, example: "0:bad.svg;3:good.svg") { try assets.icon(named: $0, directories: directories) }
  }

  private static func pairs(_ text: String, example: String) throws -> [(String, String)] {
    try text.split(separator: ";").filter { !$0.trimmed.isEmpty }.map { entry in
      guard let pair = entry.halves(around: ":") else {
        throw RatingsmithError("\(entry.quoted) has no colon", hint: "Write it like \(example).")
      }
      return pair
    }
  }
}

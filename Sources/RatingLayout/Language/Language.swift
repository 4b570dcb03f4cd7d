/// A locale's numbers together with its words.
package final class Language {
  package let numbers: any LocalFormats
  package let words: Words
  let badgeWords: BadgeWords
  package let isRightToLeft: Bool
  /// A language with no words of its own borrows the English ones, and so needs English plurals.
  private let hasOwnWords: Bool

  /// The pattern for the scale that was used last, such as "# out of 5 stars". It is kept because the scale rarely
  /// changes.
  private var lastScale: (top: FixedPoint, pattern: String)?
  private var quotationMarks: (opening: String, closing: String)?

  init(numbers: any LocalFormats) {
    self.numbers = numbers
    let own = Words.byLanguage[numbers.language]
    words = own ?? .english
    badgeWords = BadgeWords.byLanguage[numbers.language] ?? .english
    hasOwnWords = own != nil
    isRightToLeft = numbers.isRightToLeft
  }

  /// The marks around a text that runs in this direction.
  func quotationMarks(isRightToLeft: Bool) throws -> (opening: String, closing: String) {
    let marks = try quotationMarks ?? (numbers.quotationMark(isClosing: false), numbers.quotationMark(isClosing: true))
    quotationMarks = marks
    if numbers.language == "fr" { return (marks.opening + "\u{202F}", "\u{202F}" + marks.closing) }
    // Shaping turns « around in text that runs the other way, but not “.
    let isTurnedByHand =
      isRightToLeft != self.isRightToLeft && marks.opening.unicodeScalars.first?.properties.isBidiMirrored == false
    return isTurnedByHand ? (marks.closing, marks.opening) : marks
  }

  /// With as many places as it needs, up to `places`.
  func shortest(_ number: FixedPoint, places: Int = 1) throws -> String {
    try numbers.decimal(number, places: number.rounded(places: places).placesNeeded)
  }

  /// "1,234", "1.2K" or "100+".
  func count(_ count: Int, ceiling: Int?, style: Rating.CountStyle) throws -> (text: String, plural: Plural) {
    if let ceiling, count > ceiling { return (try numbers.count(ceiling, style: style).text + "+", .other) }
    let (text, plural) = try numbers.count(count, style: style)
    return (text, hasOwnWords ? plural : count == 1 ? .one : .other)
  }

  /// A whole percentage of `share`, which is from 0 to 100. Only 100 itself is written as "100%".
  func percentage(_ share: FixedPoint) throws -> String {
    try ValueWording(top: FixedPoint(100), format: nil, isPercentage: true, isShort: true, places: 0).percentage(
      share, in: self)
  }

  /// "1,234 reviews", or the same in other `patterns`.
  func reviews(_ number: Int, ceiling: Int?, style: Rating.CountStyle, patterns: [Plural: String]? = nil) throws
    -> String
  {
    let patterns = patterns ?? words.reviews
    let (text, plural) = try count(number, ceiling: ceiling, style: style)
    // CLDR counts Portuguese 0 as singular, but shops write "0 avaliações".
    let zeroPattern = number == 0 ? patterns[.zero] : nil
    return Self.fill(zeroPattern ?? patterns[plural] ?? patterns[.other] ?? "#", text, "")
  }

  /// "4.3 of 5".
  func score(_ value: String, of top: FixedPoint) throws -> String {
    Self.fill(words.score, value, try shortest(top))
  }

  /// "4.3 out of 5 stars" if `inStars`, and otherwise "4.3 out of 5".
  func spokenScore(_ value: String, of top: FixedPoint, inStars: Bool) throws -> String {
    guard inStars else { return Self.fill(words.spokenScore, value, try shortest(top)) }
    if lastScale?.top != top {
      let plural = try count(abs(top.wholePart), ceiling: nil, style: .exact).plural
      let pattern = (top.wholePart > 9 ? words.starsPastNine : nil) ?? words.stars[plural] ?? words.stars[.other]
      lastScale = (top, Self.fill(pattern ?? "#", "#", try shortest(top)))
    }
    return Self.fill(lastScale?.pattern ?? "#", value, "")
  }

  private static func fill(_ pattern: String, _ first: String, _ second: String) -> String {
    var text = ByteBuffer(capacity: 96)
    var pattern = pattern
    pattern.withUTF8 { bytes in
      for byte in bytes {
        switch byte {
        case UInt8(ascii: "#"): text.append(string: first)
        case UInt8(ascii: "$"): text.append(string: second)
        default: text.append(byte: byte)
        }
      }
    }
    return text.string
  }
}

import RatingLayout

/// A rating as people write it: `4.3`, `4,3`, `8.6/10`, `3.9 out of 5 stars`, `86%`, `4½` or `★★★½`.
package struct WrittenScore: Equatable, Sendable {
  package var number: WrittenNumber
  /// The top of the scale, if the text names one.
  package var scale: Double?
  package var isPercentage = false

  /// Enough for 1,000 emoji stars with spaces. Parsing takes 16 bytes for each character, and a cell may have megabytes.
  private static let byteLimit = 10_000

  /// Nil for anything else, including ``isUnrated(_:)`` text.
  package init?(_ text: String) {
    guard text.utf8.count <= Self.byteLimit else { return nil }
    if let number = WrittenNumber(text) {
      self.number = number
    } else if let score = Self.stars(text) ?? Self.shopifyMetafield(text) ?? Phrase(text).flatMap(Self.worded)
      ?? Self.spelledOut(text)
    {
      self = score
    } else {
      return nil
    }
  }

  /// The rating in a sentence such as `5 - Very good`, `Scored 8.5` or `Arvosana 4/5`. Nil for a count such as `15 reviews`.
  ///
  /// - Parameters:
  ///   - text: The sentence.
  ///   - isExpected: Whether the text is known to hold a rating. If not, a number that is part of a code, as in `PG-13`,
  ///     is none.
  package init?(wrappedIn text: String, isExpected: Bool = false) {
    guard text.utf8.count <= 100, let phrase = Phrase(text), WrittenCount(text) == nil,
      let start = text.firstIndex(where: \.isNumber), let end = text.lastIndex(where: \.isNumber),
      text.contains(where: \.isLetter)
    else { return nil }
    let isSeparate =
      text[..<start].last.map(" :(=".contains) ?? true
      && text[end...].dropFirst().first.map(" :)=.-–,".contains) ?? true
    guard isExpected || isSeparate else { return nil }
    if phrase.numbers.count == 1 {
      number = phrase.numbers[0]
    } else if let score = Phrase(String(text[start...end])).flatMap(Self.worded) {
      self = score
    } else {
      return nil
    }
  }

  /// Whether it could be either of two values. 4,125 can only be a decimal, unless the scale runs into the thousands.
  package func isAmbiguous(upTo largestValue: Double) -> Bool {
    number.asDecimal != number.asGrouped && abs(number.asGrouped) <= max(largestValue, scale ?? 0)
  }

  private init(number: WrittenNumber, scale: Double? = nil, isPercentage: Bool = false) {
    self.number = number
    self.scale = scale
    self.isPercentage = isPercentage
  }

  /// Whether trimmed text is one of the ways to say that there is no value.
  package static func isUnrated(_ text: String) -> Bool {
    text.utf8.first?.isDigit != true && text.utf8.count < 40
      && unratedWords.contains(String(text.foldedKey.filter { $0 != "." }))
  }

  package func score(decimalMark: DecimalMark? = nil) -> Score {
    Score(value: decimalMark.flatMap { number[$0] } ?? number.asDecimal, scale: scale, isPercentage: isPercentage)
  }

  private static func stars(_ text: String) -> WrittenScore? {
    var glyphs = text.unicodeScalars.compactMap(WrittenNumber.asciiForm).filter { $0 != " " }
    if glyphs.suffix(3) == ["1", "/", "2"], glyphs.count > 3 { glyphs = glyphs.dropLast(3) + ["½"] }
    let full = glyphs.prefix { "★⭐🌟✭".contains($0) }.count
    let part = glyphs.dropFirst(full).first.flatMap { fractions[$0] }
    let hollow = glyphs.dropFirst(full + (part == nil ? 0 : 1))
    guard !glyphs.isEmpty, hollow.allSatisfy("☆✩".contains) else { return nil }
    return WrittenScore(
      number: WrittenNumber(Double(full) + (part ?? 0)), scale: hollow.isEmpty ? nil : Double(glyphs.count))
  }

  /// Google Business Profile writes `FIVE`.
  private static func spelledOut(_ text: String) -> WrittenScore? {
    guard text.utf8.count <= 11, case let word = text.foldedKey else { return nil }
    let index = ["one", "two", "three", "four", "five"].firstIndex { [$0, $0 + "star", $0 + "stars"].contains(word) }
    return index.map { WrittenScore(number: WrittenNumber(Double($0 + 1))) }
  }

  /// Shopify exports a rating as `{"scale_min":"1.0","scale_max":"5.0","value":"4.5"}`.
  private static func shopifyMetafield(_ text: String) -> WrittenScore? {
    guard text.hasPrefix("{") || text.hasPrefix("'{"), text.utf8.count < 200 else { return nil }
    let tokens = text.split { "{}\":, ".contains($0) }
    let number = { (key: Substring) in tokens.drop { $0 != key }.dropFirst().first.flatMap { Double(plain: $0) } }
    guard let value = number("value"), let scale = number("scale_max"), scale > 0 else { return nil }
    return WrittenScore(number: WrittenNumber(value), scale: scale)
  }

  private static func worded(_ phrase: Phrase) -> WrittenScore? {
    var (numbers, gaps) = (phrase.numbers, phrase.gaps)
    guard let first = numbers.first?.asDecimal else { return nil }
    if let part = gaps[1].first.flatMap({ fractions[$0] }), first >= 0, first == first.rounded() {
      (numbers[0], gaps[1]) = (WrittenNumber(first + part), gaps[1].dropFirst().trimmed)
    } else if numbers.count > 2, gaps[1...2] == ["", "/"], numbers[1].asDecimal < numbers[2].asDecimal, first >= 0 {
      numbers[0...2] = [WrittenNumber(first + numbers[1].asDecimal / numbers[2].asDecimal)]
      gaps.removeSubrange(1...2)
    }
    let words = gaps.map { gap in
      gap.split { " :().".contains($0) }.filter { !fillers.contains(String($0)) }.joined(separator: " ")
    }
    if words == ["", ""] { return WrittenScore(number: numbers[0]) }
    if words == ["", "%"] || words == ["%", ""] {
      return WrittenScore(number: numbers[0], scale: 100, isPercentage: true)
    }
    guard words.count == 3, words[0].isEmpty, words[2].isEmpty else { return nil }
    if scaleFirstConnectors.contains(words[1]) {
      numbers.reverse()
    } else if !connectors.contains(words[1]) {
      return nil
    }
    // The scale in 750/1,000 is a thousand, and in 4.300/5.000 it is five.
    let scale = numbers[1].asDecimal >= numbers[0].asDecimal ? numbers[1].asDecimal : numbers[1].asGrouped
    return scale > 0 ? WrittenScore(number: numbers[0], scale: scale) : nil
  }

  private static let fractions: [Character: Double] = ["½": 0.5, "⯪": 0.5, "⯨": 0.5, "¼": 0.25, "¾": 0.75]

  // The three lists below are model-written.
  private static let connectors: Set<String> = [
    "/", "out of", "of", "von", "sur", "de", "su", "van", "z", "na", "из", "av", "af", "من", "من أصل", "מתוך", "ze",
  ]
  private static let scaleFirstConnectors: Set<String> = [
    "つ星のうち", "点満点中", "üzerinden", "में से", "점 만점에", "개 중",
  ]
  private static let fillers: Set<String> = [
    "rated", "rating", "score", "note", "bewertung", "★", "☆", "⭐", "*", "star", "stars", "-star", "points", "stern",
    "sterne", "sternen", "étoile", "étoiles", "etoiles", "estrella", "estrellas", "stella", "stelle", "estrela",
    "estrelas", "ster", "sterren", "gwiazdek", "gwiazdki", "звезд", "звёзд", "звезды", "yıldız", "stjärnor", "نجوم",
    "כוכבים", "स्टार", "星", "颗星", "分", "点", "점", "개",
  ]
  private static let unratedWords: Set<String> = [
    "", "–", "—", "?", "none", "null", "nil", "nan", "na", "n/a", "#n/a", "<na>", "\\n", "nr", "tbd", "undefined",
    "unknown", "unrated", "norating", "noratings", "notrated", "notyetrated", "notratedyet", "noratingyet",
    "noratingsyet", "noreviews", "noreviewsyet", "notavailable", "noratingavailable", "(null)", "(blank)", "ka", "nd",
    "starratingunspecified",
  ]
}

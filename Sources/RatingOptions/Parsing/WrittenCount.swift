/// A number of reviews as people write it: `1234`, `1,234`, `1.234`, `1 234 avis`, `(1.2K)` or `1234.0`.
package struct WrittenCount: Equatable, Sendable {
  private var number: WrittenNumber
  private var multiplier = 1.0

  package init?(_ text: String) {
    if let number = WrittenNumber(text) {
      self.number = number
    } else {
      guard let phrase = Phrase(text), phrase.numbers.count == 1, ["", "("].contains(phrase.gaps[0]) else { return nil }
      let words = phrase.gaps[1].split { " +).".contains($0) }.map(String.init)
      let unit = words.first.flatMap { Self.multipliers[$0] }
      guard words.dropFirst(unit == nil ? 0 : 1).allSatisfy(Self.isNoun) else { return nil }
      (number, multiplier) = (phrase.numbers[0], unit ?? 1)
      if unit != nil { number = WrittenNumber(number.asDecimal) }
    }
    if self[.point] == nil, self[.comma] == nil { return nil }
  }

  /// The count if `mark` is taken as the decimal mark. Nil unless that gives a whole number in range.
  package subscript(mark: DecimalMark) -> Int? {
    guard let count = number[mark].map({ $0 * multiplier }), (0...1e15).contains(count) else { return nil }
    return abs(count - count.rounded()) <= count * 1e-15 ? Int(count.rounded()) : nil
  }

  /// The only mark under which this is a count, if there is just one.
  package var provenMark: DecimalMark? { self[.point] == nil ? .comma : self[.comma] == nil ? .point : nil }

  /// Whether the marks give two different counts, as for `12.000`.
  package var isAmbiguous: Bool { provenMark == nil && self[.point] != self[.comma] }

  /// The count, using `mark` to decide if the text can be read in two ways. With no mark, `12.000` is twelve thousand.
  package func count(decimalMark mark: DecimalMark? = nil) -> Int {
    mark.flatMap { self[$0] } ?? max(self[.point] ?? 0, self[.comma] ?? 0)
  }

  /// Whether the word is known to mean something like "reviews". Other words are refused, because one could be an
  /// unknown multiplier, and ignoring it would give the wrong count.
  private static func isNoun(_ word: String) -> Bool {
    ["de", "en", "di"].contains(word) || nounStems.contains(where: word.hasPrefix)
  }

  // Both lists are model-written.
  private static let multipliers: [String: Double] = [
    "k": 1e3, "tsd": 1e3, "mil": 1e3, "tys": 1e3, "тыс": 1e3, "thousand": 1e3, "万": 1e4, "만": 1e4, "lakh": 1e5,
    "m": 1e6, "mio": 1e6, "mln": 1e6, "млн": 1e6, "million": 1e6,
  ]
  private static let nounStems = [
    "rating", "review", "vote", "voto", "voti", "customer", "global", "total", "user", "people", "bewertung",
    "rezension",
    "sternebewertung", "stimme", "avis", "évaluation", "evaluation", "note", "commentaire", "reseña", "valoraci",
    "valutazion", "opini", "calificaci", "recens", "recenz", "avalia", "beoordeling", "ocen", "отзыв", "оцен",
    "değerlendirme", "yorum", "betyg", "تقييم", "مراجع", "ביקור", "דירוג", "समीक्ष", "रेटिंग", "件", "個の評価", "条", "人评",
    "개",
  ]
}

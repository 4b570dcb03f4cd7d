import RatingLayout
import RatingOptions

/// Whether a review may be published.
enum ReviewStatus: Sendable {
  case `public`, nonPublic, unknown
}

/// A column that says whether a review is public. Only the cells on an allow-list are.
struct StatusColumn: Sendable {
  /// What a true cell means.
  enum Polarity: Sendable {
    case positive, negative, neutral
  }

  let column: Column
  let polarity: Polarity
  var source = SchemaSource.alias
  /// The folded cells that are public or non-public beside the usual ones.
  var extraPublicCells: Set<String> = []
  var extraNonPublicCells: Set<String> = []
  /// Whether every cell outside `extraPublicCells` is non-public, as the option `public` says.
  var isExhaustive = false

  /// Whether its cells are the times of an event, as in `deleted_at`.
  private let isTimestamp: Bool

  /// For any column. Its polarity is that of the status words in its header.
  init(_ column: Column) {
    self.column = column
    let words = Set(column.name.words)
    let isPositive =
      !words.isDisjoint(with: StatusWords.positive) || !words.isDisjoint(with: StatusWords.positiveHeaders)
    let isNegative = !words.isDisjoint(with: StatusWords.negative)
    let isNegated = !words.isDisjoint(with: StatusWords.negations)
    polarity = isPositive == isNegative ? .neutral : isPositive != isNegated ? .positive : .negative
    isTimestamp = column.name.has(.date)
  }

  /// Returns the status columns: those that options or the preset name, and, if `detects`, those whose header is a status.
  static func findAll(_ matcher: ColumnMatcher, detects: Bool) throws -> [StatusColumn] {
    let options = matcher.options
    var found: [Int: StatusColumn] = [:]
    func update(_ column: Column, source: SchemaSource, change: (inout StatusColumn) -> Void = { _ in }) {
      found[column.index, default: StatusColumn(column)].source = source
      change(&found[column.index, default: StatusColumn(column)])
    }
    if detects, options.detectsStatus {
      for column in matcher.available
      where isStatusHeader(column.name) && !isLabelledText(column, type: matcher.types[column]) {
        update(column, source: .alias)
      }
      for (header, cells) in matcher.preset?.publicValues ?? [:] {
        for column in matcher.available where column.foldedHeader == header.foldedKey {
          update(column, source: .preset) {
            $0.extraPublicCells = Set(cells.map(\.foldedKey))
            $0.extraNonPublicCells = matcher.preset?.nonPublicValues[header] ?? []
          }
        }
      }
    }
    for text in options.statuses {
      for column in try matcher.columns.columnTemplate(text, option: "status")?.columns ?? [] {
        update(column, source: .option)
      }
    }
    for condition in options.publicValues {
      try update(
        locating(option: "public") { try matcher.columns.requiredColumn(named: condition.column) }, source: .option
      ) {
        $0.extraPublicCells = ($0.isExhaustive ? $0.extraPublicCells : []).union(condition.operands.map(\.foldedKey))
        $0.isExhaustive = true
      }
    }
    for condition in options.conditions where condition.isEquality {
      let index = try matcher.columns.column(named: condition.column)?.index ?? -1
      found[index]?.extraPublicCells.formUnion(condition.operands.map(\.foldedKey))
    }
    return found.values.sorted { $0.column.placeholder < $1.column.placeholder }
  }

  /// Whether `header` has a status word, and otherwise only words that do not change its meaning.
  static func isStatusHeader(_ header: Header) -> Bool {
    // A product's review is a review, but a product's status is not a review's.
    let productToken: Token? = header.hasAny([.review, .reviews, .comment]) ? .product : .review
    let rest = header.words.filter { word in
      !isStatusWord(word) && !StatusWords.headerFillers.contains(word) && !StatusWords.negations.contains(word)
        && ![.review, .reviews, .comment, .rating, .date, productToken].contains(HeaderTokens.tokensByWord[word])
    }
    return rest.isEmpty && header.words.contains(where: isStatusWord)
  }

  /// Whether the column is a text such as "Public review" or "Private feedback". Validation checks it for statuses.
  static func isLabelledText(_ column: Column, type: ColumnType) -> Bool {
    let words = column.name.words
    return type.isText && words.count == 2 && ["public", "private"].contains(words[0])
      && column.name.hasAny([.review, .comment])
  }

  static func isStatusWord(_ word: String) -> Bool {
    [StatusWords.positive, StatusWords.positiveHeaders, StatusWords.negative, StatusWords.neutralHeaders].contains {
      $0.contains(word)
    }
  }

  /// Whether `cell` is a word or a phrase for non-public. A negated one, such as "not spam", is not.
  static func isNonPublicPhrase(_ cell: String) -> Bool {
    let words = Header.splitWords(String(cell.prefix(200)))
    let isNegative = { (word: String) in
      StatusWords.negative.contains(word) || StatusWords.nonPublicCells.contains(word)
    }
    guard StatusWords.negations.isDisjoint(with: words) else {
      return words.contains(where: StatusWords.positive.contains)
    }
    // Chinese and Japanese have no spaces between words.
    let isUnspaced = cell.unicodeScalars.first?.properties.isIdeographic == true
    return words.contains(where: isNegative) || isNegative(cell.foldedKey)
      || isUnspaced && StatusWords.negative.contains { $0.utf8.first ?? 0 >= 0xE3 && cell.contains($0) }
  }

  static func parseBoolean(_ cell: String) -> Bool? {
    let word = cell.lowercased()
    return StatusWords.trueCells.contains(word) ? true : StatusWords.falseCells.contains(word) ? false : nil
  }

  /// Databases write a missing value as NULL or as a date of zeros.
  static func isBlank(_ cell: String) -> Bool {
    KeyNumbers.blankKeys.contains(cell) && cell != "?" || cell.hasPrefix("0000-00-00") || ["None", "NA"].contains(cell)
  }

  func classify(_ cell: String) -> ReviewStatus {
    let isBlank = Self.isBlank(cell)
    let folded = cell.foldedKey
    if extraPublicCells.contains(folded) || isBlank && extraPublicCells.contains("") { return .public }
    if isExhaustive || extraNonPublicCells.contains(folded) || Self.isNonPublicPhrase(cell) { return .nonPublic }
    if isBlank { return polarity == .neutral ? .unknown : polarity == .negative ? .public : .nonPublic }
    let isEvent = polarity != .neutral && (isTimestamp && cell.contains(where: \.isNumber) || WrittenDate(cell) != nil)
    if let isTrue = Self.parseBoolean(cell) ?? (isEvent ? true : nil), polarity != .neutral || source == .option {
      return isTrue == (polarity != .negative) ? .public : .nonPublic
    }
    let isPublicWord = StatusWords.positive.contains(folded) || StatusWords.publicCells.contains(folded)
    return isPublicWord && polarity != .negative ? .public : .unknown
  }
}

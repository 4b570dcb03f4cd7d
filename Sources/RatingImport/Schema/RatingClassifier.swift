import RatingLayout
import RatingOptions
import TabularIO

/// Tells the file readers which header row, sheet or list holds ratings.
struct RatingClassifier: TableClassifier {
  let requiredColumns: Set<String>
  private let query: TableQuery
  /// The folded names of the columns that the option `value` uses.
  private let valueColumns: Set<String>

  /// - Parameter joinedHeaders: The columns that a catalogue adds, which the file therefore need not have.
  init(query: TableQuery, ignoring joinedHeaders: [String] = []) throws {
    self.query = query
    let joinedNames = joinedHeaders.flatMap { [$0.foldedKey, JoinedRecords.qualify($0).foldedKey] }
    requiredColumns = Set(try query.namedColumns().map(\.foldedKey)).subtracting(["row"] + joinedNames)
    valueColumns = Set(try Template.columnNames(in: query.options.roles[.value] ?? "").map(\.foldedKey))
  }

  var prefersChildRecords: Bool { query.kind == .review }

  func match(header text: String, cells: () -> [Cell]) -> TargetMatch {
    guard valueColumns.isEmpty else {
      return valueColumns.contains { text.foldedKey == $0 || text.foldedKey.hasSuffix("." + $0) } ? .strong : .absent
    }
    let header = Header(text)
    guard query.scale == nil ? query.isQuantity(header) : header.mayBeValue else { return .absent }
    let filled = cells().filter { !WrittenScore.isUnrated($0.text) }
    let ratingCount = filled.count { cell in
      cell.kind == .uncalculated
        || (WrittenScore(cell.text) ?? WrittenScore(wrappedIn: cell.text, isExpected: query.options.isInWords == true))
          != nil
    }
    guard 2 * ratingCount >= filled.count else { return .absent }
    return query.scale == nil || header.hasAny([.rating, .star, .overall, .review]) ? .strong : .weak
  }

  func classify(key: String) -> KeyTraits {
    let header = Header(key)
    let isExact = { (aliases: [Aliases]) in aliases.contains { $0.findExactRank(of: header) != nil } }
    let isPivot =
      header.words == ["row", "labels"]
      || header.words.count > 2 && header.words[1] == "of" && ["average", "sum", "count"].contains(header.words[0])
    let traits: [(KeyTraits, Bool)] = [
      (.target, isExact([.valueAmongProducts, .doubtfulValue])),
      (.identifier, isExact([.rowID, .product, .title])),
      (.childList, header.hasAny([.review, .reviews]) || header.isExactly([.comment])),
      (
        .childField,
        isExact([.reviewID, .reviewer])
          || header.parents.count <= 1 && (header.has(.helpful) || header.isExactly([.user, .id]))
      ),
      (.auxiliaryList, header.words.contains(where: HeaderTokens.auxiliaryLists.contains)), (.pivotHeader, isPivot),
    ]
    return traits.reduce(into: []) { if $1.1 { $0.formUnion($1.0) } }
  }

  func parseNumber(in cell: Cell, hasDecimalComma: Bool) -> Double? {
    let mark: DecimalMark = hasDecimalComma ? .comma : .point
    if let score = WrittenScore(cell.text) { return score.number[mark] }
    return WrittenCount(cell.text)?[mark].map(Double.init)
  }
}

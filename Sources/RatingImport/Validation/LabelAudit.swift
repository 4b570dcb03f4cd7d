import RatingLayout
import TabularIO

/// Stops a run if a review has a tag such as `hidden`. Tags may have any number of distinct values.
final class LabelAudit {
  private let columns: [Column]
  /// For each distinct cell, the non-public labels in it.
  private let cache = CellCache<[String]>()
  /// By the index of a column: the non-public labels that were found.
  private var foundLabels: [Int: Set<String>] = [:]
  /// Whether some cell has such a label beside others, so that a filter must search within cells.
  private var hasCompoundCell = false

  /// Nil if no column holds the labels of reviews.
  ///
  /// - Parameters:
  ///   - schema: The table's schema.
  ///   - query: Names the ignored columns.
  ///   - selected: The indices of the columns whose values `where` selects.
  init?(schema: TableSchema, query: TableQuery, excluding selected: [Int]) throws {
    let excluded =
      try selected + query.options.ignoredColumns.map { try schema.columns.requiredColumn(named: $0).index }
    columns = (schema.unusedColumns + schema.columns.all.filter(\.name.isListElement)).filter { column in
      !StatusWords.labelHeaders.isDisjoint(with: column.name.words) && !excluded.contains(column.index)
        && !column.name.hasAny(StatusWords.harmlessTokens.subtracting([.attribute]))
    }
    guard schema.mayHaveNonPublicRows, !columns.isEmpty else { return nil }
  }

  func add(_ record: Record) {
    for column in columns where !record.isEmpty(column.index) {
      let labels = record.withBytes(of: column.index) { bytes, kind in
        cache.meaning(of: bytes, kind: kind) { cell in
          cell.text.split(whereSeparator: ",;|[]\"'".contains).map(\.trimmed).filter {
            !$0.isEmpty && StatusAudit.isNonPublicCell($0)
          }
        }
      }
      guard !labels.isEmpty else { continue }
      foundLabels[column.index, default: []].formUnion(labels)
      hasCompoundCell = hasCompoundCell || labels != [record[column.index].text]
    }
  }

  func check() throws {
    let found = columns.compactMap { column in foundLabels[column.index].map { (column: column, labels: $0.sorted()) } }
      .sorted { $0.column.placeholder < $1.column.placeholder }
    guard let first = found.first else { return }
    let filters = found.map { $0.optionName + (hasCompoundCell ? "!~" : "!=") + $1.joined(separator: "|") }
    let makeSuggestion = { (key: String, values: [String], detail: String) in
      var suggestion = Suggestion([:], detail: detail)
      suggestion.options = values.flatMap { Suggestion([key: $0]).options }
      return suggestion
    }
    throw RatingsmithError(
      ambiguity:
        "\(Template(first.column).name) may say which reviews are public: it holds \(first.labels[0].quoted)",
      suggestions: [
        makeSuggestion("where", filters, "leave those reviews out"),
        makeSuggestion("ignore-column", found.map(\.column.optionName), "count them"),
      ])
  }
}

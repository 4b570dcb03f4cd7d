import RatingLayout
import RatingOptions
import TabularIO

/// Stops a run if the way in which cells repeat contradicts the schema's row type or grouping.
struct RepeatChecks {
  private let schema: TableSchema
  private let options: ImportOptions
  private let sampleRows: [Row]
  /// Among ungrouped reviews, the columns that could identify what was reviewed.
  let groupCandidates: [Column]
  /// Compares the rows of each group.
  let consistency: GroupConsistency?

  init(schema: TableSchema, query: TableQuery, sampleRows: [Row]) {
    self.schema = schema
    options = query.options
    self.sampleRows = sampleRows
    let lacksProduct =
      schema.rows == .reviews && schema.groupKey == nil && options.grouping == nil && options.roles[.name] == nil
    let bareNames = [schema.reviewColumns.author, schema.reviewColumns.heading].compactMap {
      $0?.source == .alias ? $0?.template.column : nil
    }
    groupCandidates = (schema.unusedColumns + bareNames).filter { column in
      let header = column.name
      let identifies =
        header.has(.id) || header.hasAny([.place, .name]) && !header.isPersonal || header.isExactly([.title])
      return lacksProduct && query.kind != .review && identifies
        && !header.hasAny([.attribute, .reply, .picture, .url, .review])
    }.sorted { $0.placeholder < $1.placeholder }
    let names = (schema.unusedColumns + bareNames + (schema[.title]?.columns ?? [])).filter {
      Aliases.title.findExactRank(of: $0.name) != nil
    }
    if schema.evidence == .neither, options.grouping == nil, !names.isEmpty {
      consistency = GroupConsistency(columns: names)
    } else if schema.rows == .products, options.rows == nil, let count = schema[.count], let value = schema[.value],
      schema.groupKey != .total
    {
      consistency = GroupConsistency(columns: value.columns + count.columns)
    } else {
      consistency = nil
    }
  }

  /// Checks the rows of a table that is not grouped.
  func check(_ rows: RowStore) throws {
    guard options.grouping == nil, options.roles[.name] == nil, let value = schema[.value] else { return }
    for column in groupCandidates {
      let repeats = Repeats(of: Template(column), value: value, in: rows)
      let isBare = column.name.isExactly([.name]) || column.name.isExactly([.title])
      guard repeats.hasSeveralValues, !isBare || repeats.isInMostRows else { continue }
      let total = Suggestion(["total": nil], detail: "one rating for all the rows")
      let ungrouped = Suggestion(["no-group-by": nil], detail: "one image for each row")
      let keys = suggestGroupKeys(preferring: column.name.isPersonal ? nil : column)
      throw RatingsmithError(
        ambiguity: "no column names a product, but \(Template(column).name) repeats with several ratings",
        suggestions: repeats.distinctCount == 1 || keys.isEmpty
          ? [total, ungrouped] + keys : keys + [total, ungrouped])
    }
    guard schema.rows == .products, schema.evidence != .stated else { return }
    if let name = schema[.name], name.header.has(.id), Aliases.rowID.findExactRank(of: name.header) == nil,
      let title = schema[.title],
      Repeats(of: name, value: value, in: rows).sharingRowCount > 0
    {
      throw RatingsmithError(
        ambiguity: "\(name.name) would name the files, but it repeats",
        suggestions: [Suggestion(.name, title), Suggestion(.product, name), Suggestion(.name, name)])
    }
    // Beside a count, a name is no evidence that two rows are one product.
    guard let key = schema[.product] ?? (schema[.count] == nil ? schema[.name] : nil) else { return }
    let repeats = Repeats(of: key, value: value, in: rows)
    // A scraper may list an average twice, which changes no rating.
    let areFewDuplicates = 2 * repeats.conflictingRowCount <= rows.count && rows.count <= 2 * repeats.distinctCount
    guard repeats.isInMostRows, schema.evidence == .neither || !areFewDuplicates else { return }
    let suggestGrouping = { (rows: RowType, detail: String) in
      Suggestion(["group-by": key.text, "rows": rows.rawValue], detail: detail)
    }
    let asReviews = suggestGrouping(.reviews, "each row is one review")
    let asAverages = suggestGrouping(.products, "weigh the averages by their counts")
    let ungrouped = Suggestion(["no-group-by": nil], detail: "one image for each row")
    let suggestions =
      if !repeats.hasSeveralValues, schema.evidence == .aggregates {
        [suggestGrouping(.copies, "each row repeats its product's average"), ungrouped, asReviews]
      } else if let count = schema[.count], schema.types[value].rating == .stars {
        (count.header.isExactly([.count]) ? [suggestGrouping(.levels, "each row counts the reviews at one level")] : [])
          + [asReviews, asAverages, ungrouped]
      } else {
        [schema[.count] == nil ? asReviews : asAverages, ungrouped]
      }
    throw RatingsmithError(
      ambiguity: "most rows share \(key.name) with another row",
      suggestions: suggestions + suggestGroupKeys(excluding: key))
  }

  /// Checks a grouped table.
  func check(_ reader: GroupReader, groups: Groups, firstRows: RowStore) throws {
    guard let key = schema.groupKey, key != .total else { return }
    let rowCount = groups.kept.reduce(0) { $0 + groups.tally.rowCount(of: $1) }
    if let consistency, schema.evidence == .neither, !consistency.differingGroups.isEmpty {
      throw RatingsmithError(
        ambiguity:
          "rows that share \(key.name) differ in \(Template(consistency.columns[0]).name), so they may be reviews or different products",
        suggestions: [Suggestion(.product, key), Suggestion(["no-group-by": nil], detail: "one image for each row")])
    }
    if let consistency, schema.evidence != .neither, consistency.agreeingRowCount > 0,
      consistency.differingGroups.isEmpty
    {
      throw RatingsmithError(
        ambiguity: "the rows that share \(key.name) have the same value and count, so they may be copies",
        suggestions: [
          Suggestion(["rows": "copies"], detail: "take each count once"),
          Suggestion(["rows": "products"], detail: "add the counts up"),
        ])
    }
    guard options.grouping == nil else { return }
    if let alternative = schema.roles[.product]?.alternatives.first,
      10 * reader.misplacedKeyCount > rowCount + reader.misplacedKeyCount
    {
      throw RatingsmithError(
        ambiguity:
          "\(counted(reader.misplacedKeyCount, "row")) with \(alternative.name) would be left out for having no \(key.name)",
        suggestions: [Suggestion(.product, alternative), Suggestion(.product, key)])
    }
    if key.header.isExactly([.handle]), groups.kept.contains(where: { key.cell(in: firstRows[$0]).text.contains("@") })
    {
      throw RatingsmithError(
        ambiguity: "\(key.name) has cells with @, so it may name people and not products",
        suggestions: [Suggestion(["total": nil]), Suggestion(["ignore-column": key.text]), Suggestion(.product, key)])
    }
  }

  /// Rows that share an id but not a rating are different reviews. A review may be edited, but few are.
  func check(_ copies: Copies, rowCount: Int) throws {
    guard let id = schema.roles[.reviewID], id.source != .option,
      schema.reviewColumns.hasExplicitID ? 10 * copies.conflictCount > rowCount : copies.conflictCount > 0
    else { return }
    let asProduct =
      schema.groupKey == nil && options.grouping == nil
      ? [Suggestion(["group-by": id.template.text, "review-id": ""], detail: "it is the product's id")] : []
    throw RatingsmithError(
      ambiguity: "rows that share \(id.template.name) have different ratings or texts, so it may not be a review's id",
      suggestions: asProduct + [
        Suggestion(["review-id": ""], detail: "count every row"),
        Suggestion(["review-id": id.template.text], detail: "count the lowest rating of each id"),
      ])
  }

  /// Suggests the columns without a role whose first cells repeat. A person is never suggested.
  private func suggestGroupKeys(preferring preferred: Column? = nil, excluding excluded: Template? = nil)
    -> [Suggestion]
  {
    let repeating = (schema.unusedColumns + groupCandidates).filter { column in
      let cells = sampleRows.prefix(500).map { $0[column.index].text }.filter { !$0.isEmpty }
      let type = schema.types[column]
      let isKey =
        (type.isText && !type.isProse || column.name.has(.id)) && !column.name.isPersonal
        && !column.name.hasAny([.attribute, .date, .reply])
      return isKey && column.index != excluded?.columnIndex && (2..<max(2, cells.count)).contains(Set(cells).count)
    }
    let rank = { (column: Column) in
      (
        column.index == preferred?.index ? 0 : column.name.hasAny([.id, .name, .place, .title]) ? 1 : 2,
        column.placeholder
      )
    }
    let unique = Dictionary(
      (repeating
        + groupCandidates.filter { !$0.name.isPersonal && ($0.index == preferred?.index || $0.name.has(.place)) }).map {
          ($0.index, $0)
        }
    ) { first, _ in first }
    .values
    return unique.sorted { rank($0) < rank($1) }.prefix(5).map { Suggestion(.product, Template($0)) }
  }
}

/// How the cells of one template repeat among the rows.
private struct Repeats {
  private(set) var distinctCount = 0
  /// The number of rows whose cell another row has too.
  private(set) var sharingRowCount = 0
  /// The number of rows whose cell occurs with different values.
  private(set) var conflictingRowCount = 0
  let isInMostRows: Bool

  var hasSeveralValues: Bool { conflictingRowCount > 0 }

  init(of key: Template, value: Template, in rows: RowStore) {
    var indices = TextNumbers()
    var groups: [(firstValueHash: UInt64, rowCount: Int, hasSeveralValues: Bool)] = []
    for row in (0..<rows.count).lazy.map({ rows[$0] }) where row.problem == nil {
      guard case let cell = key.cell(in: row).text, !KeyNumbers.blankKeys.contains(cell) else { continue }
      let index = indices.number(of: cell)
      let valueHash = TextNumbers.hash(of: value.cell(in: row).text)
      if index == groups.count { groups.append((valueHash, 0, false)) }
      groups[index].rowCount += 1
      if groups[index].firstValueHash != valueHash { groups[index].hasSeveralValues = true }
    }
    for group in groups where group.rowCount > 1 {
      sharingRowCount += group.rowCount
      if group.hasSeveralValues { conflictingRowCount += group.rowCount }
    }
    distinctCount = groups.count
    isInMostRows = 2 * sharingRowCount > rows.count
  }
}

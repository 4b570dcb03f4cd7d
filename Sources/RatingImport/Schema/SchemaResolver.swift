import RatingLayout
import RatingOptions

/// Returns the schema of a table, or throws an ambiguity error. It sees no cell, except as a sample in a message.
///
/// - Parameters:
///   - query: The options, and what is drawn.
///   - columns: The headers.
///   - types: The type of each column.
///   - hasRepeatedKeys: False once a read has shown that no product repeats. It matters only without any evidence.
func resolveSchema(query: TableQuery, columns: Columns, types: ColumnTypes, hasRepeatedKeys: Bool = true) throws
  -> TableSchema
{
  let matcher = try ColumnMatcher(columns: columns, types: types, query: query)
  return try SchemaResolver(query: query, matcher: matcher, reviews: ReviewColumns(matcher))
    .resolve(hasRepeatedKeys: hasRepeatedKeys)
}

/// The steps of `resolveSchema`.
struct SchemaResolver {
  let query: TableQuery
  let matcher: ColumnMatcher
  let reviews: ReviewColumns

  var options: ImportOptions { query.options }
  var columns: Columns { matcher.columns }
  var types: ColumnTypes { matcher.types }

  fileprivate func resolve(hasRepeatedKeys: Bool) throws -> TableSchema {
    var roles: [Role: Assignment] = [:]
    let levelSets = try findLevelSets()
    roles[.value] = try resolveValue(hasLevels: !levelSets.isEmpty)
    let value = roles[.value]?.template
    let levels = try resolveLevels(among: levelSets, isNeeded: query.wantsDistribution || value == nil)
    let count = try query.scale == nil ? nil : matcher.resolve(.count) { matchCount(beside: value) }
    try checkRivals(of: roles[.value], hasCount: count != nil)

    let (rows, evidence) = try resolveRows(
      value: roles[.value], count: count, hasLevels: !levelSets.isEmpty, hasRepeatedKeys: hasRepeatedKeys)
    roles[.product] = try resolveProduct(rows: rows, evidence: evidence)
    let groupKey = try resolveGroupKey(rows: rows, product: roles[.product])
    roles[.count] = try selectCount(count, rows: rows, isGrouped: groupKey != nil, value: value, levels: levels)
    roles[.scale] = try resolveScale(of: value)
    roles[.title] = try matcher.resolve(.title) { matchTitle(rows: rows, groupKey: groupKey) }
    roles[.name] = try resolveName(rows: rows, evidence: evidence, groupKey: groupKey, roles: roles)
    if rows == .reviews { roles[.reviewID] = try resolveReviewID(groupKey: groupKey) }
    if rows == .products, groupKey == nil {
      roles[.extraRowsID] = try matcher.resolve(.extraRowsID) { matchExtraRowsID(roles[.name]) }
    }
    if query.kind == .review { try roles.merge(resolveReviewParts()) { $1 } }

    // Averages without a count may be reviews with decimal ratings.
    let mayHaveNonPublicRows =
      query.scale != nil
      && (rows == .reviews || evidence == .neither || rows == .products && groupKey != nil && count == nil)
    let statuses = try StatusColumn.findAll(matcher, detects: mayHaveNonPublicRows).filter {
      $0.source == .option || rows == .reviews || groupKey?.column?.index != $0.column.index
    }
    let assigned = roles.values.map(\.template) + (rows == .reviews ? reviews.templates.compactMap { $0 } : [])
    let used = Set((assigned.flatMap(\.columns) + statuses.map(\.column)).map(\.index))
    let schema = TableSchema(
      columns: columns, types: types, preset: matcher.preset, roles: roles, reviewColumns: reviews, rows: rows,
      evidence: evidence, groupKey: groupKey, statuses: statuses,
      unusedColumns: matcher.available.filter { !used.contains($0.index) }, mayHaveNonPublicRows: mayHaveNonPublicRows,
      levels: levels, notation: try resolveNotation(roles: roles, levels: levels), conditions: try listConditions(),
      templates: try query.templates.map { setting in
        try query.parts[setting.key].map { roles[$0]?.template ?? .empty }
          ?? locating(option: setting.key) { try Template(setting.value, in: columns) }
      },
      sortColumns: try options.orderings.map { try $0.column(in: columns, query: query) })
    try schema.checkSupports(query)
    return schema
  }

  /// The preset's filters, except on a column whose values the user selects, and then the user's.
  private func listConditions() throws -> [Condition] {
    let selected = try options.conditions.filter(\.isEquality).map { try columns.column(named: $0.column)?.index }
    let filters = try (matcher.preset?.filters ?? []).map(Condition.init).filter { filter in
      try columns.column(named: filter.column).map { !selected.contains($0.index) && !types[$0].isEmpty } ?? false
    }
    return filters + options.conditions
  }
}

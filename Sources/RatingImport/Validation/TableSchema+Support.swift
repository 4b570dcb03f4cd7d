import RatingLayout
import RatingOptions

extension TableSchema {
  /// Throws if `query` draws something that this schema cannot give.
  func checkSupports(_ query: TableQuery) throws {
    guard let groupKey else {
      guard self[.count] == nil, levels == nil, query.needsCount else { return }
      throw RatingsmithError(
        rows == .reviews ? "one review has no count" : "no column looks like a count",
        hint: rows == .reviews
          ? "Count the reviews with \(option: "total") or \(option: "group-by")."
          : "Name it, as with \(option: "count", "{reviews}"). \(columns.list)",
        option: "show-count")
    }
    guard query.scale != nil else {
      throw RatingsmithError("only ratings can be grouped", option: groupKey == .total ? "total" : "group-by")
    }
    guard rows != .copies || groupKey != .total else {
      throw RatingsmithError(
        "each row repeats its product's average, so the rows cannot be added up", hint: "Leave the option out.",
        option: "total")
    }
    if let template = query.perRowTemplate {
      throw TableQuery.rowOptions.contains(template.key)
        ? RatingsmithError(
          "\(template.value.quoted) would show only the first row of each group",
          hint: "Average these columns first, or add \(option: "no-group-by").", option: template.key)
        : RatingsmithError(
          "the rows of a group cannot each have their own",
          hint: "Name the column of scales with \(option: "out-of"), or add \(option: "no-group-by").",
          option: template.key)
    }
    if let levels, query.wantsDistribution || self[.value] == nil {
      throw RatingsmithError("\(levels.name) cannot be added up for a group", hint: "Draw each row instead.")
    }
    if rows == .reviews || rows == .copies { try checkPlaceholders(query, groupKey: groupKey) }
  }

  /// One review's cell would stand for the whole group, and may be private.
  private func checkPlaceholders(_ query: TableQuery, groupKey: Template) throws {
    let parts = [reviewColumns.id, reviewColumns.text, reviewColumns.heading, reviewColumns.author, reviewColumns.date]
    let partColumns = parts.flatMap { $0?.template.columns.map(\.index) ?? [] }
    let given = zip(query.templates, templates).filter { query.parts[$0.0.key] == nil && $0.0.key != "aspect" }.map(\.1)
    let placeholders = (given + [self[.name]].compactMap { $0 }).flatMap(\.columns)
    // A bare name or title is the product's where the rows have no text, or where validation shows that they agree.
    let isProductName = { (column: Column) in
      Aliases.title.findExactRank(of: column.name) != nil && reviewColumns.text == nil
    }
    for column in placeholders
    where !groupKey.columns.contains(where: { $0.index == column.index }) && !isProductName(column) {
      guard partColumns.contains(column.index) || column.name.isPersonal && !column.name.mayBeValue else { continue }
      throw RatingsmithError(
        "expected a column of the product in a placeholder of a group, got one that belongs to one review",
        hint: "Use a column of the product, or draw each review with \(option: "no-group-by").",
        place: Template(column).name)
    }
  }
}

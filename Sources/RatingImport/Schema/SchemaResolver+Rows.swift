import RatingLayout
import RatingOptions

/// What a row is, and what the rows are grouped by.
extension SchemaResolver {
  /// Implements the table of row types in docs/tables.md.
  func resolveRows(value: Assignment?, count: Assignment?, hasLevels: Bool, hasRepeatedKeys: Bool) throws
    -> (RowType, TableSchema.Evidence)
  {
    guard query.scale != nil else { return (.products, .stated) }
    let valueHeader = value?.template.header ?? Header("")
    let isDecimal = value.map { types[$0.template].rating == .decimal } ?? false
    let countColumn = count.flatMap { types[$0.template].isEmpty || $0.template.columns.isEmpty ? nil : $0.template }
    let isProductsRating = valueHeader.has(.average) || isDecimal && (countColumn != nil || valueHeader.has(.product))
    if query.kind == .review {
      if let value, value.source == .alias, isProductsRating { throw makeAverageOnCardError(value) }
      return (.reviews, .stated)
    }
    if let rows = options.rows { return (rows, .stated) }
    if let countColumn, isHistogram(value: value?.template, count: countColumn) { return (.levels, .aggregates) }
    if count?.source == .option, countColumn != nil { return (.products, .aggregates) }
    if let rows = matcher.preset?.rows { return (rows, .stated) }

    let hasAggregates = countColumn != nil || hasLevels || valueHeader.has(.average) || isDecimal
    if reviews.hasExplicitID || columns.nesting.hasParents, !isProductsRating { return (.reviews, .reviews) }
    // An author beside whole stars is a reviewer, unless the table looks like a list of books.
    let hasAuthor =
      reviews.author?.template.header.has(.author) == true && !reviews.mayBeBookList && !isDecimal
      && !valueHeader.has(.average)
    switch (reviews.hasExplicitID || reviews.hasHeaderEvidence(matcher) || hasAuthor, hasAggregates) {
    case (true, true): throw makeRowTypeError(value: value?.template, count: countColumn)
    case (false, true): return (.products, .aggregates)
    case (true, false): return (.reviews, .reviews)
    case (false, false):
      if reviews.hasWeakEvidence(matcher) { return (.reviews, .reviews) }
      guard options.grouping == nil else { return (options.grouping == .never ? .products : .reviews, .neither) }
      let isGrouped =
        findProduct(isAmongReviews: false) != nil && hasRepeatedKeys && !query.needsOwnRow && !namesEachRow
      return (isGrouped ? .reviews : .products, .neither)
    }
  }

  /// Whether the grouped table is only stars with a bare count, and perhaps the product.
  private func isHistogram(value: Template?, count: Template) -> Bool {
    guard let value, let grouping = options.grouping, grouping != .never else { return false }
    let others = matcher.available.filter { ![value.columnIndex, count.columnIndex].contains($0.index) }
    let isBareCount = count.header.isExactly([.count])
    let isLevelOrProduct = { (column: Column) in
      column.name.scale != nil || column.name.hasAny([.percent, .otherMeasure])
        || isBareCount && (grouping == .by(column.placeholder) || column.index == reviews.product?.template.columnIndex)
    }
    return types[value].rating == .stars && !value.header.has(.average) && others.allSatisfy(isLevelOrProduct)
      && (isBareCount || value.header.isExactly([.star]))
  }

  private func makeAverageOnCardError(_ value: Assignment) -> RatingsmithError {
    RatingsmithError(
      ambiguity: "\(value.template.name) looks like a product's average, not the stars of one review",
      suggestions: (value.alternatives + [value.template]).map { Suggestion(.value, $0) })
  }

  private func makeRowTypeError(value: Template?, count: Template?) -> RatingsmithError {
    let reviewColumn = [reviews.hasExplicitID ? reviews.id : nil, reviews.text, reviews.author, reviews.heading]
      .compactMap { $0 }.first
    let asReviews = Suggestion(["rows": "reviews"], detail: "each row is one review")
    let asProducts = Suggestion(["rows": "products"], detail: "each row is one product's average")
    let asCopies =
      reviews.product.map { _ in [Suggestion(["rows": "copies"], detail: "each row repeats its product's average")] }
      ?? []
    // Stars beside a count are reviews with their votes. Decimals without one are reviews on a fine scale.
    let isDecimal = value.map { types[$0].rating == .decimal || $0.header.has(.average) } ?? true
    let isAverage = isDecimal && (count != nil || value?.header.has(.average) == true || reviews.author == nil)
    let averages =
      reviews.author?.template.header.isPersonal == true ? asCopies + [asProducts] : [asProducts] + asCopies
    return RatingsmithError(
      ambiguity:
        "\(reviewColumn?.template.name ?? "a reviewer's column") suggests reviews, but \((count ?? value)?.name ?? "a distribution") suggests averages",
      suggestions: isAverage ? averages + [asReviews] : [asReviews] + averages)
  }

  /// Whether the option `name` uses the row number or a part of a review, and so asks for one image for each row.
  private var namesEachRow: Bool {
    guard let name = try? columns.template(options.roles[.name], option: "name") else { return false }
    let parts = [reviews.id, reviews.text].map { $0?.template.columnIndex }
    return name.hasRowNumber || name.columns.contains { $0.name.isPersonal || parts.contains($0.index) }
  }

  /// Products may share a barcode, so one identifies the product only among reviews.
  private func findProduct(isAmongReviews: Bool) -> Assignment? {
    reviews.product.flatMap { isAmongReviews || $0.source != .alias || !$0.template.header.has(.barcode) ? $0 : nil }
  }

  func resolveProduct(rows: RowType, evidence: TableSchema.Evidence) throws -> Assignment? {
    guard case .by(let text) = options.grouping else {
      return findProduct(isAmongReviews: rows != .products && evidence != .neither)
    }
    return try columns.columnTemplate(text, option: "group-by").map { Assignment(template: $0, source: .option) }
  }

  func resolveGroupKey(rows: RowType, product: Assignment?) throws -> Template? {
    switch options.grouping {
    case .never: return nil
    case .total: return .total
    case .by: return product?.template
    case nil:
      guard rows != .products, query.kind != .review, !namesEachRow else { return nil }
      guard product != nil || rows == .reviews else {
        throw RatingsmithError(
          "\(rows.rawValue) need a product column", hint: "Name it with \(option: "group-by").", option: "rows")
      }
      return try product?.requireUnique(as: .product).template
    }
  }
}

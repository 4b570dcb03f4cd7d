import RatingLayout

/// The columns that the rows have if they are reviews. Finding them never stops a run, and does not depend on what is
/// drawn, so every kind of batch gives a review the same identity.
struct ReviewColumns: Equatable, Sendable {
  let product: Assignment?
  let id: Assignment?
  /// It may be a bare `name`, which is ambiguous without a product column.
  let author: Assignment?
  let text: Assignment?
  let heading: Assignment?
  let date: Assignment?

  init(_ matcher: ColumnMatcher) throws {
    let isText = { (type: ColumnType) in type.isText && !type.isInteger && type.rating == nil }
    let parentKey = matcher.match { matcher.columns.nesting.hasParentKey && $0.header == "key" ? 0 : nil }
    let givenProduct = try matcher.columns.columnTemplate(matcher.options.product, option: "product")
    product =
      givenProduct.map { Assignment(template: $0, source: .option) } ?? matcher.matchPreset(.product) ?? matcher.match(
        .product
      ) { !$0.isBoolean } ?? parentKey ?? matcher.match(.barcode)
    let detectedID = matcher.matchPreset(.reviewID) ?? matcher.match(.reviewID) ?? matcher.match(.bareID)
    id = try matcher.resolve(.reviewID) { nil } ?? detectedID
    author =
      try matcher.matchPreset(.author) ?? matcher.match(.author, where: isText) ?? matcher.match(
        .bareName, where: isText)
      ?? matcher.resolve(.author) { nil }
    text = try matcher.resolve(.text) { nil } ?? matcher.matchPreset(.text) ?? matcher.match(.text, where: isText)
    heading = matcher.matchPreset(.heading) ?? matcher.match(.heading, where: isText)
    date = matcher.matchPreset(.date) ?? matcher.match(.date) { !$0.isBoolean && !$0.isProse }
  }

  var templates: [Template?] { [product, id, author, text, heading, date].map { $0?.template } }

  /// Whether the id's header says that it is a review's.
  var hasExplicitID: Bool { id.map { $0.source != .alias || !$0.template.header.isExactly([.id]) } ?? false }

  /// Whether the author is a bare `author` beside a bare `title`, as in a list of books.
  var mayBeBookList: Bool {
    product == nil && author?.source == .alias && author?.template.header.isExactly([.author]) == true
      && heading?.template.header.isExactly([.title]) == true
  }

  /// Whether a header names a reviewer, or a review's text or title.
  func hasHeaderEvidence(_ matcher: ColumnMatcher) -> Bool {
    let namesReviewer = matcher.available.contains { column in
      !matcher.types[column].isEmpty && column.name.has(.reviewer) && column.name.hasAny([.id, .email])
    }
    return text != nil || namesReviewer || matcher.match(.reviewer) { $0.isText } != nil
      || matcher.match(.reviewHeading) { $0.isText } != nil
  }

  /// Whether some column suggests reviews, though a table of products could have it too.
  func hasWeakEvidence(_ matcher: ColumnMatcher) -> Bool {
    let productTokens: Set<Token> = [
      .product, .place, .name, .title, .description, .attribute, .url, .picture, .otherParty,
    ]
    return matcher.available.contains { column in
      let type = matcher.types[column]
      let header = column.name
      guard !type.isEmpty, !header.mayBeValue, !header.mayBeCount else { return false }
      if header.isPersonal { return !mayBeBookList || !header.isExactly([.author]) }
      return StatusColumn.isStatusHeader(header) || header.has(.helpful) && !header.has(.votes)
        || header.has(.review) && header.has(.date)
        || type.isProse && !header.hasAny(productTokens)
    }
  }
}

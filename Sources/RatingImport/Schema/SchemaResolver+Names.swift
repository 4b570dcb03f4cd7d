import RatingLayout
import RatingOptions

/// The roles whose cells are published as text. Among reviews, only an exact alias or an option gives one.
extension SchemaResolver {
  func matchTitle(rows: RowType, groupKey: Template?) -> Assignment? {
    let isText = { (type: ColumnType) in !type.isBoolean }
    let ownName = matcher.matchPreset(.title) ?? matcher.match(.productName, where: isText)
    let isOfOneProduct = groupKey == nil || groupKey == reviews.product?.template
    let productName =
      columns.joinedTitle.map {
        Assignment(template: Template($0), source: .alias, fallback: isOfOneProduct ? ownName?.template : nil)
      } ?? ownName
    let namedKey = groupKey.flatMap { key in
      key.column != nil && (Aliases.title.findExactRank(of: key.header) != nil || isOtherName(key.header))
        ? Assignment(template: key, source: .alias) : nil
    }
    guard rows != .reviews, groupKey != .total else { return namedKey ?? productName }
    let title =
      namedKey ?? productName ?? matcher.match(.title, where: isText)
      ?? matcher.match { isOtherName($0.name) && types[$0].isText ? 0 : nil }
    return title?.ties.isEmpty == true ? title : nil
  }

  /// `wine_name` or `original_title`, but not `host_name`.
  private func isOtherName(_ header: Header) -> Bool {
    header.hasAny([.name, .title]) && !header.hasAny(Aliases.notProduct) && header.parents.isEmpty
  }

  /// Nil for the row number.
  func resolveName(rows: RowType, evidence: TableSchema.Evidence, groupKey: Template?, roles: [Role: Assignment]) throws
    -> Assignment?
  {
    let name = try matcher.resolve(.name) {
      if query.listsProducts, let title = roles[.title] { return title }
      if let groupKey { return Assignment(template: groupKey, source: roles[.product]?.source ?? .option) }
      guard rows == .reviews else {
        return matcher.matchPreset(.name) ?? (evidence == .neither ? roles[.product] : nil)
          ?? matchRowName(title: roles[.title])
      }
      guard reviews.id == nil, query.kind == .review else { return reviews.id ?? roles[.product] }
      return try roles[.product].flatMap { product in
        product.template.header.has(.url)
          ? nil
          : Assignment(template: try Template("\(product.template.text)-{row}", in: columns), source: product.source)
      }
    }
    return name?.template.isRowNumber == true ? nil : name
  }

  /// The name of a product's row. Ties are settled by the alphabet, since a name cannot make a rating wrong.
  private func matchRowName(title: Assignment?) -> Assignment? {
    // Where every row is malformed, the header alone must name the rows, so that they keep their earlier images.
    let hasCells = columns.all.contains { !types[$0].isEmpty }
    let id = matcher.match { column in
      let header = column.name
      // JSON-LD's `@id` is a URL.
      guard !types[column].isEmpty || !hasCells, !column.header.hasSuffix("@id") else { return nil }
      let isOtherID =
        header.has(.id) && header.parents.isEmpty && !header.hasAny(Aliases.notProduct)
        && !(header.has(.place) && title?.template.header.has(.place) == true)
      return Aliases.rowID.findExactRank(of: header) ?? (isOtherID ? Aliases.rowID.ranks.count : nil)
    }
    return id ?? title
      ?? matcher.match { column in
        let header = column.name
        guard !types[column].isEmpty || !hasCells, !header.isPersonal, header.parents.isEmpty else { return nil }
        return header.hasAny([.name, .title]) ? 0 : header.has(.barcode) ? 1 : nil
      }
  }

  /// A shop's export has a further row, with the product's id and no rating, for each picture.
  func matchExtraRowsID(_ name: Assignment?) -> Assignment? {
    name.flatMap { $0.template.column != nil && Aliases.rowID.findExactRank(of: $0.template.header) != nil ? $0 : nil }
  }

  func resolveReviewID(groupKey: Template?) throws -> Assignment? {
    guard let text = options.roles[.reviewID] else { return reviews.id?.template == groupKey ? nil : reviews.id }
    return try columns.columnTemplate(text, option: Role.reviewID.option).map {
      Assignment(template: $0, source: .option)
    }
  }

  /// The roles that a review card draws.
  func resolveReviewParts() throws -> [Role: Assignment] {
    var parts: [Role: Assignment] = [:]
    parts[.text] = try matcher.resolve(.text) {
      try reviews.text?.requireUnique(as: .text) ?? { throw makeMissingTextError() }()
    }
    parts[.author] = try matcher.resolve(.author) { try resolveAuthor() }
    parts[.heading] = try matcher.resolve(.heading) { try reviews.heading?.requireUnique(as: .heading) }
    parts[.date] = try matcher.resolve(.date) { reviews.date }
    parts[.verified] = try matcher.resolve(.verified) { matcher.matchPreset(.verified) ?? matcher.match(.verified) }
    return parts
  }

  private func resolveAuthor() throws -> Assignment? {
    guard let author = try reviews.author?.requireUnique(as: .author) else { return nil }
    let isBareName = author.source == .alias && author.template.header.isExactly([.name])
    guard reviews.mayBeBookList || isBareName && reviews.product == nil else { return author }
    let asAuthor = Suggestion(.author, author.template)
    let asSubject =
      isBareName
      ? Suggestion(["author": "", "subtitle": author.template.text], detail: "it names what was reviewed")
      : Suggestion(["author": ""], detail: "it names the author of what was reviewed")
    throw RatingsmithError(
      ambiguity: "\(author.template.name) may or may not name the reviewer", suggestions: [asAuthor, asSubject])
  }

  private func makeMissingTextError() -> RatingsmithError {
    let prose = matcher.available.filter { types[$0].isProse && !$0.name.hasAny([.reply, .description, .product]) }
    guard !prose.isEmpty else {
      return RatingsmithError(
        "no column looks like a review's text", hint: "Name it, as with \(option: "text", "{column}"). \(columns.list)")
    }
    return RatingsmithError(
      ambiguity: "no header names a review's text", suggestions: prose.map { Suggestion(.text, Template($0)) })
  }
}

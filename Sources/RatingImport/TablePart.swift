import RatingLayout
import RatingOptions
import RatingSystem
import TabularIO

/// One file of a `RatingTable`: an entry for each row, or for each group of reviews.
final class TablePart: Sendable {
  typealias Entry = RatingTable.Entry

  /// What was learnt of the file by reading it. None of it depends on what is drawn.
  struct FileSummary: Sendable {
    /// Where the table is in its file.
    let options: ReadOptions
    /// The number of records.
    let rowCount: Int
    let endsAbruptly: Bool
    let isUnterminated: Bool
    let fileNotes: [Hint]
    let rowNotes: [Hint]
  }

  let schema: TableSchema
  let query: TableQuery
  let file: FileSummary
  /// Each row, or the first of each group.
  let rows: RowStore
  let groups: Groups?
  /// Whether the rows are a catalogue's products that have no reviews.
  let isUnreviewed: Bool
  /// What identifies a product in every file. Nil if the entries are single reviews, or have no name.
  let keyTemplate: Template?

  private let formatter: CellFormatter
  /// The index of the title among the templates.
  private let titleIndex: Int?
  private let titleFallback: Template?
  private let nameTemplate: Template?
  /// Whether the name is an id, which must not give away a person.
  private let isNamedByID: Bool

  init(
    schema: TableSchema, query: TableQuery, file: FileSummary, rows: RowStore, groups: Groups?,
    isUnreviewed: Bool = false
  ) {
    self.schema = schema
    self.query = query
    self.file = file
    self.rows = rows
    self.groups = groups
    self.isUnreviewed = isUnreviewed
    formatter = CellFormatter(schema: schema, query: query)
    titleIndex = query.templates.firstIndex { $0.key == Role.title.option }
    titleFallback = schema.roles[.title]?.fallback
    nameTemplate = schema[.name]
    isNamedByID =
      schema.groupKey == nil && nameTemplate?.column != nil && nameTemplate == schema.reviewColumns.id?.template
    let rowKey = schema.roles[.name]?.source == .option ? schema[.product] ?? nameTemplate : nameTemplate
    keyTemplate = schema.groupKey ?? (schema.rows == .reviews ? nil : rowKey)
  }

  /// The options that give another table this one's schema.
  var schemaOptions: [Setting] { schema.listOptions(for: query) }

  /// The number of entries.
  var count: Int { groups?.kept.count ?? rows.count }

  func storedIndex(_ index: Int) -> Int { groups?.kept[index] ?? index }
  func getRow(at index: Int) -> Row { rows[storedIndex(index)] }

  /// The normalised key of the entry's product, or nil if it has none.
  func findProductKey(at index: Int) -> String? {
    let text = (keyTemplate ?? schema[.product])?.cell(in: getRow(at: index)).text ?? ""
    return KeyNumbers.blankKeys.contains(text) ? nil : KeyNumbers.normalize(text)
  }

  /// The entry's name, split at each slash of the template's own text. Nil if it has no such slash.
  func splitName(at index: Int) -> [String]? {
    guard let nameTemplate, nameTemplate.hasLiteralSlash else { return nil }
    return nameTemplate.splitText(in: getRow(at: index))
  }

  /// An entry's row, and its name as the table writes it.
  func name(at index: Int) -> (row: Int, text: String) {
    let row = getRow(at: index)
    let text = nameTemplate?.cell(in: row).text
    return (row.number, text.flatMap { isNamedByID && identifiesPerson($0, in: row) ? nil : $0 } ?? String(row.number))
  }

  /// Whether `id` is an e-mail address, or is made from the reviewer's surname.
  private func identifiesPerson(_ id: String, in row: Row) -> Bool {
    guard schema.rows == .reviews else { return id.utf8.dropFirst().contains(UInt8(ascii: "@")) }
    guard id.contains(where: \.isLetter) else { return id.contains("@") }
    let surname = schema.reviewColumns.author.flatMap { PersonName($0.template.cell(in: row).text).family } ?? ""
    return id.contains("@") || surname.count > 2 && id.lowercased().contains(surname.lowercased())
  }

  /// An entry's text for each of the query's templates, even if the entry is faulty.
  func texts(at index: Int) -> [String] {
    let row = getRow(at: index)
    return schema.templates.map { $0.cell(in: row).text }
  }

  func entry(at index: Int) throws -> Entry {
    let row = getRow(at: index)
    if let problem = row.problem { throw problem }
    var value =
      try isUnreviewed ? RatedValue(score: nil, count: 0) : groups?.tally[storedIndex(index)] ?? value(in: row)
    // Without a column of values, the mean of the aspects is drawn.
    if groups != nil, schema.notation.value == nil { (value.score, value.distribution) = (nil, nil) }
    let texts = try schema.templates.indices.map { try text($0, of: row, at: index) }
    return Entry(
      row: row.number, value: value, texts: texts, title: titleIndex.flatMap { Optional(texts[$0]).visibleText })
  }

  /// The identity of the review that a card shows. Nil for other kinds.
  func reviewIdentity(at index: Int) -> ReviewIdentity? {
    query.kind == .review ? ReviewIdentity(of: getRow(at: index), columns: schema.reviewColumns) : nil
  }

  /// Returns a row's `error` as the manifest and the preview may publish it.
  func redact(_ error: RatingsmithError) -> RatingsmithError {
    var error = error.changingTexts {
      $0.contains("@") ? Redaction.removeContacts(from: $0, includingPhones: false) : $0
    }
    if schema.rows == .reviews || !schema.statuses.isEmpty {
      error.message = Redaction.removeQuotedCells(from: error.message)
    }
    return error
  }

  /// What a product is called in a comparison.
  func title(at index: Int) throws -> String {
    try formatter.format(name(at: index).text, for: Role.title.option, in: getRow(at: index))
  }

  private func text(_ number: Int, of row: Row, at index: Int) throws -> String {
    var template = schema.templates[number]
    let key = query.templates[number].key
    if let titleFallback, template == schema[.title], template.cell(in: row).text.isEmpty { template = titleFallback }
    if template.text.isEmpty || isUnreviewed && key == "aspect" { return "" }
    if groups?.mixedTitles.contains(storedIndex(index)) == true, template == schema[.title] { return "" }
    if let aspect = groups?.aspects.first(where: { $0.templateIndex == number }) {
      return aspect.text(of: storedIndex(index))
    }
    if key == "entry" || key == "aspect", let cell = template.columnAfterName.map({ row[$0].text }),
      cell.isEmpty || key == "entry" && WrittenScore.isUnrated(cell)
    {
      return ""
    }
    return try template.text(in: row) { cell in
      // A cell of a drawing option is text, even where it looks like a computed placeholder.
      let text = Template.encode(try formatter.format(cell, for: key, in: row), for: Setting(key, template.text))
      return Placeholder.occurs(in: text) && query.kind.options.contains(Setting(key, ""))
        ? Placeholder.escape(text) : text
    }
  }

  private func value(in row: Row) throws -> RatedValue {
    let notation = schema.notation
    // What is not drawn cannot make an image wrong, so it does not fail its row.
    func read<Value>(isDrawn: Bool, _ body: () throws -> Value?) throws -> Value? { isDrawn ? try body() : try? body() }
    var score = try notation.score(in: row)
    var count = try schema[.count].flatMap { column in
      try read(isDrawn: query.needsCount) { try locating(column.name) { try notation.count(of: column.cell(in: row)) } }
    }
    let areLevelsDrawn = query.wantsDistribution || notation.value == nil
    let distribution = try schema.levels.flatMap { levels in
      try read(isDrawn: areLevelsDrawn) { try notation.distribution(over: levels, in: row) }
    }
    if areLevelsDrawn { count = count ?? distribution?.reviewCount }
    if notation.value == nil, let scale = query.scale { score = distribution?.mean(on: scale) }
    if score?.value == 0, count == 0, notation.zero == .counted { score = nil }
    return RatedValue(score: score, count: count, distribution: distribution)
  }
}

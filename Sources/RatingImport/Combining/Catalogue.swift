import RatingLayout
import RatingOptions
import RatingSystem
import TabularIO

/// The value of `join-on`: a column of the table, and the catalogue's column that has the same keys.
struct JoinColumns: Equatable, Sendable {
  let text: String
  let table: String
  let catalogue: String

  init(_ text: String) throws {
    let isBraced = text.contains("{")
    let names = try isBraced ? Template.columnNames(in: text) : text.split(separator: "=").map(\.trimmed)
    guard (1...2).contains(names.count), let first = names.first, let last = names.last else {
      throw RatingsmithError("expected \"{COLUMN}={CATALOGUE_COLUMN}\", got \(text.quoted)")
    }
    self.text = text
    table = first
    catalogue = last
  }
}

/// A table of products whose columns are added to the rows of another. It is held in memory, with one row for each key.
package final class Catalogue {
  struct Product {
    let key: String
    let rowNumber: Int
    /// By column: the first cell that is not empty among the key's rows.
    var cells: [Int: Cell]
  }

  package let file: InputFile
  private(set) var headers: [String] = []
  private(set) var products: [Product] = []
  /// The index of each product, by its normalised key.
  private(set) var productIndices: [String: Int] = [:]
  private(set) var keyName = ""
  private(set) var titleColumnIndex: Int?
  private var statuses: [StatusColumn] = []
  private var loadedOptions: [String?]?

  package init(_ file: InputFile) {
    file.attachToCurrentJob()
    self.file = file
  }

  /// The normalised keys, once a table has been joined with it.
  package var keys: [String] { Array(productIndices.keys) }

  /// Whether the product may be published, and is not a draft or hidden. An unknown word under `status` is no objection.
  func isPublic(_ product: Product) -> Bool {
    statuses.allSatisfy { status in
      let result = status.classify(product.cells[status.column.index]?.text ?? "")
      return result == .public || result == .unknown && status.polarity == .neutral
    }
  }

  /// Reads the file, unless it was read with the same options.
  func load(for options: ImportOptions, chunking: Chunking) throws {
    let identity = [options.joinColumns?.catalogue, options.joinSheet]
    guard loadedOptions != identity else { return }
    do {
      try inFile(file.name) {
        try read(keyColumn: options.joinColumns?.catalogue, sheet: options.joinSheet, chunking: chunking)
      }
    } catch let error as RatingsmithError where error.suggestions.first?.options.first?.key == "sheet" {
      throw RatingsmithError(
        ambiguity: error.message,
        suggestions: error.suggestions.map { Suggestion(["join-sheet": $0.options[0].value ?? ""]) }
      ).inFile(file.name)
    }
    loadedOptions = identity
  }

  private func read(keyColumn: String?, sheet: String?, chunking: Chunking) throws {
    var query = TableQuery()
    query.options.file.sheet = sheet
    query.options.product = keyColumn.map { "{\($0)}" }
    let source = try TableFile.open(
      file, options: query.options.file, classifier: RatingClassifier(query: query), chunking: chunking
    )
    .source
    let resolver = try SchemaResolver(sampling: source, query: query, keyOption: "join-on")
    let key = try resolver.findJoinKey(named: keyColumn)
    keyName = Template(key).name
    titleColumnIndex = resolver.matchTitle(rows: .products, groupKey: nil)?.template.columnIndex
    statuses = try StatusColumn.findAll(resolver.matcher, detects: true).filter { !resolver.types[$0.column].isEmpty }
    headers = source.headers
    products = []
    productIndices = [:]
    try source.read { record in
      // The cells of a malformed row may be in other columns, and would give a product another's title or picture.
      if let problem = record.problem { throw problem.inRow(record.number) }
      let text = record[key.index].text
      guard !KeyNumbers.blankKeys.contains(text) else { return }
      let normalized = KeyNumbers.normalize(text)
      let index = productIndices[normalized] ?? products.count
      if index == products.count {
        productIndices[normalized] = index
        products.append(Product(key: text, rowNumber: record.number, cells: [:]))
      }
      products[index].cells.merge(record.row.cells.map { ($0.column, $0.cell) }) { first, _ in first }
    }
    guard !source.endsAbruptly else { throw RatingsmithError("the table ends in the middle of a row") }
  }
}

extension SchemaResolver {
  /// A resolver for the first rows of `source`, which is enough to find its key.
  ///
  /// - Parameter keyOption: The option that an error about `query`'s product column names.
  init(sampling source: any RecordSource, query: TableQuery, keyOption: String) throws {
    // A JSON record may bring a new column at any point.
    if !source.hasFixedColumns { try source.read { _ in } }
    let rows = try source.firstRows(2_000)
    let profile = try TableProfiler(Columns(of: source, sampleRows: rows), query: query).profile(rows)
    let matcher = try ColumnMatcher(columns: profile.columns, types: profile.types, query: query)
    do {
      self.init(query: query, matcher: matcher, reviews: try ReviewColumns(matcher))
    } catch var error as RatingsmithError where error.option == "product" {
      error.option = keyOption
      throw error
    }
  }

  /// Returns the column called `name`, or for nil the product column.
  func findJoinKey(named name: String?) throws -> Column {
    if let name { return try locating(option: "join-on") { try columns.requiredColumn(named: name) } }
    let isOfReviews = reviews.hasExplicitID || reviews.hasHeaderEvidence(matcher)
    let product = reviews.product ?? (isOfReviews ? nil : matcher.matchPreset(.name) ?? matcher.match(.rowID))
    guard let column = product?.template.column else {
      throw RatingsmithError(
        "no column looks like the product's key",
        hint: "Name both columns, as with \(option: "join-on", "{sku}={SKU}"). \(columns.list)", option: "join")
    }
    return column
  }
}

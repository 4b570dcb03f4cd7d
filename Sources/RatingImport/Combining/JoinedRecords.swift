import RatingLayout
import RatingOptions
import TabularIO

/// A table whose records are followed by the cells of their product in a catalogue.
final class JoinedRecords: RecordSource {
  let catalogue: Catalogue
  let headers: [String]
  let ownColumnCount: Int
  let keyColumn: Column
  /// The indices of the catalogue's products that some record has.
  private(set) var matchedProducts: Set<Int> = []

  private let source: any RecordSource
  /// The catalogue's columns that the query names. The others stay empty, so that a wide catalogue costs nothing.
  private var usedColumns: [Int] = []
  private var spellings = TextNumbers()
  /// By the number of a key's spelling: the cells to add.
  private var addedCells: [[(column: Int, cell: Cell)]] = []
  private var unmatchedKeys: Set<String> = []

  init(_ source: any RecordSource, catalogue: Catalogue, query: TableQuery) throws {
    self.source = source
    self.catalogue = catalogue
    // The roles may name the catalogue's columns, so the key is found without them.
    var keyQuery = TableQuery()
    keyQuery.options.preset = query.options.preset
    keyQuery.options.product = query.options.product
    let resolver = try SchemaResolver(sampling: source, query: keyQuery, keyOption: "product")
    var keyName = query.options.joinColumns?.table
    if keyName == nil, query.options.product == nil, case .by(let text) = query.options.grouping {
      keyName = (try? Template(text, in: resolver.columns))?.column?.placeholder
    }
    keyColumn = try resolver.findJoinKey(named: keyName)
    let ownHeaders = Set(source.headers)
    ownColumnCount = source.headers.count
    headers = source.headers + catalogue.headers.map { ownHeaders.contains($0) ? Self.qualify($0) : $0 }

    let columns = Columns(of: self, sampleRows: [])
    let roleNames = try query.options.roles.values.flatMap(Template.columnNames)
    let names = try query.namedColumns() + roleNames + query.options.orderings.map(\.subject)
    let indices =
      names.compactMap { try? columns.requiredColumn(named: $0).index } + [titleColumnIndex].compactMap { $0 }
    usedColumns = Set(indices).filter { $0 >= ownColumnCount }.sorted()
  }

  /// Returns the header of a catalogue's column that the table has too.
  static func qualify(_ header: String) -> String { "join." + header }

  var titleColumnIndex: Int? { catalogue.titleColumnIndex.map { $0 + ownColumnCount } }
  var hasFixedColumns: Bool { true }
  var hiddenColumns: Set<Int> { source.hiddenColumns }
  var notes: [String] { source.notes }
  var endsAbruptly: Bool { source.endsAbruptly }
  var isUnterminated: Bool { source.isUnterminated }
  var nesting: RecordNesting { source.nesting }

  var summary: [Hint] {
    let joined: Hint = "joined \(catalogue.file.name) on \(Template(keyColumn).name) = \(catalogue.keyName)"
    return unmatchedKeys.isEmpty ? [joined] : [joined, "the catalogue lacks \(counted(unmatchedKeys.count, "key"))"]
  }

  func read(_ body: (Record) throws -> Void) throws {
    try source.read { record in
      let number = record.withBytes(of: keyColumn.index) { bytes, _ in spellings.number(of: bytes) }
      if number == addedCells.count { addedCells.append(findCells(forKey: record[keyColumn.index].text)) }
      for (column, cell) in addedCells[number] { record.add(cell, column: column) }
      try body(record)
    }
  }

  /// Throws if no record that was read has a product in the catalogue.
  func checkMatches() throws {
    guard matchedProducts.isEmpty else { return }
    throw RatingsmithError(
      "no key in \(Template(keyColumn).name) is in \(catalogue.keyName) of \(catalogue.file.name)",
      hint: "Name the columns that match, as with \(option: "join-on", "{sku}={SKU}").", option: "join")
  }

  /// Makes `record` stand for the product at `index`, with only its key and the catalogue's cells.
  func fill(_ record: Record, withProduct index: Int) {
    record.clear()
    record.number = catalogue.products[index].rowNumber
    record.add(Cell(catalogue.products[index].key), column: keyColumn.index)
    for (column, cell) in listCells(ofProduct: index) { record.add(cell, column: column) }
  }

  private func findCells(forKey text: String) -> [(column: Int, cell: Cell)] {
    let key = KeyNumbers.normalize(text)
    guard let index = catalogue.productIndices[key] else {
      if !KeyNumbers.blankKeys.contains(text) { unmatchedKeys.insert(key) }
      return []
    }
    matchedProducts.insert(index)
    return listCells(ofProduct: index)
  }

  private func listCells(ofProduct index: Int) -> [(column: Int, cell: Cell)] {
    usedColumns.compactMap { column in catalogue.products[index].cells[column - ownColumnCount].map { (column, $0) } }
  }
}

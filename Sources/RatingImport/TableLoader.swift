import RatingLayout
import RatingOptions
import RatingSystem
import TabularIO

/// Loads one file: records → column types → schema → aggregation and validation.
///
/// The copies of reviews are found between `init` and `finish`, because they may be in other files.
struct TableLoader {
  /// A loaded file, with what is needed to serve another query from it.
  struct Output {
    let part: TablePart
    let profile: TableProfile
    let join: JoinedRecords?

    /// For the summary.
    var notes: [Hint] {
      part.file.fileNotes + part.schema.makeNotes(for: part.query, profile: profile) + part.file.rowNotes
        + (join?.summary ?? [])
    }

    /// Returns the output for `query`, or nil if the file must be read again for it.
    func reuse(for query: TableQuery) -> Output? {
      let earlier = part.schema
      guard query.readsRowsLike(part.query),
        let schema = try? resolveSchema(query: query, columns: profile.columns, types: profile.types),
        schema.roles == earlier.roles, schema.groupKey == earlier.groupKey, schema.rows == earlier.rows,
        schema.levels?.text == earlier.levels?.text, schema.keptColumns.isSubset(of: earlier.keptColumns)
      else { return nil }
      let rebound = TablePart(schema: schema, query: query, file: part.file, rows: part.rows, groups: part.groups)
      return Output(part: rebound, profile: profile, join: join)
    }
  }

  private let query: TableQuery
  private let table: TypedTable
  private let reader: TableReader
  private let profile: TableProfile

  /// Reads every row.
  init(_ file: InputFile, query: TableQuery, catalogue: Catalogue?) throws {
    self.query = query
    table = try TypedTable(file, query: query, catalogue: catalogue)
    var (reader, profile) = try Self.read(table, query: query, hasRepeatedKeys: true)
    if reader.schema.evidence == .neither, query.options.grouping == nil, reader.hasRepeatedKeys == false {
      (reader, profile) = try Self.read(table, query: query, hasRepeatedKeys: false)
    }
    self.reader = reader
    self.profile = profile
    try (table.opened.source as? JoinedRecords)?.checkMatches()
    try reader.checkRows()
    try numberChecks.checkScale(filteredScores: reader.filteredScores)
  }

  var copyFinder: CopyFinder? { reader.copyFinder }

  private var numberChecks: NumberChecks { NumberChecks(schema: reader.schema, query: query, profile: profile) }

  /// Reads the rows again if any of them is among `copies`.
  func finish(excluding copies: Copies) throws -> Output {
    try reader.check(copies)
    var reader = reader
    if !copies.excludedRows.isEmpty {
      reader = try TableReader(
        schema: reader.schema, query: query, sampleRows: table.sampleRows, excludedRows: copies.excludedRows)
      try table.opened.source.read(reader.add)
    }
    let part = try reader.finish(opened: table.opened, copies: copies)
    try numberChecks.checkLevelUnit(of: part)
    return Output(part: part, profile: profile, join: table.opened.source as? JoinedRecords)
  }

  private static func read(_ table: TypedTable, query: TableQuery, hasRepeatedKeys: Bool) throws -> (
    TableReader, TableProfile
  ) {
    var reader: TableReader?
    let (schema, profile) = try table.read(
      resolve: {
        try resolveSchema(query: query, columns: $0.columns, types: $0.types, hasRepeatedKeys: hasRepeatedKeys)
      },
      isEquivalent: { $0.isEquivalent(to: $1, query: query) },
      begin: { schema in
        guard schema.groupKey != nil || table.opened.byteCount <= InputFile.sizeLimit else {
          throw RatingsmithError("the file is larger than the limit of 2 GB for a table that is not grouped")
        }
        reader = try TableReader(schema: schema, query: query, sampleRows: table.sampleRows)
      },
      add: { try reader?.add($0) })
    guard let reader else { preconditionFailure("a table was read without a reader") }
    reader.schema = schema
    return (reader, profile)
  }
}

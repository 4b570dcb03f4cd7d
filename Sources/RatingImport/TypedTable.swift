import RatingLayout
import RatingSystem
import TabularIO

/// An open table whose column types are computed while it is read.
///
/// The types of the first rows usually hold for all, so a large file is read once. If the types of all rows give another
/// schema, the file is read again with that. The result therefore never depends on the order of the rows.
final class TypedTable {
  private static let sampleRowCount = 2_000

  let opened: OpenTable
  let sampleRows: [Row]
  private let query: TableQuery
  /// That of all the rows, once it is known.
  private var profile: TableProfile?

  init(_ file: InputFile, query: TableQuery, catalogue: Catalogue? = nil) throws {
    self.query = query
    var opened = try TableFile.open(
      file, options: query.options.file, classifier: RatingClassifier(query: query, ignoring: catalogue?.headers ?? []),
      chunking: query.chunking)
    if let catalogue { opened.source = try JoinedRecords(opened.source, catalogue: catalogue, query: query) }
    self.opened = opened
    sampleRows = try opened.source.firstRows(Self.sampleRowCount)
    guard !sampleRows.isEmpty else { throw RatingsmithError("there are no rows to draw") }
  }

  /// Reads every record under the schema of the whole table.
  ///
  /// - Parameters:
  ///   - resolve: Returns the schema for a profile.
  ///   - isEquivalent: Whether two schemas read the table alike.
  ///   - begin: Starts a read, and discards the state of any earlier one.
  ///   - add: Is given each record after `begin`.
  /// - Returns: The schema and the profile of the whole table.
  func read<Schema>(
    resolve: (TableProfile) throws -> Schema, isEquivalent: (Schema, Schema) -> Bool, begin: (Schema) throws -> Void,
    add: (Record) throws -> Void
  ) throws -> (schema: Schema, profile: TableProfile) {
    if profile == nil, sampleRows.count == Self.sampleRowCount, let sample = try? profileSample(),
      let expected = try? resolve(sample), (try? begin(expected)) != nil
    {
      var failure: (any Error)?
      let profile = try profileAllRows { record in
        guard failure == nil else { return }
        do { try add(record) } catch { failure = error }
      }
      let schema = try resolve(profile)
      if profile.columns.all.count == sample.columns.all.count, isEquivalent(schema, expected) {
        if let failure { throw failure }
        return (schema, profile)
      }
    }
    let profile = try profile ?? (sampleRows.count < Self.sampleRowCount ? profileSample() : profileAllRows { _ in })
    let schema = try resolve(profile)
    try begin(schema)
    try opened.source.read(add)
    return (schema, profile)
  }

  private func makeProfiler() throws -> TableProfiler {
    try TableProfiler(Columns(of: opened.source, sampleRows: sampleRows), query: query)
  }

  private func profileSample() throws -> TableProfile {
    let sample = try makeProfiler().profile(sampleRows)
    if sampleRows.count < Self.sampleRowCount { profile = sample }
    return sample
  }

  private func profileAllRows(alsoPassingTo add: (Record) -> Void) throws -> TableProfile {
    let source = opened.source
    // A JSON record may bring a new column at any point, and that may be one that an option names.
    if !source.hasFixedColumns, (try? makeProfiler()) == nil { try source.read { _ in } }
    var profiler = try makeProfiler()
    try source.read { [profiler] record in
      profiler.add(record)
      add(record)
    }
    if source.headers.count > profiler.columns.all.count + profiler.columns.joined.count {
      profiler = try makeProfiler()
      try source.read(profiler.add)
    }
    let result = profiler.finish()
    profile = result
    return result
  }
}

import RatingLayout
import RatingOptions
import RatingSystem
import TabularIO

/// Applies a schema to a table's records as they stream by.
final class TableReader {
  /// The error is boxed, because every row copies one of these from the cache.
  private enum ParsedValue {
    case success(GroupTally.Placement?)
    indirect case failure(RatingsmithError)
  }

  /// It may be replaced by an equivalent one, which has the types of all the rows.
  var schema: TableSchema
  private let query: TableQuery
  private let filter: RowFilter?
  private let statuses: StatusFilter
  private let audit: StatusAudit
  private let repeatChecks: RepeatChecks
  private let cellChecks: CellChecks
  private let value: Template?
  private let scaleColumn: Template?
  private let values = CellCache<ParsedValue>()
  private let filteredValues: NumberProfiler?
  private let fingerprinter: ReviewFingerprinter?
  /// Nil in a second read, which skips `excludedRows` instead.
  let copyFinder: CopyFinder?
  /// Whether copies are also compared by their text, which costs a hash of it.
  private let comparesTexts: Bool
  /// In descending order.
  @exclusivity(unchecked) private var excludedRows: [Int]
  /// Nil unless the rows are grouped.
  private let groups: GroupReader?
  private let rows: RowStore
  private let extraRows: ExtraRows?
  private var ids: SpreadsheetDamage.IDCheck?
  @exclusivity(unchecked) private var rowCount = 0
  private var filteredCount = 0
  private var problemCount = 0
  private var textlessCount = 0
  private var filterError: RatingsmithError?

  /// - Parameters:
  ///   - schema: The table's schema.
  ///   - query: What is drawn.
  ///   - sampleRows: The first rows, for suggestions.
  ///   - excludedRows: The copies that an earlier read found, in ascending order.
  init(schema: TableSchema, query: TableQuery, sampleRows: [Row], excludedRows: [Int]? = nil) throws {
    self.schema = schema
    self.query = query
    self.excludedRows = excludedRows?.reversed() ?? []
    value = schema[.value]
    scaleColumn = schema.notation.scaleColumn
    filter = schema.conditions.isEmpty ? nil : try RowFilter(schema.conditions, schema: schema, query: query)
    filteredValues = filter == nil ? nil : value.map { NumberProfiler($0, query: query) }
    statuses = StatusFilter(schema.statuses)
    audit = try StatusAudit(schema: schema, query: query)
    repeatChecks = RepeatChecks(schema: schema, query: query, sampleRows: sampleRows)
    cellChecks = CellChecks(schema: schema, query: query, filterColumns: filter?.columns ?? [])
    let findsCopies =
      schema.rows == .reviews && excludedRows == nil && (schema[.reviewID] != nil || schema.reviewColumns.text != nil)
    fingerprinter =
      findsCopies ? ReviewFingerprinter(schema.reviewColumns, id: schema[.reviewID], groupKey: schema.groupKey) : nil
    copyFinder = findsCopies ? CopyFinder() : nil
    comparesTexts = !schema.reviewColumns.hasExplicitID || query.isOneOfSeveral
    rows = RowStore(columns: schema.keptColumns.union(repeatChecks.groupCandidates.map(\.index)))
    let isGrouped = schema.groupKey != nil
    groups =
      isGrouped
      ? try GroupReader(schema: schema, query: query, firstRows: rows, watched: repeatChecks.consistency) : nil
    extraRows = schema[.extraRowsID].map(ExtraRows.init)
    ids = isGrouped ? nil : schema[.name].map(SpreadsheetDamage.IDCheck.init)
  }

  /// Whether any product has several rows, including those that are left out. Nil unless the rows are grouped.
  var hasRepeatedKeys: Bool? { groups?.hasRepeatedKeys }
  /// The values of the rows that meet every condition. Nil if there is no condition.
  var filteredScores: NumberStatistics.Scores? { filteredValues?.finish().scores }

  func add(_ record: Record) throws {
    rowCount += 1
    cellChecks.checkFormulas(of: record)
    let status = statuses.classify(record)
    // A copy that a filter drops still makes its review non-public.
    if status == .nonPublic { try addToCopyFinder(record, rank: CopyFinder.nonPublicRank) }
    if filter != nil, !record.hasProblem, try !passesFilter(record) { return }
    cellChecks.checkShape(of: record)
    guard !record.hasProblem else { return try addMalformed(record) }
    guard status == .public || status == .unknown && isEmptyReview(record) else {
      statuses.countLastRow()
      return try groups?.skip(record) ?? ()
    }
    if excludedRows.last == record.number { return excludedRows.removeLast(1) }
    audit.add(record)
    guard groups != nil else { return try addUngrouped(record) }
    switch try parseValue(of: record) {
    case .failure(let error): groups?.addFailure(record, error: error)
    case .success(let placement):
      try addToCopyFinder(record, rank: placement?.rank ?? CopyFinder.unratedRank)
      try groups?.add(record, placement: placement)
    }
  }

  private func passesFilter(_ record: Record) throws -> Bool {
    do {
      guard try filter?.keeps(record) == false else {
        filteredValues?.add(record)
        return true
      }
    } catch let error as RatingsmithError {
      record.problem = error
      filterError = filterError ?? error.inRow(record.number)
      return true
    }
    filteredCount += 1
    if schema.evidence == .neither { try groups?.skip(record) }
    return false
  }

  /// Whether the row only stands for a product without reviews, and so needs no status.
  private func isEmptyReview(_ record: Record) -> Bool {
    [
      value, schema.reviewColumns.text?.template, schema.reviewColumns.author?.template,
      schema.reviewColumns.heading?.template,
    ]
    .allSatisfy { $0?.cell(in: record).text.isEmpty ?? true } && value != nil
  }

  private func addMalformed(_ record: Record) throws {
    problemCount += 1
    guard let groups, let problem = record.problem else { return try store(record) }
    groups.addFailure(record, error: problem)
  }

  private func addUngrouped(_ record: Record) throws {
    // Exports write N/A or a dash where a customer gave only stars.
    if let text = schema[.text], WrittenScore.isUnrated(text.cell(in: record).text) {
      textlessCount += 1
      return
    }
    if copyFinder != nil, case .success(let placement) = try parseValue(of: record) {
      try addToCopyFinder(record, rank: placement?.rank ?? CopyFinder.unratedRank)
    }
    try store(record)
  }

  private func store(_ record: Record) throws {
    try ids?.add(in: record)
    rows.append(record)
    extraRows?.add(record, value: value)
  }

  @inline(__always) private func parseValue(of record: Record) throws -> ParsedValue {
    let scaleTag = scaleColumn?.withBytes(in: record) { bytes, _ in TextNumbers.hash(of: bytes) } ?? 0
    return try value?.withBytes(in: record) { bytes, kind in
      try values.meaning(of: bytes, kind: kind, tag: scaleTag) { _ in
        do {
          guard let score = try schema.notation.score(in: record), let scale = query.scale else { return .success(nil) }
          return .success(try locating(value?.name) { try GroupTally.Placement(score, on: scale) })
        } catch let error as RatingsmithError {
          return .failure(error)
        }
      }
    } ?? .success(nil)
  }

  @inline(__always) private func addToCopyFinder(_ record: Record, rank: Int) throws {
    guard let fingerprint = fingerprinter?.computeFingerprint(of: record, valueColumn: value?.columnIndex) else {
      return
    }
    let textHash = comparesTexts ? fingerprinter?.hashText(of: record) ?? 0 : 0
    try copyFinder?.add(fingerprint: fingerprint, rank: rank, textHash: textHash, row: record.number)
  }

  /// Throws if the rows cannot be used as the schema says.
  func checkRows() throws {
    try cellChecks.checkFormulasAreCalculated(rowCount: rowCount)
    if let filterError, problemCount + filteredCount == rowCount { throw filterError }
    guard filteredCount < rowCount || query.isOneOfSeveral else {
      throw RatingsmithError("no row matches \(conditionList)", option: "where")
    }
    try ids?.finish()
    try audit.check(statuses, types: schema.types)
  }

  /// Throws if `copies` show that the review id is something else.
  func check(_ copies: Copies) throws { try repeatChecks.check(copies, rowCount: rowCount - filteredCount) }

  func finish(opened: OpenTable, copies: Copies) throws -> TablePart {
    var extraRowCount = 0
    if let kept = extraRows?.keptRows() {
      extraRowCount = rows.count - kept.count
      rows.keep(kept)
    }
    let grouped = try groups?.finish()
    if let groups, let grouped {
      try repeatChecks.check(groups, groups: grouped, firstRows: rows)
    } else {
      try repeatChecks.check(rows)
    }

    let repeatedCount = copies.excludedRows.count - copies.nonPublicCount
    let counts: [(count: Int, note: Hint)] = [
      (filteredCount, "left out \(counted(filteredCount, "row")) not matching \(conditionList)"),
      (
        extraRowCount,
        "left out \(counted(extraRowCount, "row")) with a repeated \(schema[.extraRowsID]?.name ?? "") and no value"
      ),
      (textlessCount, "left out \(counted(textlessCount, "review")) with no text"),
      (
        repeatedCount,
        "left out \(counted(repeatedCount, "row")) with a repeated review id in \(schema[.reviewID]?.name ?? "")"
      ),
      (
        copies.conflictCount,
        "took the lowest rating where copies differ, in place of \(counted(copies.conflictCount, "row"))"
      ),
      (copies.nonPublicCount, "left out \(counted(copies.nonPublicCount, "row")) of which another copy is not public"),
      (
        copies.unidentifiedCount,
        "kept \(counted(copies.unidentifiedCount, "row")) with the product, author, text and rating of another (check the export)"
      ),
    ]
    let notes = counts.filter { $0.count > 0 }.map(\.note) + (grouped?.notes ?? []) + statuses.notes
    let file = TablePart.FileSummary(
      options: opened.options, rowCount: rowCount, endsAbruptly: opened.source.endsAbruptly,
      isUnterminated: opened.source.isUnterminated, fileNotes: opened.notes + opened.source.notes.map { Hint($0) },
      rowNotes: notes)
    return TablePart(schema: schema, query: query, file: file, rows: rows, groups: grouped)
  }

  private var conditionList: String { schema.conditions.map(\.text.quoted).listed(with: "and") }
}

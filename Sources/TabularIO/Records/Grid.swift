import RatingBase

/// Rows of cells under a header: a CSV file, a sheet, or a JSON list of lists.
///
/// It passes over what people put around the records: titles, repeated headers, rules, comments and a closing line.
final class Grid: RecordSource {
  let headers: [String]
  let hasFixedColumns = true
  var hiddenColumns: Set<Int> = []
  private(set) var notes: [String] = []
  private(set) var endsAbruptly = false

  /// As `ReadOptions.headerRow`. Nil if the header is plainly the first row.
  let headerRow: Int?

  private let lines: any RecordReader
  private let classifier: any TableClassifier
  private let header: Row
  /// The number of rows up to and including the header.
  private let leadingRowCount: Int
  private let firstHeader: (column: Int, bytes: [UInt8])
  /// Whether the file's last line has no line end.
  let isUnterminated: Bool

  /// A total and an average with some notes under them are no more than this.
  private static let closingLineLimit = 8

  /// - Parameters:
  ///   - lines: Gives every row that is not empty.
  ///   - finder: Finds the header among them.
  ///   - givenHeaders: The header, if it is not one of the rows.
  ///   - isUnterminated: Whether the file's last line has no line end.
  init(_ lines: any RecordReader, finder: HeaderFinder, givenHeaders: [String]? = nil, isUnterminated: Bool = false)
    throws
  {
    let rows = try lines.firstRows(250)
    guard !rows.isEmpty else { throw RatingsmithError("there are no rows") }
    let given = givenHeaders.map { Row(cells: $0.enumerated().map { ($0, Cell($1)) }) }
    let (header, leadingRowCount, number) = try given.map { ($0, 0, 1) } ?? finder.header(in: rows)
    // A header that starts with a digit could be a record, so its row is stated.
    let isUsual = number == 1 && !header.cells.contains(where: \.cell.startsWithDigit)
    headerRow = isUsual || given != nil ? nil : number
    classifier = finder.classifier
    self.lines = lines
    self.header = header
    self.leadingRowCount = leadingRowCount
    self.isUnterminated = isUnterminated
    headers = (0..<header.extent).map { header[$0].text }
    firstHeader = header.cells.first.map { ($0.column, Array($0.cell.text.utf8)) } ?? (0, [])
  }

  func read(_ body: (Record) throws -> Void) throws {
    var (lineCount, rowCount, skippedCount, hiddenCount) = (0, 0, 0, 0)
    var (lastCellCount, lastExtent, hasOneCellRow) = (0, 0, false)
    var lastWidth = 0
    var hasEarlierEmptyEnd = false
    func pass(_ record: Record) throws {
      if rowCount > 0, lastExtent < lastWidth { hasEarlierEmptyEnd = true }
      lastWidth = record.width
      (rowCount, lastCellCount, lastExtent) = (rowCount + 1, record.cellCount, record.extent)
      hasOneCellRow = hasOneCellRow || record.extent == 1
      record.number = rowCount
      if record.extent > headers.count, !record.hasProblem { record.problem = problem(ofLong: record) }
      try body(record)
    }
    // Rows that could be closing lines wait here until it is known whether an ordinary one follows.
    var held: [Record] = []
    try lines.read { record in
      lineCount += 1
      guard lineCount > leadingRowCount else { return }
      if isDecoration(record, isUnderHeader: lineCount == leadingRowCount + 1) {
        skippedCount += 1
        return
      }
      if record.isHidden { hiddenCount += 1 }
      if !held.isEmpty, !continuesClosing(held, with: record) {
        try held.forEach(pass)
        held = []
      }
      guard !held.isEmpty || rowCount > 0 && (isNote(record) || TotalRow.startsWithItsWord(record)) else {
        return try pass(record)
      }
      held.append(Record())
      held[held.count - 1].row = record.row
    }

    notes = []
    for line in held {
      // A product may be called Total, but its row would be as full as the one before, and would add nothing up.
      let isClosing =
        try TotalRow.startsWithItsWord(line)
        ? line.cellCount < lastCellCount || rowCount > 1 && addsUp(line)
        : !notes.isEmpty || isNote(line) && !hasOneCellRow
      if isClosing {
        notes.append("the closing line \(line[line.firstColumn].text.quoted) was passed over")
        lastExtent = isNote(line) ? 1 : lastExtent
      } else {
        try pass(line)
      }
    }
    // Empty cells at the end of the last line are a sign of a cut only if no other line has any.
    let isShort = lastExtent < headers.count && (lastWidth < headers.count || !hasEarlierEmptyEnd)
    endsAbruptly = isUnterminated && rowCount > 0 && (isShort || (lines as? RecordParser)?.endsInOpenQuote == true)
    if skippedCount > 0 {
      notes.append("passed over \(counted(skippedCount, "line")): rules, comments or the header again")
    }
    if hiddenCount > 0 { notes.append("read \(counted(hiddenCount, "hidden row")) like any other") }
  }

  /// In a sheet, cells beside the table are notes. In text they may be too, or a separator within a cell may have
  /// shifted everything after it.
  private func problem(ofLong record: Record) -> RatingsmithError? {
    let next = record[headers.count]
    if record.width == 0 || record.width == header.width && !next.startsWithDigit { return nil }
    return RatingsmithError(
      "the row has \(record.extent) cells, but the header has \(headers.count)",
      hint: "Give every column a heading, and in CSV put quotes around any cell that holds the separator.")
  }

  private func isDecoration(_ record: Record, isUnderHeader: Bool) -> Bool {
    let first = record.withBytes(of: record.firstColumn) { bytes, _ in bytes.first ?? 0 }
    if leadingRowCount > 0, first == firstHeader.bytes.first, isHeader(record) { return true }
    guard !first.isLetterOrDigit, first < 0x80, headers.count > 1, !record.hasProblem else { return false }
    let texts = record.row.cells.map(\.cell.text)
    if record.width == 1, texts[0].hasPrefix("# ") || texts[0].hasPrefix("// ") { return true }
    // A lone dash or plus can be a name or an unrated value, except in the line for units under the header.
    return texts.allSatisfy { $0.allSatisfy("-=_+:*~`".contains) }
      && (texts.contains { $0.count >= 3 } || isUnderHeader && texts.allSatisfy { $0 == "-" })
  }

  private func isHeader(_ record: Record) -> Bool {
    record.withBytes(of: firstHeader.column) { bytes, _ in bytes.elementsEqual(firstHeader.bytes) }
      && record.cellCount == header.cells.count && header.cells.allSatisfy { record[$0.column] == $0.cell }
  }

  /// A line of several words and no separator.
  private func isNote(_ record: Record) -> Bool {
    record.width == 1 && headers.count > 1 && !record.hasProblem && record[0].text.contains(" ")
  }

  /// Under a total there may be another, and notes, which a spreadsheet pads with empty cells.
  private func continuesClosing(_ held: [Record], with record: Record) -> Bool {
    held.count < Self.closingLineLimit && TotalRow.startsWithItsWord(held[0])
      && (TotalRow.startsWithItsWord(record) || record.cellCount == 1 && record[0].text.contains(" "))
  }

  /// Reads the file once more.
  private func addsUp(_ last: Record) throws -> Bool {
    var (total, line) = (TotalRow(last.row, classifier: classifier), 0)
    try lines.read { record in
      line += 1
      if line > leadingRowCount, !TotalRow.startsWithItsWord(record) { total.add(record) }
    }
    return total.addsUp
  }
}

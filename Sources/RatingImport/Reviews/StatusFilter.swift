import RatingLayout
import RatingSystem
import TabularIO

/// Classifies rows by their status columns, and counts the cells that decided.
final class StatusFilter {
  /// One status column, with the number of rows for each distinct cell that is not public.
  final class Tally {
    private static let distinctCellLimit = 200

    let status: StatusColumn
    private let columnIndex: Int
    /// The status of each distinct cell, with its index in `cells`.
    private let cache = CellCache<(status: ReviewStatus, index: Int)>()
    private var indices: [String: Int] = [:]
    @exclusivity(unchecked) private(set) var cells: [(text: String, status: ReviewStatus, rowCount: Int)] = []
    private(set) var hasFilledCell = false

    fileprivate init(_ status: StatusColumn) {
      self.status = status
      columnIndex = status.column.index
    }

    @inline(__always) fileprivate func classify(_ record: Record) -> (status: ReviewStatus, index: Int) {
      record.withBytes(of: columnIndex) { bytes, kind in
        // Timestamps all differ, so one stands for all of a year.
        let isTimestamp = bytes.count >= 10 && bytes[4] == UInt8(ascii: "-") && bytes[0].isDigit && !status.isExhaustive
        let key = isTimestamp ? UnsafeRawBufferPointer(rebasing: bytes[..<5]) : bytes
        return cache.meaning(of: key, kind: kind) { _ in register(record[columnIndex].text) }
      }
    }

    fileprivate func count(_ index: Int) { cells[index].rowCount += 1 }

    private func register(_ text: String) -> (status: ReviewStatus, index: Int) {
      let result = status.classify(text)
      hasFilledCell = hasFilledCell || !StatusColumn.isBlank(text)
      let shown = cells.count < Self.distinctCellLimit || indices["\(result) \(text.lowercased())"] != nil ? text : "…"
      let index = indices["\(result) \(shown.lowercased())"] ?? cells.count
      if index == cells.count {
        indices["\(result) \(shown.lowercased())"] = index
        cells.append((shown, result, 0))
      }
      return (result, index)
    }

    /// The cells with `expected` status that decided a row, such as `2 "spam", 1 "pending"`, and the number of those rows.
    func describeCells(with expected: ReviewStatus) -> (text: String, rowCount: Int) {
      let found = cells.filter { $0.status == expected && $0.rowCount > 0 }.sorted {
        ($1.rowCount, $0.text) < ($0.rowCount, $1.text)
      }
      let shown = found.prefix(8).map { "\($0.rowCount.grouped) \($0.text.isEmpty ? "empty" : $0.text.quoted)" }
      return (
        (shown + (found.count > 8 ? ["and others"] : [])).joined(separator: ", "), found.reduce(0) { $0 + $1.rowCount }
      )
    }
  }

  let tallies: [Tally]
  /// One more than the index of the last status column.
  private let requiredWidth: Int
  /// The column and the cell that decided the last row that was not public.
  @exclusivity(unchecked) private var lastDecision = (tally: 0, cell: 0)

  init(_ statuses: [StatusColumn]) {
    tallies = statuses.map(Tally.init)
    requiredWidth = statuses.map { $0.column.index + 1 }.max() ?? 0
  }

  /// A row is public only if every column says so. A line that ends before its status gets a problem.
  @inline(__always) func classify(_ record: Record) -> ReviewStatus {
    guard requiredWidth > 0 else { return .public }
    if record.width > 0, record.width < requiredWidth, !record.hasProblem { markAsTruncated(record) }
    guard !record.hasProblem else { return classifyMalformed(record) }
    var result = ReviewStatus.public
    var index = 0
    tallies.forEachObject { tally in
      let (status, cell) = tally.classify(record)
      if status != .public, result != .nonPublic {
        result = status
        lastDecision = (index, cell)
      }
      index += 1
    }
    return result
  }

  /// Counts the row that `classify` last found not to be public.
  func countLastRow() { tallies[lastDecision.tally].count(lastDecision.cell) }

  var notes: [Hint] {
    tallies.compactMap { tally in
      let (cells, rowCount) = tally.describeCells(with: .nonPublic)
      let name = Template(tally.status.column).name
      return rowCount == 0
        ? nil
        : "left out \(counted(rowCount, "row")) that \(name) says \(rowCount == 1 ? "is" : "are") not public (\(cells))"
    }
  }

  private func markAsTruncated(_ record: Record) {
    let missing = tallies.first { $0.status.column.index >= record.width }
    record.problem = RatingsmithError(
      "the row ends before its status", place: missing.map { Template($0.status.column).name })
  }

  /// A separator in a cell shifts the status to the right by the number of extra cells.
  private func classifyMalformed(_ record: Record) -> ReviewStatus {
    let isNonPublic = tallies.contains { tally in
      (tally.status.column.index..<max(tally.status.column.index, record.extent)).contains { column in
        StatusWords.negative.contains(record[column].text.lowercased())
      }
    }
    return isNonPublic ? .nonPublic : .unknown
  }
}

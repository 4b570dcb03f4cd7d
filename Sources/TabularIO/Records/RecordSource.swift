/// Anything that gives its records one by one, from the first, as often as it is asked.
package protocol RecordReader: AnyObject {
  func read(_ body: (Record) throws -> Void) throws
}

/// A table in a file: records under named columns, numbered from 1.
package protocol RecordSource: RecordReader {
  var headers: [String] { get }
  /// False if any record may bring a new column, as in JSON.
  var hasFixedColumns: Bool { get }
  var hiddenColumns: Set<Int> { get }
  /// For the summary: what the last reading passed over.
  var notes: [String] { get }
  /// Whether the last reading ended in the middle of a record, as a file does that is still being written.
  var endsAbruptly: Bool { get }
  /// Whether it is delimited text whose last line has no line end, so that its last cell could be cut short.
  var isUnterminated: Bool { get }
  var nesting: RecordNesting { get }
}

extension RecordSource {
  package var isUnterminated: Bool { false }
  package var nesting: RecordNesting { RecordNesting() }
}

/// How the records lie in a file that can nest them.
package struct RecordNesting: Sendable {
  /// Whether a dot in a header separates the keys of nested objects.
  package var isHierarchical = false
  /// Whether each record is a child of another, whose fields are the columns `product.*`.
  package var hasParents = false
  /// Whether the column `key` names the list that a record is in, and not the record.
  package var hasParentKey = false
}

/// Thrown to stop reading early, and caught by `readingPart`.
struct EnoughRead: Error {}

func readingPart(_ body: () throws -> Void) throws {
  do { try body() } catch is EnoughRead {}
}

extension RecordReader {
  package func firstRows(_ limit: Int) throws -> [Row] {
    var rows: [Row] = []
    try readingPart {
      try read { record in
        rows.append(record.row)
        if rows.count == limit { throw EnoughRead() }
      }
    }
    return rows
  }
}

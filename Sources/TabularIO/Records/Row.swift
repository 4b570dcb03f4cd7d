import RatingBase

/// One cell of a table, whatever kind of file it came from.
@usableFromInline
package struct Cell: Equatable, Sendable {
  @usableFromInline package enum Kind: UInt8, Sendable, BitwiseCopyable {
    case text
    /// A JSON or spreadsheet number, whose decimal mark is known to be a point.
    case number
    /// A spreadsheet's error, such as `#REF!`.
    case error
    /// A formula that was saved without its result.
    case uncalculated
  }

  /// Trimmed, and empty for a missing cell.
  package var text = ""
  package var kind = Kind.text

  package init(_ text: String = "", kind: Kind = .text) {
    self.text = text
    self.kind = kind
  }

  @usableFromInline package init(bytes: UnsafeRawBufferPointer, kind: Kind) {
    self.init(String(decoding: bytes, as: UTF8.self).trimmed, kind: kind)
  }

  package var startsWithDigit: Bool { text.utf8.first?.isDigit == true }
}

/// What a template can be filled from.
package protocol Cells {
  /// Counting the table's records from 1.
  var number: Int { get }
  subscript(column: Int) -> Cell { get }
}

/// A record that is kept, unlike a `Record`, which the next one overwrites.
package struct Row: Cells, Sendable {
  package var number = 0
  /// Only those that hold something, from the left.
  package var cells: [(column: Int, cell: Cell)] = []
  /// As in `Record`.
  var width = 0
  package var problem: RatingsmithError?

  package subscript(column: Int) -> Cell { cells.first { $0.column == column }?.cell ?? Cell() }

  /// One more than the last column that holds anything.
  var extent: Int { cells.last.map { $0.column + 1 } ?? 0 }
}

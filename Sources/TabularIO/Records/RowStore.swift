import RatingBase

/// The rows that will be drawn, packed, and with only the columns that are used.
package final class RowStore: @unchecked Sendable {
  /// For each row, its number and then each column's length, kind and bytes. Nothing changes once the table is loaded.
  private var storage = ByteBuffer()
  private var starts: [Int] = []
  /// By row number.
  private var problems: [Int: RatingsmithError] = [:]
  private let columns: [Int]

  package init(columns: Set<Int>) {
    self.columns = columns.sorted()
  }

  package var count: Int { starts.count }

  package func append(_ record: Record) {
    starts.append(storage.count)
    if record.hasProblem { problems[record.number] = record.problem }
    append(record.number)
    for column in columns {
      record.withBytes(of: column) { bytes, kind in
        append(bytes.count << 2 | Int(kind.rawValue))
        storage.append(bytes: bytes)
      }
    }
  }

  /// Keeps the rows at these indices.
  package func keep(_ indices: [Int]) { starts = indices.map { starts[$0] } }

  package subscript(index: Int) -> Row {
    let packed = storage.contents
    var offset = starts[index]
    func readNumber() -> Int {
      var (number, shift) = (0, 0)
      repeat {
        (number, shift, offset) = (number | Int(packed[offset] & 0x7F) << shift, shift + 7, offset + 1)
      } while packed[offset - 1] >= 0x80
      return number
    }
    let number = readNumber()
    let cells = columns.map { column in
      let (length, kind) = readNumber().quotientAndRemainder(dividingBy: 4)
      defer { offset += length }
      let bytes = UnsafeRawBufferPointer(rebasing: packed[offset..<offset + length])
      return (column: column, cell: Cell(bytes: bytes, kind: Cell.Kind(rawValue: UInt8(kind)) ?? .text))
    }
    return Row(number: number, cells: cells, problem: problems.isEmpty ? nil : problems[number])
  }

  /// Seven bits to a byte, the lowest first, with the top bit set on all but the last.
  @inline(__always) private func append(_ number: Int) {
    var rest = number
    while rest >= 0x80 {
      storage.append(byte: UInt8(truncatingIfNeeded: rest) | 0x80)
      rest >>= 7
    }
    storage.append(byte: UInt8(rest))
  }
}

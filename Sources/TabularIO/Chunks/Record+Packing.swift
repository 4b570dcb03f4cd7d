import RatingBase

extension Record {
  /// A packed record is this header, its cells and its text.
  private struct PackedHeader: BitwiseCopyable {
    let width: Int32
    let cellCount: Int32
    let firstColumn: Int32
    let extent: Int32
    let textByteCount: Int32
  }

  private struct PackedCell: BitwiseCopyable {
    let start: Int32
    let end: Int32
    let column: Int16
    let kind: Cell.Kind
  }

  /// Appends the cells and the width of a record that came from text, which must be shorter than 2 GB.
  @inline(__always) func pack(into buffer: inout ByteBuffer) {
    let headerStride = MemoryLayout<PackedHeader>.stride
    let cellStride = MemoryLayout<PackedCell>.stride
    let offset = buffer.count
    let start = UnsafeMutableRawPointer(buffer.extend(by: headerStride + cellCount * cellStride))
    let (slots, generation) = (slots, generation)
    var packedCount = 0
    for column in firstColumn..<extent where slots[column].generation == generation {
      let slot = slots[column]
      let cell = PackedCell(
        start: Int32(truncatingIfNeeded: slot.bytes.lowerBound), end: Int32(truncatingIfNeeded: slot.bytes.upperBound),
        column: Int16(truncatingIfNeeded: column), kind: slot.kind)
      start.storeBytes(of: cell, toByteOffset: headerStride &+ packedCount &* cellStride, as: PackedCell.self)
      packedCount &+= 1
    }
    let header = PackedHeader(
      width: Int32(width), cellCount: Int32(packedCount), firstColumn: Int32(firstColumn), extent: Int32(extent),
      textByteCount: Int32(text.count))
    start.storeBytes(of: header, as: PackedHeader.self)
    // `cellCount` counts a repeated JSON key each time.
    buffer.truncate(to: offset + headerStride + packedCount * cellStride)
    buffer.append(bytes: text.contents)
  }

  /// Becomes the record that is packed at `offset` in `buffer`, and advances `offset` past it.
  @inline(__always) func unpack(from buffer: UnsafeRawBufferPointer, at offset: inout Int) {
    clear()
    let header = buffer.loadUnaligned(fromByteOffset: offset, as: PackedHeader.self)
    offset += MemoryLayout<PackedHeader>.stride
    width = Int(header.width)
    cellCount = Int(header.cellCount)
    firstColumn = Int(header.firstColumn)
    extent = Int(header.extent)
    if slots.count < extent { makeRoom(forColumn: extent) }
    let (slots, generation) = (slots, generation)
    for _ in 0..<header.cellCount {
      let cell = buffer.loadUnaligned(fromByteOffset: offset, as: PackedCell.self)
      let range = Range(uncheckedBounds: (Int(cell.start), Int(cell.end)))
      slots[Int(cell.column)] = Slot(generation: generation, bytes: range, kind: cell.kind)
      offset &+= MemoryLayout<PackedCell>.stride
    }
    text.append(bytes: UnsafeRawBufferPointer(rebasing: buffer[offset..<offset + Int(header.textByteCount)]))
    offset += Int(header.textByteCount)
    upcomingRecords = UnsafeRawBufferPointer(rebasing: buffer[offset...])
  }

  /// Returns the `TextNumbers` hashes of the cells in `column` of up to `limit` following records. There are none unless
  /// this record is read from a batch.
  package func hashUpcomingCells(in column: Int, limit: Int) -> [UInt64] {
    let buffer = upcomingRecords
    let cellStride = MemoryLayout<PackedCell>.stride
    var hashes: [UInt64] = []
    hashes.reserveCapacity(buffer.isEmpty ? 0 : limit)
    var offset = 0
    for _ in 0..<limit where offset < buffer.count {
      let header = buffer.loadUnaligned(fromByteOffset: offset, as: PackedHeader.self)
      let cellsStart = offset + MemoryLayout<PackedHeader>.stride
      let textStart = cellsStart + Int(header.cellCount) * cellStride
      for cellOffset in stride(from: cellsStart, to: textStart, by: cellStride) {
        let cell = buffer.loadUnaligned(fromByteOffset: cellOffset, as: PackedCell.self)
        guard cell.column == column else { continue }
        let range = textStart + Int(cell.start)..<textStart + Int(cell.end)
        hashes.append(TextNumbers.hash(of: UnsafeRawBufferPointer(rebasing: buffer[range])))
        break
      }
      offset = textStart + Int(header.textByteCount)
    }
    return hashes
  }
}

import RatingBase

/// The record that a reader is at. One object serves for a whole file, so that millions of rows allocate nothing.
@usableFromInline
package final class Record: Cells {
  @usableFromInline struct Slot {
    /// The slot is empty unless this is the record's own.
    @usableFromInline var generation = 0
    @usableFromInline var bytes = 0..<0
    @usableFromInline var kind = Cell.Kind.text
  }

  /// As many as a spreadsheet has. Cells beyond them are passed over.
  static var columnLimit: Int { 16_384 }

  /// What other targets ask of every row. They would check each access to a stored property for exclusivity, so they
  /// read it through inlinable accessors.
  @usableFromInline struct Summary {
    @usableFromInline var number = 0
    @usableFromInline var width = 0
    @usableFromInline var hasProblem = false
    @usableFromInline var hasFaultyCell = false
  }

  @inlinable package var number: Int {
    get { summary.number }
    set { summary.number = newValue }
  }
  /// The number of cells that a line of text has, with the empty ones. It is 0 in files whose cells name their column.
  @inlinable package var width: Int {
    get { summary.width }
    set { summary.width = newValue }
  }
  /// Why its cells cannot be trusted.
  package var problem: RatingsmithError? { didSet { summary.hasProblem = problem != nil } }
  /// Every row is asked this several times, and comparing `problem` with nil would copy it each time.
  @inlinable package var hasProblem: Bool { summary.hasProblem }
  var isHidden = false
  /// The number of cells that hold anything.
  var cellCount = 0
  /// The first column that holds anything, and one more than the last.
  var firstColumn = 0
  @exclusivity(unchecked) package internal(set) var extent = 0
  /// Whether any cell is a spreadsheet's error or an uncalculated formula.
  @inlinable package var hasFaultyCell: Bool { summary.hasFaultyCell }
  /// The packed records that follow this one, if it was unpacked from a batch.
  var upcomingRecords = UnsafeRawBufferPointer(start: nil, count: 0)

  @usableFromInline @exclusivity(unchecked) var summary = Summary()
  @usableFromInline @exclusivity(unchecked) var text = ByteBuffer()
  /// A slot for each column so far. An array would check for shared storage at every cell.
  @usableFromInline @exclusivity(unchecked) var slots = UnsafeMutableBufferPointer<Slot>(start: nil, count: 0)
  @usableFromInline @exclusivity(unchecked) var generation = 1

  package init() {}

  deinit { slots.deallocate() }

  package func clear() {
    (width, cellCount, firstColumn, extent, isHidden, summary.hasFaultyCell) = (0, 0, 0, 0, false, false)
    if hasProblem { problem = nil }
    generation += 1
    text.truncate()
  }

  @inline(__always) func add(_ bytes: UnsafeRawBufferPointer, column: Int, kind: Cell.Kind = .text) {
    var (start, end) = (0, bytes.count)
    while start < end, bytes[start] <= 0x20 { start += 1 }
    while start < end, bytes[end - 1] <= 0x20 { end -= 1 }
    guard start < end, column < Self.columnLimit else { return }
    if slots.count <= column { makeRoom(forColumn: column) }
    let range = Range(uncheckedBounds: (text.count, text.count &+ end &- start))
    slots[column] = Slot(generation: generation, bytes: range, kind: kind)
    if cellCount == 0 || column < firstColumn { firstColumn = column }
    cellCount &+= 1
    extent = max(extent, column &+ 1)
    if kind == .error || kind == .uncalculated { summary.hasFaultyCell = true }
    text.append(bytes: UnsafeRawBufferPointer(start: bytes.baseAddress?.advanced(by: start), count: end &- start))
  }

  func makeRoom(forColumn column: Int) {
    let larger = UnsafeMutableBufferPointer<Slot>.allocate(capacity: 2 * column + 8)
    larger.initialize(repeating: Slot())
    _ = larger.update(fromContentsOf: slots)
    slots.deallocate()
    slots = larger
  }

  package func add(_ cell: Cell, column: Int) {
    var text = cell.text
    text.withUTF8 { add(UnsafeRawBufferPointer($0), column: column, kind: cell.kind) }
  }

  /// Lends a cell's bytes, which are none for an empty cell.
  @inlinable @inline(__always)
  package func withBytes<Result>(of column: Int, _ body: (UnsafeRawBufferPointer, Cell.Kind) throws -> Result) rethrows
    -> Result
  {
    let isFilled = column < slots.count && slots[column].generation == generation
    let range = isFilled ? slots[column].bytes : 0..<0
    return try body(UnsafeRawBufferPointer(rebasing: text.contents[range]), isFilled ? slots[column].kind : .text)
  }

  package subscript(column: Int) -> Cell { withBytes(of: column, Cell.init) }

  @inlinable package func isEmpty(_ column: Int) -> Bool { withBytes(of: column) { bytes, _ in bytes.isEmpty } }

  /// A copy, or a way to make the record a copy.
  package var row: Row {
    get {
      let cells = (firstColumn..<extent).filter { !isEmpty($0) }.map { (column: $0, cell: self[$0]) }
      return Row(number: number, cells: cells, width: width, problem: problem)
    }
    set {
      clear()
      (number, width, problem) = (newValue.number, newValue.width, newValue.problem)
      for (column, cell) in newValue.cells { add(cell, column: column) }
    }
  }
}

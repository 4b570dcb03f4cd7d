import CCSV
import RatingBase
import RatingSystem

private let csv = LazyLibrary(CSVAPI(), debianPackage: "libcsv3", load: loadCSVAPI)

/// Feeds libcsv line by line, so that a stray quote can cost one row and never swallows those after it.
final class RecordParser: RecordReader {
  typealias Text = (RecordParser, (Record) throws -> Void) throws -> Void

  private enum Quoting {
    case strict
    /// Quotes may stand inside cells, as in 5" disk.
    case lenient
    /// Quotes are ordinary characters.
    case literal
  }

  static let quotedLines = RatingsmithError(
    "each line is one quoted cell, as when a spreadsheet opens a file with the wrong separator and saves it again",
    hint: "Use the original export, or split the cells with Text to Columns.")
  /// A quote that is still open after this many bytes is taken to be a stray one.
  private static let longestRecord = 16_000_000

  /// The number of records in the last reading whose quotes were out of order, apart from those of speculated chunks.
  private(set) var strayQuoteCount = 0
  private let text: Text
  private let separator: UInt8
  private let parser = UnsafeMutablePointer<csv_parser>.allocate(capacity: 1)
  private let record = Record()
  private var isRecordOpen = false
  /// The number of cells in the last record whose quotes were in order.
  private var expectedWidth = 0
  /// The text from the start of the open record on, and how much of it libcsv has had.
  private var pending = ByteBuffer()
  private var fedCount = 0
  /// The offset after the last record in the text that `readLines` was given.
  private var recordEnd = 0

  /// - Parameters:
  ///   - separator: What stands between cells.
  ///   - text: Has the parser that it is given parse the whole text.
  init(separator: UInt8, text: @escaping Text) throws {
    parser.initialize(to: csv_parser())
    self.separator = separator
    self.text = text
    try csv.require()
  }

  deinit {
    if parser.pointee.entry_buf != nil { csv.free(parser) }
    parser.deallocate()
  }

  /// Whether the last line opens a quoted cell and does not close it.
  private(set) var endsInOpenQuote = false

  func read(_ body: (Record) throws -> Void) throws {
    (strayQuoteCount, expectedWidth, fedCount) = (0, 0, 0)
    pending.truncate()
    restart(.strict)
    try text(self, body)
    pending.append("\n")
    _ = try readLines(in: pending.contents, isEnd: true, body)
  }

  func parse(_ chunk: UnsafeRawBufferPointer, _ body: (Record) throws -> Void) throws {
    guard pending.count > 0 else {
      let parsedCount = try readLines(in: chunk, isEnd: false, body)
      return pending.append(bytes: UnsafeRawBufferPointer(rebasing: chunk[parsedCount...]))
    }
    pending.append(bytes: chunk)
    // Searching a very long line from its start for each chunk would take quadratic time.
    guard chunk.contains(where: \.isLineEnd) else { return }
    pending.removeFirst(try readLines(in: pending.contents, isEnd: false, body))
  }

  /// Parses the whole lines of `text`, and returns the offset of the unfinished record.
  private func readLines(in text: UnsafeRawBufferPointer, isEnd: Bool, _ body: (Record) throws -> Void) throws -> Int {
    var lines = LineFinder(text)
    var (recordStart, offset) = (0, fedCount)
    while let end = lines.end(ofLineAt: offset) {
      let isFirstLine = offset == recordStart
      var isInOrder = feed(text[offset..<end])
      offset = end
      if isInOrder, isRecordOpen {
        guard isEnd && end == text.count || end - recordStart > Self.longestRecord else { continue }
        isInOrder = false
        endsInOpenQuote = isEnd && isFirstLine
      }
      if isInOrder, isFirstLine || !isManyRows(text[recordStart..<end]) {
        checkForQuotedLine()
        if record.width > 1 { expectedWidth = record.width }
      } else {
        lines = LineFinder(text)
        offset = lines.end(ofLineAt: recordStart) ?? end
        recover(text[recordStart..<offset])
      }
      recordEnd = offset
      if record.cellCount > 0 { try body(record) }
      record.clear()
      recordStart = offset
    }
    fedCount = offset - recordStart
    return recordStart
  }

  /// Whether a cell that runs over several lines only seems to: an opening quote in one title and an inch mark in a
  /// later one make valid CSV. Then each line has as many cells as a row, with its numbers in the same columns.
  private func isManyRows(_ text: Slice<UnsafeRawBufferPointer>) -> Bool {
    let firstWidth = 1 + text.prefix { !$0.isLineEnd }.count { $0 == separator }
    guard firstWidth == record.width, firstWidth == expectedWidth else { return false }
    let lines = text.split(whereSeparator: \.isLineEnd).map {
      $0.split(separator: separator, omittingEmptySubsequences: false)
    }
    guard lines.allSatisfy({ $0.count == firstWidth }), let first = lines.first, let last = lines.last else {
      return false
    }
    let numberColumns = (0..<firstWidth).filter { record[$0].startsWithDigit && !record[$0].text.contains("\n") }
    // Text holds commas often enough to need the numbers as evidence, but hardly ever tabs.
    return separator == UInt8(ascii: "\t")
      || !numberColumns.isEmpty
        && numberColumns.allSatisfy { first[$0].first?.isDigit == true && last[$0].first?.isDigit == true }
  }

  private func checkForQuotedLine() {
    guard record.width == 1, expectedWidth > 1,
      record[0].text.utf8.count(where: { $0 == separator }) >= expectedWidth - 1
    else { return }
    record.problem = RatingsmithError("the whole line is one quoted cell", hint: Self.quotedLines.hint)
  }

  /// Reads one line by itself, with ever looser rules.
  private func recover(_ line: Slice<UnsafeRawBufferPointer>) {
    strayQuoteCount += 1
    restart(.lenient)
    if !feed(line) || isRecordOpen {
      restart(.literal)
      _ = feed(line)
      if expectedWidth > 1, record.width != expectedWidth {
        record.problem = RatingsmithError("a quote in the row is never closed")
      }
    }
    reset(.strict)
  }

  private func restart(_ quoting: Quoting) {
    record.clear()
    reset(quoting)
  }

  private func reset(_ quoting: Quoting) {
    csv.free(parser)
    _ = csv.`init`(parser, UInt8(CSV_REPALL_NL | (quoting == .strict ? CSV_STRICT : 0)))
    csv.set_delim(parser, separator)
    csv.set_quote(parser, quoting == .literal ? 0 : UInt8(ascii: "\""))
    // By default a tab is a space too, and the buffer grows by 128 bytes at a time.
    if separator == UInt8(ascii: "\t") { csv.set_space_func(parser) { $0 == UInt8(ascii: " ") ? 1 : 0 } }
    csv.set_blk_size(parser, 1 << 16)
  }

  /// False if the quotes are out of order.
  private func feed(_ line: Slice<UnsafeRawBufferPointer>) -> Bool {
    let onCell: @convention(c) (UnsafeMutableRawPointer?, Int, UnsafeMutableRawPointer?) -> Void = {
      bytes, count, context in
      withObject(at: context, as: RecordParser.self) {
        $0.record.add(UnsafeRawBufferPointer(start: bytes, count: count), column: $0.record.width)
        $0.record.width += 1
      }
    }
    let onRecord: @convention(c) (Int32, UnsafeMutableRawPointer?) -> Void = { _, context in
      withObject(at: context, as: RecordParser.self) { $0.isRecordOpen = false }
    }
    let line = UnsafeRawBufferPointer(rebasing: line)
    isRecordOpen = true
    let context = Unmanaged.passUnretained(self).toOpaque()
    return csv.parse(parser, line.baseAddress, line.count, onCell, onRecord, context) == line.count
  }
}

extension RecordParser: SpeculativeParser {
  var state: (separator: UInt8, expectedWidth: Int) { (separator, expectedWidth) }

  /// `chunk` may start inside a quoted cell. Parsing recovers line by line, so the records after the first one of the
  /// expected width are nearly always right.
  static func speculate(
    on chunk: UnsafeRawBufferPointer, state: (separator: UInt8, expectedWidth: Int), into batch: RecordBatch
  ) throws -> (range: Range<Int>, speculation: (startWidth: Int, endWidth: Int))? {
    let parser = try RecordParser(separator: state.separator) { _, _ in }
    var start: Int?
    parser.restart(.strict)
    let end = try parser.readLines(in: chunk, isEnd: false) { record in
      if start != nil {
        try batch.append(record)
      } else if parser.expectedWidth == state.expectedWidth {
        start = parser.recordEnd
      }
    }
    return start.map { ($0..<end, (state.expectedWidth, parser.expectedWidth)) }
  }

  func adopt(_ speculation: (startWidth: Int, endWidth: Int)) -> Bool {
    guard pending.count == 0, expectedWidth == speculation.startWidth else { return false }
    expectedWidth = speculation.endWidth
    return true
  }
}

/// Finds line ends of any kind, going forward through a text.
private struct LineFinder {
  private let text: UnsafeRawBufferPointer
  /// Remembered, so that a text without one of the two is not searched to its end for every line.
  private var nextReturn = -1
  private var nextFeed = -1

  init(_ text: UnsafeRawBufferPointer) {
    self.text = text
  }

  /// The index after the line's end, or nil if the text stops first.
  mutating func end(ofLineAt start: Int) -> Int? {
    if nextReturn < start { nextReturn = text.firstIndex(of: 13, from: start) ?? .max }
    if nextFeed < start { nextFeed = text.firstIndex(of: 10, from: start) ?? .max }
    let end = nextFeed - 1 == nextReturn ? nextFeed : min(nextReturn, nextFeed)
    return end == .max ? nil : end + 1
  }
}

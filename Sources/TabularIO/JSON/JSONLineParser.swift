import RatingSystem

/// Parses JSON Lines into records. A line's records depend only on the fields that earlier lines introduced.
struct JSONLineParser: SpeculativeParser {
  private let lines: JSONLineReader
  private let flattener: JSONFlattener

  init(_ flattener: JSONFlattener) throws {
    lines = try JSONLineReader()
    self.flattener = flattener
  }

  var state: (list: JSONList, fields: JSONFields) { (flattener.list, flattener.fields.copy()) }

  func parse(_ chunk: UnsafeRawBufferPointer, _ body: (Record) throws -> Void) throws {
    try flattener.flatten(into: body) { try lines.read(chunk, $0, brokenLine: $1) }
  }

  func finish(_ body: (Record) throws -> Void) throws {
    try flattener.flatten(into: body) { try lines.finish($0, brokenLine: $1) }
  }

  /// The range is that of the whole lines. A chunk that introduces a field is left to `parse`, which numbers it.
  static func speculate(
    on chunk: UnsafeRawBufferPointer, state: (list: JSONList, fields: JSONFields), into batch: RecordBatch
  ) throws -> (range: Range<Int>, speculation: (fieldsVersion: Int, skipped: JSONFlattener.SkippedCounts))? {
    guard let start = chunk.findEndOfLine(from: 0), let lastFeed = chunk.lastIndex(of: 10) else { return nil }
    let parser = try JSONLineParser(JSONFlattener(list: state.list, fields: state.fields.copy()))
    let range = start..<lastFeed + 1
    try parser.parse(UnsafeRawBufferPointer(rebasing: chunk[range]), batch.append)
    guard parser.lines.isAtLineStart, parser.flattener.fields.version == state.fields.version else { return nil }
    return (range, (state.fields.version, parser.flattener.skipped))
  }

  func adopt(_ speculation: (fieldsVersion: Int, skipped: JSONFlattener.SkippedCounts)) -> Bool {
    guard lines.isAtLineStart, flattener.fields.version == speculation.fieldsVersion else { return false }
    flattener.skipped.nullCount += speculation.skipped.nullCount
    flattener.skipped.otherNodeCount += speculation.skipped.otherNodeCount
    return true
  }
}

import RatingBase
import RatingSystem

/// Turns the chunks of a JSON Lines file into events. An invalid line costs only that line.
final class JSONLineReader {
  typealias Receiver = (JSONReader.Event) throws -> Void
  /// As in `JSONEventSource.read`.
  typealias BrokenLineHandler = (RatingsmithError, _ isLast: Bool) throws -> Void

  private static let unfinishedLine = RatingsmithError("the text is not valid JSON (the line ends too early)")

  private var reader: JSONReader
  /// Lines are read as strict JSON until one fails, and from that one on through `loose`.
  private var isStrict = true
  private var loose = LooseJSON()
  private var tightenedLine = ByteBuffer()
  /// The start of a line whose line feed has not come yet.
  private var pendingLine = ByteBuffer()

  init() throws { reader = try Self.makeReader() }

  /// Whether the text so far ends with a line feed, outside any comment.
  var isAtLineStart: Bool { pendingLine.count == 0 && loose.isBetweenTokens }

  func read(_ chunk: UnsafeRawBufferPointer, _ receive: @escaping Receiver, brokenLine: BrokenLineHandler) throws {
    var start = 0
    if pendingLine.count > 0, let end = chunk.findEndOfLine(from: 0) {
      pendingLine.append(bytes: UnsafeRawBufferPointer(rebasing: chunk[..<end]))
      _ = try readLines(in: pendingLine.contents, from: 0, receive, brokenLine: brokenLine)
      pendingLine.truncate()
      start = end
    }
    let end = try readLines(in: chunk, from: start, receive, brokenLine: brokenLine)
    pendingLine.append(bytes: UnsafeRawBufferPointer(rebasing: chunk[end...]))
  }

  /// Reads the last line, if it has no line feed.
  func finish(_ receive: Receiver, brokenLine: BrokenLineHandler) throws {
    try readLoosely(pendingLine.contents, isLast: true, receive, brokenLine: brokenLine)
  }

  private static func makeReader() throws -> JSONReader { try JSONReader(allowsComments: false, countsLines: false) }

  /// Reads the whole lines of `text` from `start` on, and returns the offset after them.
  private func readLines(
    in text: UnsafeRawBufferPointer, from start: Int, _ receive: @escaping Receiver, brokenLine: BrokenLineHandler
  ) throws -> Int {
    var start = start
    // The number of events that the line at `start` gave before it failed as strict JSON.
    var repeatedCount = 0
    if isStrict {
      let strictReader = reader
      var earlierEventCount = 0
      do {
        try strictReader.sending(to: receive) {
          while let end = text.findEndOfLine(from: start) {
            earlierEventCount = strictReader.eventCount
            try strictReader.feed(UnsafeRawBufferPointer(rebasing: text[start..<end]))
            if strictReader.depth > 0 { throw Self.unfinishedLine }
            start = end
          }
        }
      } catch _ where !strictReader.wasStopped {
        repeatedCount = strictReader.eventCount - earlierEventCount
        reader = try Self.makeReader()
        isStrict = false
      }
    }
    while let end = text.findEndOfLine(from: start) {
      try readLoosely(
        UnsafeRawBufferPointer(rebasing: text[start..<end]), isLast: false,
        { if repeatedCount > 0 { repeatedCount -= 1 } else { try receive($0) } }, brokenLine: brokenLine)
      repeatedCount = 0
      start = end
    }
    return start
  }

  private func readLoosely(
    _ line: UnsafeRawBufferPointer, isLast: Bool, _ receive: Receiver, brokenLine: BrokenLineHandler
  ) throws {
    tightenedLine.truncate()
    loose.tighten(line, into: &tightenedLine)
    loose.endRecord()
    do {
      try reader.read(tightenedLine.contents, receive)
      if reader.depth > 0 { throw Self.unfinishedLine }
      // A number ends only at the byte after it.
      if isLast { try [UInt8(ascii: " ")].withUnsafeBytes { try reader.read($0, receive) } }
    } catch var error as RatingsmithError where !reader.wasStopped {
      reader = try Self.makeReader()
      error.place = nil
      try brokenLine(error, isLast)
    }
  }
}

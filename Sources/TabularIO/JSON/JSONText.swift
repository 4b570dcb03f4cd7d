import RatingBase
import RatingSystem

/// A file of JSON or JSON Lines, as a stream of events.
struct JSONText: JSONEventSource {
  let text: TableText
  /// Whether each line is an object of its own.
  let isLines: Bool
  let startsWithList: Bool

  init(_ text: TableText) {
    self.text = text
    var loose = LooseJSON()
    var start = ByteBuffer()
    text.start.withUnsafeBytes { loose.tighten($0, into: &start) }
    let lines = start.bytes.split(separator: 10).lazy.map { $0.filter { $0 > 0x20 } }.filter { !$0.isEmpty }
    let first = Array(lines.prefix(2))
    startsWithList = first.first?.first == UInt8(ascii: "[")
    isLines =
      first.count == 2 && !startsWithList && first[0].last == UInt8(ascii: "}")
      && first[1].first { $0 != UInt8(ascii: ",") } == UInt8(ascii: "{") && !Self.goesOn(first[0])
  }

  /// Whether the line is the valid start of a longer value, as `{"products": [{"id": 1}` is.
  private static func goesOn(_ line: [UInt8]) -> Bool {
    guard let reader = try? JSONReader(), (try? line.withUnsafeBytes { try reader.read($0) { _ in } }) != nil else {
      return false
    }
    return reader.depth > 0
  }

  func read(
    _ receive: @escaping (JSONReader.Event) throws -> Void,
    brokenLine: (RatingsmithError, _ isLast: Bool) throws -> Void
  ) throws {
    guard !isLines else {
      let lines = try JSONLineReader()
      try text.read { try lines.read($0, receive, brokenLine: brokenLine) }
      return try lines.finish(receive, brokenLine: brokenLine)
    }
    // Nearly every file is strict JSON. Any other is read again, without the events that were already received.
    let reader = try JSONReader(allowsComments: false)
    do {
      return try reader.sending(to: receive) {
        try readPieces(for: reader) { try reader.feed($0) }
        try reader.feed(UnsafeRawBufferPointer(start: nil, count: 0), isLast: true)
      }
    } catch _ where !reader.wasStopped {}
    var repeatedCount = reader.eventCount
    try readLoosely { if repeatedCount > 0 { repeatedCount -= 1 } else { try receive($0) } }
  }

  /// YAJL scans an unfinished string from its start for each piece. So after a piece that gave `reader` no event, the next
  /// is twice as long, and a string of any length takes linear time.
  private func readPieces(for reader: JSONReader, _ body: (UnsafeRawBufferPointer) throws -> Void) throws {
    var gathered = ByteBuffer()
    var wantedCount = 0
    func pass(_ piece: UnsafeRawBufferPointer) throws {
      let eventCount = reader.eventCount
      try body(piece)
      wantedCount = reader.eventCount == eventCount ? 2 * piece.count : 0
    }
    try text.read { piece in
      guard wantedCount > 0 else { return try pass(piece) }
      gathered.append(bytes: piece)
      guard gathered.count >= wantedCount else { return }
      try pass(gathered.contents)
      gathered.truncate()
    }
    try pass(gathered.contents)
  }

  private func readLoosely(_ receive: (JSONReader.Event) throws -> Void) throws {
    let reader = try JSONReader()
    var loose = LooseJSON()
    var strict = ByteBuffer()
    try readPieces(for: reader) { piece in
      loose.tighten(piece, into: &strict)
      try reader.read(strict.contents, receive)
      strict.truncate()
    }
    try reader.read(strict.contents, isLast: true, receive)
  }
}

extension JSONReader.Event {
  /// The cell for a string, number, boolean or null. Nil for the other events.
  var cell: Cell? {
    switch self {
    case .string(let bytes): Cell(bytes: bytes, kind: .text)
    case .number(let bytes): Cell(bytes: bytes, kind: .number)
    case .boolean(let isTrue): Cell(String(isTrue))
    case .null: Cell()
    case .startObject, .endObject, .startArray, .endArray, .key: nil
    }
  }
}

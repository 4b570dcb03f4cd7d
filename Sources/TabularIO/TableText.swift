import RatingBase
import RatingSystem

/// A text file, as UTF-8.
struct TableText {
  let file: InputFile
  let chunking: Chunking
  private let encoding: String?
  /// Its first 64 KB or more, for telling what it is.
  private(set) var start: [UInt8] = []

  init(_ file: InputFile, encoding: String?, chunking: Chunking = Chunking()) throws {
    self.file = file
    self.encoding = encoding
    self.chunking = chunking
    let decoder = try makeDecoder()
    var text = ByteBuffer()
    while text.count <= 1 << 16, try decoder.decodeChunk(into: &text) {}
    start = text.bytes
  }

  func checkIsText() throws {
    guard !start.prefix(8).contains(0) else {
      throw RatingsmithError(
        "the file is not UTF-8 text",
        hint: "Save it as CSV in UTF-8, or name its encoding, as with \(option: "encoding", "utf-16le").")
    }
    guard start.contains(where: { $0 > 0x20 }) else { throw RatingsmithError("the file is empty") }
  }

  /// Whether the last line has no line end. In UTF-16 the last byte of one is zero.
  func isUnterminated() throws -> Bool {
    try file.bytes(in: file.size - 4..<file.size).last { $0 != 0 }?.isLineEnd == false
  }

  func makeDecoder() throws -> TextDecoder { try TextDecoder(file, encoding: encoding) }

  func read(_ body: (UnsafeRawBufferPointer) throws -> Void) throws {
    let decoder = try makeDecoder()
    var chunk = ByteBuffer()
    while try decoder.replaceChunk(&chunk, byteCount: 1 << 15) { try body(chunk.contents) }
  }

  func readAll() throws -> [UInt8] {
    var bytes: [UInt8] = []
    try read { bytes += $0 }
    return bytes
  }
}

extension TextDecoder {
  /// Replaces `chunk` with the text of the next `byteCount` bytes, without the NULs with which fixed-width exports pad
  /// their text. Returns false at the end of the file.
  func replaceChunk(_ chunk: inout ByteBuffer, byteCount: Int) throws -> Bool {
    chunk.truncate()
    guard try decodeChunk(byteCount: byteCount, into: &chunk) else { return false }
    guard chunk.contents.firstIndex(of: 0, from: 0) != nil else { return true }
    let text = chunk.contents.filter { $0 != 0 }
    chunk.truncate()
    chunk.append(bytes: text)
    return true
  }
}

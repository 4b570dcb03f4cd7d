import CICU
import RatingBase

/// Converts a file's text to UTF-8, chunk by chunk.
package final class TextDecoder {
  /// The encodings that browsers read as a superset, by folded label. Files with these labels usually use the superset.
  private static let webSupersets: [String: String] = [
    "latin1": "windows-1252", "l1": "windows-1252", "iso88591": "windows-1252", "ascii": "windows-1252",
    "usascii": "windows-1252", "latin5": "windows-1254", "iso88599": "windows-1254", "iso885911": "windows-874",
    "tis620": "windows-874", "gb2312": "gb18030", "euckr": "windows-949",
  ]

  private let file: InputFile
  private let encodingName: String
  private let source: UnsafeMutableRawPointer?
  private let target: UnsafeMutableRawPointer?
  /// ICU converts through UTF-16, and keeps its positions in that buffer between calls.
  private let pivot = UnsafeMutableBufferPointer<UInt16>.allocate(capacity: 1 << 12)
  private var pivotSource: UnsafeMutablePointer<UInt16>?
  private var pivotTarget: UnsafeMutablePointer<UInt16>?
  /// The offset in `file` of the next byte to decode.
  private var offset: Int
  /// Above 0 once ICU has stopped at invalid bytes.
  private var status: Int32 = 0

  /// A byte-order mark names the encoding. Without one it is `encoding`, or else UTF-8.
  package init(_ file: InputFile, encoding: String?) throws {
    var status: Int32 = 0
    var markLength: Int32 = 0
    let start = try file.bytes(in: 0..<4).map(CChar.init(truncatingIfNeeded:))
    let marked = icu_ucnv_detectUnicodeSignature(start + [0], Int32(start.count), &markLength, &status)
    self.file = file
    encodingName =
      marked.map { String(cString: $0) } ?? encoding.map { Self.webSupersets[$0.foldedKey] ?? $0 } ?? "UTF-8"
    source = icu_ucnv_open(encodingName, &status)
    target = icu_ucnv_open("UTF-8", &status)
    pivotSource = pivot.baseAddress
    pivotTarget = pivot.baseAddress
    offset = Int(markLength)
    guard source != nil, !encodingName.isEmpty else {
      throw RatingsmithError(
        "\(encodingName.quoted) is not a known encoding", hint: "Try windows-1252, utf-16le or shift_jis.",
        option: "encoding")
    }
    icu_stopAtInvalidInput(source, &status)
  }

  deinit {
    [source, target].forEach(icu_ucnv_close)
    pivot.deallocate()
  }

  /// Appends the text of the next `byteCount` bytes to `output`. Returns false, and appends nothing, at the end of the
  /// file. At invalid bytes it appends the text before them, and the next call throws.
  package func decodeChunk(byteCount: Int = 1 << 15, into output: inout ByteBuffer) throws -> Bool {
    guard status <= 0 else { throw try makeInvalidTextError() }
    guard offset < file.size else { return false }
    try convert(byteCount: byteCount, into: &output)
    return true
  }

  private func convert(byteCount: Int, into output: inout ByteBuffer) throws {
    let bytes = try file.bytes(in: offset..<offset + byteCount)
    offset += byteCount
    bytes.withUnsafeBytes { bytes in
      guard let first = bytes.baseAddress?.assumingMemoryBound(to: CChar.self), let pivotStart = pivot.baseAddress
      else { return }
      var input = Optional(first)
      repeat {
        // The margin is for a character that began in the previous chunk.
        let capacity = bytes.count + 16
        let start = UnsafeMutableRawPointer(output.extend(by: capacity)).assumingMemoryBound(to: CChar.self)
        var end = Optional(start)
        status = 0
        icu_ucnv_convertEx(
          target, source, &end, start + capacity, &input, first + bytes.count, pivotStart, &pivotSource, &pivotTarget,
          pivotStart + pivot.count, 0, offset >= file.size ? 1 : 0, &status)
        output.truncate(to: output.count - (start + capacity - (end ?? start)))
      } while status == icuBufferOverflow
    }
  }

  /// Decodes the file again to find the line, so that a valid file never pays for counting lines.
  private func makeInvalidTextError() throws -> RatingsmithError {
    let decoder = try TextDecoder(file, encoding: encodingName)
    var lines = LineCounter()
    var text = ByteBuffer()
    while decoder.status <= 0, try decoder.decodeChunk(into: &text) {
      lines.add(text.contents)
      text.truncate()
    }
    return RatingsmithError(
      "the text is not valid \(encodingName)",
      hint: "Save it as UTF-8, or name a table's encoding, as with \(option: "encoding", "windows-1252").",
      place: "line \(lines.line)")
  }
}

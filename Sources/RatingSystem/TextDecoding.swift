import CICU
import RatingBase

package enum TextDecoding {
  /// A small file's text as UTF-8.
  package static func utf8(from bytes: [UInt8]) throws -> [UInt8] {
    let decoder = try TextDecoder(InputFile(bytes: bytes, name: ""), encoding: nil)
    var text = ByteBuffer()
    while try decoder.decodeChunk(into: &text) {}
    return text.bytes
  }

  /// Folds case and Unicode variants, so that any two names that a case-insensitive disk treats as one come out equal.
  /// It may also equate names that a disk keeps apart.
  package static func caseFolded(_ text: String) -> String {
    if text.allBytes(satisfy: { $0 < 0x80 }) { return text.lowercased() }
    var status: Int32 = 0
    let units = Array(text.utf16)
    // No character expands to more than 18.
    var folded = [UInt16](repeating: 0, count: units.count * 18 + 1)
    let normalizer = icu_unorm2_getNFKCCasefoldInstance(&status)
    let count = icu_unorm2_normalize(normalizer, units, Int32(units.count), &folded, Int32(folded.count), &status)
    return status > 0 ? text.lowercased() : String(decoding: folded.prefix(Int(count)), as: UTF16.self)
  }
}

/// Counts lines, with any kind of line end, in text that comes in pieces.
struct LineCounter {
  /// The line that the text so far ends in, from 1.
  private(set) var line = 1
  private var endsWithReturn = false

  mutating func add(_ text: UnsafeRawBufferPointer) {
    guard let last = text.last else { return }
    text.forEachIndex(of: 13) { _ in line += 1 }
    text.forEachIndex(of: 10) { line += ($0 == 0 ? endsWithReturn : text[$0 - 1] == 13) ? 0 : 1 }
    endsWithReturn = last == 13
  }
}

/// Runs `body`, putting a file's name before the line, row or column of any error.
package func inFile<Result>(_ fileName: String, _ body: () throws -> Result) throws -> Result {
  do {
    return try body()
  } catch let error as RatingsmithError {
    throw error.inFile(fileName)
  }
}

extension RatingsmithError {
  /// The same error, with `fileName` before its line, row or column.
  package func inFile(_ fileName: String) -> RatingsmithError {
    var error = self
    if place?.hasPrefix(fileName) != true { error.place = place.map { "\(fileName), \($0)" } ?? fileName }
    return error
  }
}

import RatingBase

/// Collects the XML text that belongs to one cell or shared string. A phonetic guide's does not, nor does a formula's.
final class WorkbookText {
  private var isInGuide = false
  private var isInText = false
  private var bytes = ByteBuffer()

  func enter(_ name: XMLStream.Name) {
    if name == "rPh" { isInGuide = true }
    isInText = (name == "t" || name == "v") && !isInGuide
  }

  func leave(_ name: XMLStream.Name) {
    if name == "rPh" { isInGuide = false }
    isInText = false
  }

  func append(_ text: UnsafeRawBufferPointer) { if isInText { bytes.append(bytes: text) } }

  /// Lends what has been collected, and starts again.
  func take(_ body: (UnsafeRawBufferPointer) -> Void) {
    defer { bytes.truncate() }
    guard bytes.contents.firstIndex(of: UInt8(ascii: "_"), from: 0) != nil else { return body(bytes.contents) }
    Array(Self.unescaped(bytes.string).utf8).withUnsafeBytes(body)
  }

  /// A character that XML cannot hold is written as its UTF-16 code, like `_x000D_` (ECMA-376 part 1, 22.9.2.19).
  static func unescaped(_ text: String) -> String {
    var (rest, units): (ArraySlice<UInt16>, [UInt16]) = (Array(text.utf16)[...], [])
    while let unit = rest.popFirst() {
      if unit == 0x5F, rest.first == 0x78, rest.dropFirst(5).first == 0x5F,
        case let digits = String(decoding: rest.dropFirst().prefix(4), as: UTF16.self), digits.allSatisfy(\.isHexDigit),
        let code = UInt16(digits, radix: 16)
      {
        units.append(code)
        rest.removeFirst(6)
      } else {
        units.append(unit)
      }
    }
    return String(decoding: units, as: UTF16.self)
  }
}

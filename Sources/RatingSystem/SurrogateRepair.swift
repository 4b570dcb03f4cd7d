import RatingBase

/// Replaces each `\u` escape of an unpaired surrogate in streamed JSON with `\ufffd`.
///
/// Exports contain them where a text was truncated inside an emoji. YAJL would combine one with any following escape.
struct SurrogateRepair {
  private static let escapeLength = 6

  /// The end of the previous chunk, from an escape that needs further bytes to be classified.
  private var carry: [UInt8] = []

  /// Passes the repaired text of `chunk` to `body`. The text is copied only if it changes.
  mutating func repair(_ chunk: UnsafeRawBufferPointer, isLast: Bool, _ body: (UnsafeRawBufferPointer) throws -> Void)
    rethrows
  {
    guard carry.isEmpty else {
      let joined = carry + chunk
      carry = []
      return try joined.withUnsafeBytes { try repair($0, isLast: isLast, body) }
    }
    var repaired: [UInt8] = []
    var offset = 0
    var end = chunk.count
    while let start = chunk.firstIndex(of: UInt8(ascii: "\\"), from: offset) {
      guard let escape = Self.classifyEscape(in: chunk, at: start) else {
        if !isLast { end = start }
        break
      }
      if escape.isUnpaired {
        if repaired.isEmpty { repaired = Array(chunk) }
        repaired.replaceSubrange(start..<start + Self.escapeLength, with: #"\ufffd"#.utf8)
      }
      offset = start + escape.length
    }
    if end < chunk.count { carry = Array(chunk[end...]) }
    try repaired.isEmpty
      ? body(UnsafeRawBufferPointer(rebasing: chunk[..<end])) : repaired[..<end].withUnsafeBytes(body)
  }

  /// Returns the number of bytes to skip at the backslash `start`, or nil if `text` ends too early to tell.
  private static func classifyEscape(in text: UnsafeRawBufferPointer, at start: Int) -> (length: Int, isUnpaired: Bool)?
  {
    guard let first = matchSurrogate(in: text, at: start) else { return nil }
    guard first == .high else { return first == .low ? (escapeLength, true) : (2, false) }
    return matchSurrogate(in: text, at: start + escapeLength).map {
      $0 == .low ? (2 * escapeLength, false) : (escapeLength, true)
    }
  }

  private enum Match {
    case high, low, other
  }

  /// Returns nil if `text` ends inside what may be the escape of a surrogate.
  private static func matchSurrogate(in text: UnsafeRawBufferPointer, at start: Int) -> Match? {
    for index in 0..<escapeLength {
      guard start + index < text.count else { return nil }
      let byte = text[start + index]
      let isHexLetter = (byte | 0x20) &- UInt8(ascii: "a") < 6
      let isExpected =
        switch index {
        case 0: byte == UInt8(ascii: "\\")
        case 1: byte == UInt8(ascii: "u")
        case 2: byte | 0x20 == UInt8(ascii: "d")
        case 3: isHexLetter || byte == UInt8(ascii: "8") || byte == UInt8(ascii: "9")
        default: isHexLetter || byte.isDigit
        }
      guard isExpected else { return .other }
    }
    return text[start + 3] | 0x20 >= UInt8(ascii: "c") ? .low : .high
  }
}

import RatingLayout

/// The class of a cell, judged from a few of its bytes, since every cell of a table is classified.
enum CellShape: Int, CaseIterable {
  /// Empty, or a word for a missing value.
  case blank
  /// Digits with punctuation: a number, a date or a code.
  case numeric
  case boolean, shortText, prose

  private static let proseByteCount = 20
  private static let proseSpaceCount = 3

  @inline(__always) init(_ bytes: UnsafeRawBufferPointer) {
    guard let first = bytes.first else {
      self = .blank
      return
    }
    if bytes.count >= Self.proseByteCount, Self.isProse(bytes) {
      self = .prose
    } else if first <= UInt8(ascii: "9") {
      self =
        first.isDigit || bytes.count > 1 && bytes[1].isDigit
        ? Self.classifyNumeric(bytes) : bytes.count <= 2 ? .blank : .shortText
    } else {
      self = bytes.count <= 5 ? Self.classifyWord(bytes) : .shortText
    }
  }

  /// A number or a date has no lower-case letter in its first 10 bytes.
  @inline(__always) private static func classifyNumeric(_ bytes: UnsafeRawBufferPointer) -> CellShape {
    for index in 0..<min(10, bytes.count) where bytes[index] >= UInt8(ascii: "a") { return .shortText }
    return .numeric
  }

  @inline(__always) private static func classifyWord(_ bytes: UnsafeRawBufferPointer) -> CellShape {
    // The bytes in lower case, as one number.
    switch bytes.reduce(0 as UInt64, { $0 << 8 | UInt64($1 | 0x20) }) {
    case pack("null"), pack("nan"), pack("n/a"), pack("na"), pack("none"), pack("tbd"), pack("\\n"): .blank
    case pack("true"), pack("false"), pack("yes"), pack("no"): .boolean
    default: .shortText
    }
  }

  @inline(__always) private static func pack(_ word: StaticString) -> UInt64 {
    (0..<word.utf8CodeUnitCount).reduce(0) { $0 << 8 | UInt64(word.utf8Start[$1] | 0x20) }
  }

  /// At least 4 words, or 12 characters of a script without spaces. Nested JSON and URLs are not prose.
  private static func isProse(_ bytes: UnsafeRawBufferPointer) -> Bool {
    guard bytes[0] != UInt8(ascii: "["), bytes[0] != UInt8(ascii: "{") else { return false }
    if bytes[0] >= 0xE0, bytes.count >= 36 { return true }
    var spaceCount = 0
    for index in 0..<min(80, bytes.count) where bytes[index] == 0x20 {
      spaceCount += 1
      // A timestamp has spaces too.
      if spaceCount == proseSpaceCount { return !bytes[0].isDigit || !bytes[3].isDigit || bytes.count > 40 }
    }
    return false
  }
}

/// Writing JSON, base64 and the parts of a URL.
extension ByteBuffer {
  /// Appends a JSON string, with its quotes. It is also safe inside a script element, and valid as YAML, which is how
  /// Jekyll parses JSON.
  package mutating func append(json text: String) {
    append("\"")
    if text.allBytes(satisfy: { $0 >= 0x20 && $0 < 0x7F && $0 != 0x22 && $0 != 0x3C && $0 != 0x5C }) {
      append(string: text)
    } else {
      for scalar in text.unicodeScalars { append(jsonScalar: scalar) }
    }
    append("\"")
  }

  private mutating func append(jsonScalar scalar: Unicode.Scalar) {
    switch scalar {
    case "\0"..."\u{1F}", "<", "\u{7F}"..."\u{9F}", "\u{2028}", "\u{2029}", "\u{FEFF}", "\u{FFFE}", "\u{FFFF}":
      append("\\u")
      append(hex: UInt64(scalar.value), digits: 4)
    default:
      if scalar == "\"" || scalar == "\\" { append("\\") }
      for byte in scalar.utf8 { append(byte: byte) }
    }
  }

  /// Appends a length to a thousandth.
  @inlinable package mutating func append(number: Double, leadingZero: Bool = true) {
    if Double(Int(number)) == number { return append(decimal: Int(number)) }
    append(decimal: Int((number * 1_000).rounded()), places: 3, leadingZero: leadingZero)
  }

  package mutating func append(base64 bytes: UnsafeRawBufferPointer) {
    let alphabet: StaticString = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
    for start in stride(from: 0, to: bytes.count, by: 3) {
      let count = min(3, bytes.count - start)
      let group = bytes[start..<start + count].reduce(0) { $0 << 8 | Int($1) } << (8 * (3 - count))
      for index in 0..<4 {
        append(byte: index > count ? UInt8(ascii: "=") : alphabet.utf8Start[group >> (18 - 6 * index) & 63])
      }
    }
  }
}

extension String {
  /// As a JSON string, with its quotes.
  package var json: String { String(writing: { $0.append(json: self) }) }

  package init(writing write: (inout ByteBuffer) throws -> Void) rethrows {
    var buffer = ByteBuffer(capacity: 64)
    try write(&buffer)
    self = buffer.string
  }
}

/// Encodes all but ASCII letters, digits and `punctuation`.
package func percentEncoded(_ text: String, keeping punctuation: String) -> String {
  String(writing: { url in
    for byte in text.utf8 {
      if byte.isLetterOrDigit || punctuation.utf8.contains(byte) {
        url.append(byte: byte)
      } else {
        url.append(string: (byte < 16 ? "%0" : "%") + String(byte, radix: 16, uppercase: true))
      }
    }
  })
}

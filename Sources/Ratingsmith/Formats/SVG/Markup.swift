import RatingLayout

/// Writing SVG and HTML. All text that comes from a user passes through here.
extension ByteBuffer {
  /// Appends text so that it stays text, in an element or in a quoted attribute.
  ///
  /// - Parameter asASCII: For HTML fragments, which may land in a page of any encoding.
  package mutating func append(escaping text: String, asASCII: Bool = false) {
    let isPlain = text.allBytes {
      switch Unicode.Scalar($0) {
      case "&", "<", ">", "\"", "'": false
      default: (0x20..<0x7F).contains($0)
      }
    }
    if isPlain { return append(string: text) }
    for scalar in text.unicodeScalars {
      switch scalar {
      case "&": append("&amp;")
      case "<": append("&lt;")
      case ">": append("&gt;")
      case "\"": append("&quot;")
      case "'": append("&#39;")
      // XML has no way to write these at all.
      case "\u{0}"..."\u{1F}", "\u{7F}"..."\u{9F}", "\u{FFFE}", "\u{FFFF}": append(" ")
      case _ where asASCII && !scalar.isASCII:
        append("&#")
        append(decimal: Int(scalar.value))
        append(";")
      default: for byte in scalar.utf8 { append(byte: byte) }
      }
    }
  }

  /// Appends ` name="number"`.
  @inline(__always) package mutating func append(attribute name: StaticString, _ number: Double) {
    append(" ")
    append(name)
    append("=\"")
    append(number: number)
    append("\"")
  }

  /// Appends ` name="text"`.
  package mutating func append(attribute name: StaticString, _ text: String, asASCII: Bool = false) {
    append(" ")
    append(name)
    append("=\"")
    append(escaping: text, asASCII: asASCII)
    append("\"")
  }

  /// Appends `#rgb` or `#rrggbb`, without the alpha.
  mutating func append(color: RGBA) {
    let rgb = UInt64(color.packed >> 8)
    append("#")
    guard rgb & 0x0F0F0F == (rgb >> 4) & 0x0F0F0F else { return append(hex: rgb, digits: 6) }
    append(hex: (rgb >> 8) & 0xF00 | (rgb >> 4) & 0xF0 | rgb & 0xF, digits: 3)
  }

  /// Appends an alpha as a fraction, in the fewest digits that round back to it.
  mutating func append(opacityOf color: RGBA) {
    let hundredths = (Int(color.alpha) * 200 + 255) / 510
    let isExact = (hundredths * 255 + 50) / 100 == Int(color.alpha)
    append(decimal: isExact ? hundredths * 10 : (Int(color.alpha) * 2_000 + 255) / 510, places: 3, leadingZero: false)
  }

  /// Appends an id made from a content hash, so that equal ids in two inlined images mean equal things.
  mutating func append(id hash: UInt64) {
    let alphabet: StaticString = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
    let letters = extend(by: 7)
    // An id cannot start with a digit.
    letters[0] = alphabet.utf8Start[Int(hash >> 59)]
    for index in 1..<7 { letters[index] = alphabet.utf8Start[Int(truncatingIfNeeded: hash &>> (6 &* index)) & 63] }
  }
}

extension RGBA {
  package var hexWithoutAlpha: String { String(writing: { $0.append(color: self) }) }
  var css: String { "#" + String(writing: { $0.append(hex: UInt64(packed), digits: 8) }) }
}

extension Color {
  var css: String { light == dark ? light.css : "light-dark(\(light.css),\(dark.css))" }
}

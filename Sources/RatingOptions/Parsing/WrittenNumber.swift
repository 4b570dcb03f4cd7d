import RatingLayout

/// The character that a person, or a column, puts before the fraction. The other one groups thousands.
package enum DecimalMark: String, CaseIterable, Sendable {
  case point, comma
}

/// A number as people write it, with its value for each choice of decimal mark. `4,5` can only be 4.5, but `1.234`
/// could be either 1.234 or 1,234.
package struct WrittenNumber: Equatable, Sendable {
  package var withPoint: Double?
  package var withComma: Double?

  package init(_ number: Double) {
    withPoint = number
    withComma = number
  }

  package init?(_ text: some StringProtocol) {
    var text = String(text)
    if !text.allBytes(satisfy: { $0 < 0x80 }) { text = String(text.unicodeScalars.compactMap(Self.asciiForm)) }
    let (point, comma) = (UInt8(ascii: "."), UInt8(ascii: ","))
    (withPoint, withComma) = text.withUTF8 { bytes in
      let withPoint = Self.read(bytes, decimal: point, group: comma)
      let hasMark = bytes.contains { $0 == point || $0 == comma }
      return (withPoint, hasMark ? Self.read(bytes, decimal: comma, group: point) : withPoint)
    }
    if withPoint == nil, withComma == nil { return nil }
  }

  package subscript(mark: DecimalMark) -> Double? { mark == .point ? withPoint : withComma }

  /// The value if a lone separator is taken as the decimal mark, so `1,234` is a little over one.
  package var asDecimal: Double {
    abs(withPoint ?? .infinity) <= abs(withComma ?? .infinity) ? withPoint ?? 0 : withComma ?? 0
  }
  /// The value if a lone separator is taken to group thousands where that is possible, so `1.234` is 1234.
  package var asGrouped: Double { abs(withPoint ?? 0) >= abs(withComma ?? 0) ? withPoint ?? 0 : withComma ?? 0 }

  /// The only mark under which this number makes sense, if there is just one.
  package var provenMark: DecimalMark? { withPoint == nil ? .comma : withComma == nil ? .point : nil }

  /// Digits and separators of any script as their ASCII twins. Nil for the invisible marks of right-to-left text.
  static func asciiForm(of scalar: Unicode.Scalar) -> Character? {
    switch scalar {
    case "\u{0}"..."\u{7F}": return Character(scalar)
    case "−", "–": return "-"
    case "٫", "．": return "."
    case "，": return ","
    case "٬", "’", "ʼ": return "'"
    case "％", "٪": return "%"
    case "／", "⁄": return "/"
    case "\u{200E}", "\u{200F}", "\u{061C}", "\u{FE0F}", "\u{FEFF}", "\u{200B}": return nil
    default:
      if scalar.properties.isWhitespace { return " " }
      guard scalar.properties.numericType == .decimal, let digit = scalar.properties.numericValue else {
        return Character(scalar)
      }
      return Character(String(Int(digit)))
    }
  }

  private static func read(_ bytes: UnsafeBufferPointer<UInt8>, decimal: UInt8, group: UInt8) -> Double? {
    // Exports put an apostrophe before a number to keep a spreadsheet from changing it.
    var rest = bytes.dropFirst(bytes.first == UInt8(ascii: "'") ? 1 : 0)
    let sign = takeSign(&rest)
    var (mantissa, exponent, digitCount, groupCount, run) = (0.0, 0, 0, 0, 0)
    var isInFraction = false
    while let byte = rest.first, byte | 0x20 != UInt8(ascii: "e") {
      rest.removeFirst()
      if byte.isDigit {
        // Digits past the 18th cannot change a Double, but they still count towards its magnitude.
        let isSignificant = mantissa < 1e17
        if isSignificant { mantissa = mantissa * 10 + Double(byte - 48) }
        exponent += (isSignificant ? 0 : 1) - (isInFraction ? 1 : 0)
        digitCount += 1
        run += isInFraction ? 0 : 1
      } else if byte == decimal, !isInFraction {
        isInFraction = true
      } else if byte == group || byte == UInt8(ascii: " ") || byte == UInt8(ascii: "'"), !isInFraction {
        // Inner groups may have two digits, because India writes 1,23,456.
        guard mantissa > 0, (groupCount == 0 ? 1...3 : 2...3).contains(run) else { return nil }
        (groupCount, run) = (groupCount + 1, 0)
      } else {
        return nil
      }
    }
    guard digitCount > 0, groupCount == 0 || run == 3 else { return nil }
    if rest.popFirst() != nil {
      let exponentSign = takeSign(&rest)
      guard (1...3).contains(rest.count), rest.allSatisfy(\.isDigit) else { return nil }
      exponent += Int(exponentSign) * rest.reduce(0) { $0 * 10 + Int($1 - 48) }
    }
    let power = (0..<min(abs(exponent), 400)).reduce(1.0) { power, _ in power * 10 }
    let number = sign * (exponent < 0 ? mantissa / power : mantissa * power)
    return number.isFinite ? number + 0 : nil
  }

  private static func takeSign(_ bytes: inout Slice<UnsafeBufferPointer<UInt8>>) -> Double {
    guard bytes.first == UInt8(ascii: "-") || bytes.first == UInt8(ascii: "+") else { return 1 }
    return bytes.removeFirst() == UInt8(ascii: "-") ? -1 : 1
  }
}

extension Double {
  /// A finite number with a point or a comma as its decimal mark.
  package init?(plain text: some StringProtocol) {
    guard let number = WrittenNumber(text) else { return nil }
    self = number.asDecimal
  }
}

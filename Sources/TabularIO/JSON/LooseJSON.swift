import RatingBase

/// Turns JSON as scripts and people write it into strict JSON: without Python's NaN, trailing commas, comments or a
/// Markdown fence. The text may come in pieces, and its lines keep their numbers.
struct LooseJSON {
  private enum State {
    case code, string, escape
    /// Just after a slash, which opens either kind of comment.
    case slash
    case lineComment, blockComment
    /// Just after a star in a block comment.
    case star
    /// So many letters of NaN have been passed over.
    case notANumber(Int)
  }

  private var state = State.code
  /// A comma is written only once it is known that a value follows.
  private var owesComma = false

  /// Whether no string or comment is open.
  var isBetweenTokens: Bool { if case .code = state { true } else { false } }

  /// Whether the text starts as JSON does, after any comment or fence lines.
  static func isJSON(_ text: [UInt8]) -> Bool {
    var rest = text.drop { $0 <= 0x20 }
    while rest.first.map("/#`".utf8.contains) == true { rest = rest.drop { !$0.isLineEnd }.drop { $0 <= 0x20 } }
    guard let opening = rest.first, let next = rest.dropFirst().first(where: { $0 > 0x20 }) else {
      return rest.first.map("[{".utf8.contains) ?? false
    }
    if opening == UInt8(ascii: "{") { return "\"'}/#".utf8.contains(next) }
    guard opening == UInt8(ascii: "[") else { return false }
    if "{]/#".utf8.contains(next) { return true }
    // A cell can start with a bracket too, as in [2024] Dune, but its line goes on with something else.
    let line = rest.prefix { !$0.isLineEnd }.filter { $0 > 0x20 }
    let endsAsList = !line.contains(UInt8(ascii: "]")) || line.count > 10_000 || "],".utf8.contains(line.last ?? 0)
    return (next.isDigit || "[\"-nN".utf8.contains(next)) && endsAsList
  }

  mutating func tighten(_ piece: UnsafeRawBufferPointer, into output: inout ByteBuffer) {
    var index = 0
    while index < piece.count {
      // Nearly all of a file needs no change. Copying that in one go saves a twelfth of the time of reading it.
      let end =
        switch state {
        case .code where !owesComma: Self.endOfStrictCode(in: piece, from: index)
        case .string: Self.endOfPlainString(in: piece, from: index)
        default: index
        }
      output.append(bytes: UnsafeRawBufferPointer(rebasing: piece[index..<end]))
      if end < piece.count { take(piece[end], into: &output) }
      index = end + 1
    }
  }

  /// The place of the next quote, backslash or line end.
  @inline(__always) private static func endOfPlainString(in piece: UnsafeRawBufferPointer, from start: Int) -> Int {
    var index = start
    while index < piece.count, piece[index] != 0x22, piece[index] != 0x5C, piece[index] != 10 { index &+= 1 }
    return index
  }

  /// Passes over whole strings without escapes, commas before another string, and bytes with no special meaning.
  private static func endOfStrictCode(in piece: UnsafeRawBufferPointer, from start: Int) -> Int {
    var index = start
    while index < piece.count {
      var last = index
      switch Unicode.Scalar(piece[index]) {
      case "/", "#", "`", "N": return index
      case ",":
        repeat { last &+= 1 } while last < piece.count && piece[last] <= 0x20
        guard last < piece.count, piece[last] == 0x22 else { return index }
        last &-= 1
      case "\"":
        last = endOfPlainString(in: piece, from: index &+ 1)
        guard last < piece.count, piece[last] == 0x22 else { return index }
      default: break
      }
      index = last &+ 1
    }
    return index
  }

  @inline(__always) private mutating func take(_ byte: UInt8, into output: inout ByteBuffer) {
    switch state {
    case .code:
      return takeCode(byte, into: &output)
    case .string:
      // A string ends with its line at the latest, so that one broken line of JSON Lines spoils no other.
      state = byte == UInt8(ascii: "\\") ? .escape : .code
      return output.append(byte: byte)
    case .escape:
      state = byte == 10 ? .code : .string
      return output.append(byte: byte)
    case .notANumber(let count):
      guard byte == UInt8(ascii: count == 1 ? "a" : "N") else {
        state = .code
        output.append("N")
        return output.append(byte: byte)
      }
      state = count == 1 ? .notANumber(2) : .code
      if count == 2 { output.append("null") }
    case .slash: state = byte == UInt8(ascii: "*") ? .blockComment : byte.isLineEnd ? .code : .lineComment
    case .lineComment: if byte.isLineEnd { state = .code }
    case .blockComment: if byte == UInt8(ascii: "*") { state = .star }
    case .star: state = byte == UInt8(ascii: "/") ? .code : byte == UInt8(ascii: "*") ? .star : .blockComment
    }
    if byte.isLineEnd { output.append(byte: byte) }
  }

  @inline(__always) private mutating func takeCode(_ byte: UInt8, into output: inout ByteBuffer) {
    switch Unicode.Scalar(byte) {
    case "/", "#", "`":
      state = byte == UInt8(ascii: "/") ? .slash : .lineComment
      // A comment ends a token.
      output.append(" ")
    case "," where !owesComma: owesComma = true
    case "]", "}":
      owesComma = false
      output.append(byte: byte)
    default:
      if owesComma, byte > 0x20 {
        owesComma = false
        output.append(",")
      }
      if byte == UInt8(ascii: "N") {
        state = .notANumber(1)
        return
      }
      if byte == UInt8(ascii: "\"") { state = .string }
      output.append(byte: byte)
    }
  }

  /// Forgets a comma that ended a line of JSON Lines.
  mutating func endRecord() { owesComma = false }
}

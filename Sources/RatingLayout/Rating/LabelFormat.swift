/// A label format such as `%.1f of %d`: text with places for numbers.
struct LabelFormat: Hashable {
  private enum Piece: Hashable {
    case text(String)
    case number(places: Int)
  }

  private var pieces: [Piece] = []

  init(_ format: String) throws {
    var rest = format[...]
    while let percent = rest.unicodeScalars.firstIndex(of: "%") {
      pieces.append(.text(String(rest[..<percent])))
      rest = rest[percent...]
      let code = Array(rest.utf8.prefix(4).dropFirst())
      let (piece, length): (Piece, Int)
      if code.first == UInt8(ascii: "%") {
        (piece, length) = (.text("%"), 2)
      } else if code.first == UInt8(ascii: "d") {
        (piece, length) = (.number(places: 0), 2)
      } else if code.count == 3, code[0] == UInt8(ascii: "."), code[1].isDigit, code[2] | 0x20 == UInt8(ascii: "f") {
        (piece, length) = (.number(places: Int(code[1] - 48)), 4)
      } else {
        throw RatingsmithError(
          "\(format.quoted) has the unknown placeholder \(rest.prefix(4).prefix { $0 != " " }.quoted)",
          hint: "Use %d, %.1f (0 to 9 places), or %% for a percent sign.")
      }
      pieces.append(piece)
      rest = Substring(rest.unicodeScalars.dropFirst(length))
    }
    pieces.append(.text(String(rest)))
  }

  /// The decimal places of each number, in order.
  var places: [Int] { pieces.compactMap { if case .number(let places) = $0 { places } else { nil } } }

  var hasWords: Bool { text { _, _ in "" }.contains(where: \.isLetter) }

  /// Returns the format with its computed placeholders filled. If one is missing, the result writes an empty text.
  func fillingPlaceholders(resolve: Placeholder.Resolver) throws -> LabelFormat {
    var format = self
    for case (let index, .text(let text)) in pieces.enumerated() {
      guard let filled = try Placeholder.fill(text, resolve: resolve) else { return try LabelFormat("") }
      format.pieces[index] = .text(filled)
    }
    return format
  }

  /// - Parameter number: Writes the number with this index, from 0, to so many places.
  func text(number: (_ index: Int, _ places: Int) throws -> String) rethrows -> String {
    var index = 0
    return try pieces.reduce(into: "") { text, piece in
      switch piece {
      case .text(let literal): text += literal
      case .number(let places):
        text += try number(index, places)
        index += 1
      }
    }
  }
}

/// A sentence that may name options, which each interface spells in its own way.
///
/// `"Add \(option: "max", "10")."` reads `--max 10` in a terminal, and `max=10` in the server's reply.
package struct Hint: ExpressibleByStringInterpolation, Equatable, Sendable {
  fileprivate enum Piece: Equatable {
    case text(String)
    case option(key: String, value: String?)
    /// What stands between two options that are given together.
    case joint
    /// The sentence that says where the options are listed.
    case optionList
  }

  package struct StringInterpolation: StringInterpolationProtocol {
    fileprivate var pieces: [Piece] = []

    package init(literalCapacity: Int, interpolationCount: Int) {}

    package mutating func appendLiteral(_ text: String) { pieces.append(.text(text)) }
    package mutating func appendInterpolation(_ text: String) { pieces.append(.text(text)) }
    package mutating func appendInterpolation(_ hint: Hint) { pieces += hint.pieces }

    package mutating func appendInterpolation(option key: String, _ value: String? = nil) {
      pieces.append(.option(key: key, value: value))
    }

    package mutating func appendInterpolation(options: [(key: String, value: String?)]) {
      pieces += options.map { [Piece.option(key: $0, value: $1)] }.joined(separator: [.joint])
    }
  }

  private let pieces: [Piece]

  package static let optionList = Hint(pieces: [.optionList])

  package init(_ text: String) { pieces = [.text(text)] }
  package init(stringLiteral text: String) { self.init(text) }
  package init(stringInterpolation: StringInterpolation) { pieces = stringInterpolation.pieces }
  private init(pieces: [Piece]) { self.pieces = pieces }

  package func text(for interface: Interface) -> String {
    pieces.map { piece in
      switch piece {
      case .text(let text): text
      case .option(let key, let value): interface.spelling(ofOption: key, value: value)
      case .joint: interface.joint
      case .optionList: interface.optionListHint
      }
    }.joined()
  }

  /// The same, with its words and its options' values rewritten.
  package func changingTexts(_ change: (String) -> String) -> Hint {
    Hint(
      pieces: pieces.map { piece in
        switch piece {
        case .text(let text): .text(change(text))
        case .option(let key, let value): .option(key: key, value: value.map(change))
        case .joint, .optionList: piece
        }
      })
  }
}

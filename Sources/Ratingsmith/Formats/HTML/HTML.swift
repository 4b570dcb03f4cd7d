import RatingLayout

/// HTML from a string literal, in which every interpolated string is escaped.
package struct HTML: ExpressibleByStringInterpolation, Sendable {
  package struct StringInterpolation: StringInterpolationProtocol {
    fileprivate var source = ""

    package init(literalCapacity: Int, interpolationCount: Int) {}

    package mutating func appendLiteral(_ literal: String) { source += literal }
    package mutating func appendInterpolation(_ html: HTML) { source += html.source }
    package mutating func appendInterpolation(each pieces: [HTML]) { for piece in pieces { source += piece.source } }
    package mutating func appendInterpolation(_ number: Int) { source += String(number) }
    package mutating func appendInterpolation(_ number: FixedPoint) { source += number.description }

    package mutating func appendInterpolation(_ number: Double) {
      source += String(writing: { $0.append(number: number) })
    }

    package mutating func appendInterpolation(_ text: String) {
      source += String(writing: { $0.append(escaping: text, asASCII: true) })
    }
  }

  package let source: String

  /// For markup that the product wrote itself.
  package init(trusted source: String) { self.source = source }
  package init(stringLiteral source: String) { self.source = source }
  package init(stringInterpolation: StringInterpolation) { source = stringInterpolation.source }
}

import RatingLayout

/// A URL from a user that is safe to put in markup: it cannot run a script, or end an attribute or a Markdown link.
package struct WebAddress: Sendable {
  package enum Use: String, Sendable {
    case link
    case baseURL = "base-url"

    /// A mail refers to its own attachments with `cid`.
    fileprivate var schemes: [String] { self == .link ? ["http", "https", "mailto"] : ["http", "https", "cid"] }
  }

  /// Percent-encoded.
  let text: String
  /// As it was given, with any merge tags, for an attribute that is escaped.
  let ownText: String

  /// The same, but percent-encoded wherever it goes, as befits a table's cell.
  package var encoded: WebAddress { WebAddress(text: text, ownText: text) }

  /// Whether `{value}` stands in it. In `{{value}}`, it is a mailing service's own tag.
  package var hasValuePlaceholder: Bool { filled(with: .zero).ownText != ownText }

  /// `ownText` as an HTML attribute's value, with its quotes.
  ///
  /// A mailing service replaces merge tags before the HTML is parsed, and does not decode character references in them.
  /// So in a tag only the attribute's own quote is escaped, and that is `'` if the tags need `"` and nothing needs `'`.
  var quotedAttributeValue: HTML {
    let segments = MergeTags.split(ownText)
    let isSingleQuoted = !ownText.utf8.contains(0x27) && segments.contains { $0.isTag && $0.text.utf8.contains(0x22) }
    let quote: Unicode.Scalar = isSingleQuoted ? "'" : "\""
    let value = String(writing: { output in
      for segment in segments {
        for scalar in segment.text.unicodeScalars {
          if scalar != quote, scalar == "'" || segment.isTag && scalar.properties.generalCategory != .control {
            output.append(string: String(scalar))
          } else {
            output.append(escaping: String(scalar), asASCII: true)
          }
        }
      }
    })
    return HTML(trusted: "\(quote)\(value)\(quote)")
  }

  func filled(with value: FixedPoint) -> WebAddress {
    let pieces = ownText.split(separator: "{{value}}", omittingEmptySubsequences: false)
    return WebAddress(
      text: text,
      ownText: pieces.map { $0.replacing("{value}", with: value.description) }.joined(separator: "{{value}}"))
  }

  private init(text: String, ownText: String) { (self.text, self.ownText) = (text, ownText) }

  /// Nil if there is no text.
  package init?(_ text: String?, as use: Use) throws {
    guard let text = text?.trimmed, !text.isEmpty else { return nil }
    // A colon in a merge tag, as in `{{ url | default: '/' }}`, does not end a scheme.
    let literalText = MergeTags.split(text).filter { !$0.isTag }.map(\.text).joined()
    let head = literalText.utf8.prefix { !"/?#".utf8.contains($0) }
    if let colon = head.firstIndex(of: UInt8(ascii: ":")) {
      let scheme = String(decoding: head[..<colon], as: UTF8.self)
      guard use.schemes.contains(scheme.lowercased()) else {
        throw RatingsmithError(
          "the scheme \(scheme.quoted) is not allowed", hint: "Use \(use.schemes.listed()), or a relative address.",
          option: use.rawValue)
      }
    }
    ownText = text
    self.text = percentEncoded(text, keeping: "-._~:/?#[]@!$&*+,;=%")
  }
}

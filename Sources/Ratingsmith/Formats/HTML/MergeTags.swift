/// Finds the merge tags of mailing services and template languages in a URL.
enum MergeTags {
  /// Liquid, Handlebars and Jinja; Mailchimp; AMPscript; ERB; FreeMarker.
  private static let delimiters: [(opening: String, closing: String)] = [
    ("{{", "}}"), ("{%", "%}"), ("*|", "|*"), ("%%", "%%"), ("<%", "%>"), ("${", "}"),
  ]

  /// Splits `text` into tags, with their delimiters, and the literal text around them. An unclosed tag is literal.
  static func split(_ text: String) -> [(text: String, isTag: Bool)] {
    var segments: [(text: String, isTag: Bool)] = []
    var literalStart = text.startIndex
    for start in text.indices where start >= literalStart && "{*%<$".contains(text[start]) {
      guard let pair = delimiters.first(where: { text[start...].hasPrefix($0.opening) }),
        let end = text[start...].dropFirst(pair.opening.count).firstRange(of: pair.closing)?.upperBound
      else { continue }
      segments += [(String(text[literalStart..<start]), false), (String(text[start..<end]), true)]
      literalStart = end
    }
    return segments + [(String(text[literalStart...]), false)]
  }
}

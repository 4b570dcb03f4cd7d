import CXML
import RatingLayout
import RatingSystem

/// Turns the HTML that shops leave in their exports into the text that a browser would show.
enum CellMarkup {
  private static let breakingTags = ["br", "p"]
  /// However many of these follow each other, they make one line break.
  private static let blockTags = ["ul", "ol", "li", "div", "blockquote"]
  private static let blockMark = "\u{0}"
  private static let droppedTags = ["b", "i", "em", "strong", "a", "span"]

  /// It reads the text once, so `&amp;lt;` becomes `&lt;`. Whatever it does not know stays as it is.
  static func decoded(_ text: String) throws -> String {
    guard text.utf8.contains(where: { $0 == UInt8(ascii: "&") || $0 == UInt8(ascii: "<") }) else { return text }
    var (plain, rest) = ("", text.unicodeScalars[...])
    while let scalar = rest.popFirst() {
      let found = scalar == "&" ? try reference(in: rest) : scalar == "<" ? tag(in: rest) : nil
      plain += found?.text ?? String(scalar)
      if let found { rest = rest[rest.index(after: found.last)...] }
    }
    guard plain.contains(blockMark) else { return plain.trimmed }
    // WordPress exports write the line breaks between such tags as a backslash and an n.
    let blocks = plain.split(separator: blockMark).map { $0.replacing(#"\n"#, with: "\n").trimmed }
    return blocks.filter { !$0.isEmpty }.joined(separator: "\n")
  }

  private static func reference(in rest: Substring.UnicodeScalarView) throws -> (text: String, last: String.Index)? {
    guard let end = rest.prefix(12).firstIndex(of: ";") else { return nil }
    let name = String(rest[..<end])
    let code: UInt32?
    if name.hasPrefix("#") {
      code = name.lowercased().hasPrefix("#x") ? UInt32(name.dropFirst(2), radix: 16) : UInt32(name.dropFirst())
    } else {
      try html.require()
      code = html.EntityLookup(name)?.pointee.value
    }
    return code.flatMap(Unicode.Scalar.init).map { (String($0), end) }
  }

  private static func tag(in rest: Substring.UnicodeScalarView) -> (text: String, last: String.Index)? {
    guard let end = rest.firstIndex(where: { $0 == ">" || $0 == "<" }), rest[end] == ">" else { return nil }
    let inside = String(rest[..<end]).lowercased().trimmingPrefix("/")
    let name = inside.prefix { !$0.isWhitespace && $0 != "/" }
    // In "<a bit small>", the words are not attributes.
    let attributes = inside.dropFirst(name.count)
    guard attributes.contains("=") || attributes.allSatisfy({ $0.isWhitespace || $0 == "/" }) else { return nil }
    if blockTags.contains(String(name)) { return (blockMark, end) }
    return breakingTags.contains(String(name)) ? ("\n", end) : droppedTags.contains(String(name)) ? ("", end) : nil
  }
}

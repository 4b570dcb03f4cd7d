import RatingLayout

/// Finds things in an icon's style sheets and attribute values. It is no full parser: librsvg does the styling.
enum IconCSS {
  struct Rule {
    /// For each selector, the `#id`, `.class`, element name or `*` that it ends in. An element that the rule applies
    /// to has one of these among its `selectorKeys`.
    let keys: [String]
    let declarations: String
  }

  /// A call such as `url(#a)`.
  struct Call {
    /// In bytes, from its name to its closing bracket.
    let range: Range<Int>
    let arguments: String
  }

  /// The rules outside any at-rule, which are the ones that librsvg applies.
  static func rules(in sheet: String) -> [Rule] {
    var rules: [Rule] = []
    var (selectors, body, depth) = ([UInt8](), [UInt8](), 0)
    for byte in withoutComments(sheet).utf8 {
      if byte == UInt8(ascii: "}") { depth = max(0, depth - 1) }
      if depth > 0 {
        body.append(byte)
      } else if byte == UInt8(ascii: "}") || byte == UInt8(ascii: ";") {
        let list = String(decoding: selectors, as: UTF8.self).trimmed
        if !list.hasPrefix("@") {
          let keys = list.split(separator: ",").map(key(ofSelector:))
          rules.append(Rule(keys: keys, declarations: String(decoding: body, as: UTF8.self)))
        }
        (selectors, body) = ([], [])
      } else if byte != UInt8(ascii: "{") {
        selectors.append(byte)
      }
      if byte == UInt8(ascii: "{") { depth += 1 }
    }
    return rules
  }

  static func selectorKeys(of element: SVGElement) -> [String] {
    let classes = element["class"]?.split(whereSeparator: \.isWhitespace).map { ".\($0)" } ?? []
    return ["*", element.name] + classes + (element["id"].map { ["#\($0)"] } ?? [])
  }

  /// The outermost calls of a function, whose name is given in lower case.
  static func calls(of function: String, in text: String) -> [Call] {
    guard text.utf8.contains(UInt8(ascii: "(")) else { return [] }
    let (bytes, name) = (Array(text.utf8), Array(function.utf8))
    var calls: [Call] = []
    var (start, depth) = (0, 0)
    for (index, byte) in bytes.enumerated() {
      if byte == UInt8(ascii: "("), depth > 0 {
        depth += 1
      } else if byte == UInt8(ascii: "("), bytes[..<index].suffix(name.count).map({ $0 | 0x20 }) == name {
        (start, depth) = (index + 1, 1)
      } else if byte == UInt8(ascii: ")"), depth > 0 {
        depth -= 1
        guard depth == 0 else { continue }
        let arguments = String(decoding: bytes[start..<index], as: UTF8.self)
        calls.append(Call(range: start - name.count - 1..<index + 1, arguments: arguments))
      }
    }
    return calls
  }

  /// Replaces each call for which `replacement` returns text.
  static func replacing(calls function: String, in text: String, with replacement: (String) throws -> String?) rethrows
    -> String
  {
    let found = calls(of: function, in: text)
    guard !found.isEmpty else { return text }
    var (bytes, result, position) = (Array(text.utf8), [UInt8](), 0)
    for call in found {
      guard let new = try replacement(call.arguments) else { continue }
      result += bytes[position..<call.range.lowerBound] + new.utf8
      position = call.range.upperBound
    }
    return String(decoding: result + bytes[position...], as: UTF8.self)
  }

  /// What stands inside `url()`, without its quotes.
  static func address(_ arguments: String) -> String { arguments.filter { $0 != "\"" && $0 != "'" }.trimmed }

  /// How deep brackets of any kind are nested.
  static func bracketDepth(of text: String) -> Int {
    var (depth, deepest) = (0, 0)
    for byte in text.utf8 {
      switch Unicode.Scalar(byte) {
      case "(", "[", "{": depth += 1
      case ")", "]", "}": depth = max(0, depth - 1)
      default: continue
      }
      deepest = max(deepest, depth)
    }
    return deepest
  }

  static func withoutComments(_ text: String) -> String {
    var (rest, kept) = (Array(text.utf8)[...], [UInt8]())
    while let opening = rest.firstRange(of: "/*".utf8),
      let closing = rest[opening.upperBound...].firstRange(of: "*/".utf8)
    {
      kept += rest[..<opening.lowerBound]
      rest = rest[closing.upperBound...]
    }
    return String(decoding: kept + rest, as: UTF8.self)
  }

  private static func key(ofSelector selector: Substring) -> String {
    let last = selector.split { $0.isWhitespace || ">+~".contains($0) }.last ?? ""
    if last == ":root" { return "svg" }
    let plain = last.prefix { $0 != ":" && $0 != "[" }
    return plain.isEmpty ? "*" : String(plain[(plain.lastIndex { $0 == "." || $0 == "#" } ?? plain.startIndex)...])
  }
}

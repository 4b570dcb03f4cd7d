/// A computed placeholder, such as `{=value}`. `{{=` is a literal `{=`.
package enum Placeholder: String, CaseIterable, Sendable {
  case value, max, percent, count, reviews, grade

  /// Returns the text of a placeholder, or nil if the image has no such value.
  package typealias Resolver = (Placeholder) throws -> String?

  /// Whether `text` has a placeholder or an escaped one, and so must go through `fill`.
  package static func occurs(in text: String?) -> Bool {
    guard let text, !text.allBytes(satisfy: { $0 != UInt8(ascii: "{") }) else { return false }
    return text.utf8.contains("{=".utf8)
  }

  /// Whether `text` shows the number of reviews.
  package static func usesCount(_ text: String?) -> Bool {
    var usesCount = false
    _ = try? fill(text) {
      usesCount = usesCount || $0 == .count || $0 == .reviews
      return ""
    }
    return usesCount
  }

  /// Returns a text that `fill` turns into `text`, for a table's cell.
  package static func escape(_ text: String) -> String {
    guard occurs(in: text) else { return text }
    return String(decoding: Array(text.utf8).replacing("{=".utf8, with: "{{=".utf8), as: UTF8.self)
  }

  /// Returns `text` with its placeholders replaced, or nil if `resolve` has no value for one of them.
  ///
  /// - Throws: If a placeholder is unknown or is not closed.
  package static func fill(_ text: String?, resolve: Resolver) throws -> String? {
    guard let text, occurs(in: text) else { return text }
    var filled: [UInt8] = []
    var isComplete = true
    var rest = Array(text.utf8)[...]
    while let opening = rest.firstRange(of: "{=".utf8) {
      let prefix = rest[..<opening.lowerBound]
      filled += prefix
      rest = rest[opening.upperBound...]
      guard prefix.last != UInt8(ascii: "{") else {
        filled.append(UInt8(ascii: "="))
        continue
      }
      let nameBytes = rest.prefix { $0 != UInt8(ascii: "}") }
      let placeholder = try parse(String(decoding: nameBytes, as: UTF8.self), isClosed: nameBytes.count < rest.count)
      if let replacement = try resolve(placeholder) { filled += replacement.utf8 } else { isComplete = false }
      rest = rest.dropFirst(nameBytes.count + 1)
    }
    return isComplete ? String(decoding: filled + rest, as: UTF8.self) : nil
  }

  /// Checks the length and the placeholders of the text of `option`.
  package static func validate(_ text: String?, upTo limit: Int = Limits.textCharacters, option: String) throws {
    guard let text else { return }
    try Limits.check(text, upTo: limit, option: option)
    guard occurs(in: text) else { return }
    _ = try locating(option: option) { try fill(text) { _ in "" } }
  }

  private static func parse(_ name: String, isClosed: Bool) throws -> Placeholder {
    guard isClosed else {
      throw RatingsmithError(
        "the placeholder \(("{=" + name).quoted) is not closed", hint: "Add }, or write {{= for a literal {=.")
    }
    if let placeholder = Placeholder(rawValue: name.foldedKey) { return placeholder }
    let nearest = allCases.map(\.rawValue).closest(to: name)
    let hint: String = nearest.map { "Did you mean {=\($0)}?" } ?? "Use \(allCases.map { "{=\($0)}" }.listed())."
    throw RatingsmithError("\("{=\(name)}".quoted) is not a computed placeholder", hint: hint)
  }
}

import RatingLayout

/// Which of a few fields a JSON reply has. A source looks at these before the reply is read as a table.
struct ReplyFields {
  /// By folded name. Null is an empty text.
  private var texts: [String: String] = [:]

  /// Nil if the reply is not JSON.
  ///
  /// - Parameters:
  ///   - body: The reply.
  ///   - wanted: Paths such as `ratings.count`.
  ///   - nested: Those of them that need not start at the top level.
  init?(in body: [UInt8], wanted: [String], nested: [String]) {
    let nested = nested.map(\.foldedKey)
    let wanted = wanted.map(\.foldedKey)
    var texts: [String: String] = [:]
    do {
      try JSONLeaves.read(body) { path, text in
        let whole = "." + path.joined(separator: ".").foldedKey + "."
        for name in wanted where texts[name] == nil {
          let part = ".\(name)."
          if nested.contains(name) ? whole.contains(part) : whole.hasPrefix(part) { texts[name] = text ?? "" }
        }
      }
    } catch {
      return nil
    }
    self.texts = texts
  }

  func has(_ name: String) -> Bool { texts[name.foldedKey] != nil }

  /// Whether the field has that text, or without one, anything but null, false and 0.
  func flags(_ name: String, as text: String?) -> Bool {
    texts[name.foldedKey].map { found in text.map { $0 == found } ?? !["", "false", "0"].contains(found) } ?? false
  }
}

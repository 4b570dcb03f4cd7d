import RatingLayout

extension OptionValue {
  /// Reads `5:1,130, 4:51`. A count may hold commas of its own, so each level is found by the colon that follows it.
  static func distribution(_ text: String) throws -> [Double: Int] {
    let problem = { (cause: String) in
      RatingsmithError("\(text.quoted) \(cause)", hint: "Write each level before its count, as in 5:113,4:51,1:10.")
    }
    let pieces = text.split(separator: ":", omittingEmptySubsequences: false).map(\.trimmed)
    guard pieces.count > 1 else { throw problem("does not name its levels") }
    var (counts, levelText): ([Double: Int], String) = ([:], pieces[0])
    for (index, piece) in pieces.enumerated().dropFirst() {
      guard let level = Double(plain: levelText) else { throw problem("has a level that is not a number") }
      var countText = piece[...]
      if index < pieces.count - 1 {
        guard let separator = piece.lastIndex(where: ",; ".contains) else { throw problem("lacks a count or a comma") }
        (countText, levelText) = (piece[..<separator], piece[separator...].dropFirst().trimmed)
      }
      while countText.last.map(",; ".contains) == true { countText.removeLast() }
      guard counts.updateValue(try count(String(countText)), forKey: level) == nil else {
        throw problem("has the level \(level.plain) twice")
      }
    }
    return counts
  }

  /// The items of a list such as `Story:4;Music:5`, or else the whole text.
  package static func namedItems(in text: String) -> [String] {
    let pieces = text.split(separator: ";").map(String.init)
    return pieces.count > 1 && pieces.allSatisfy { $0.contains(":") } ? pieces : [text]
  }

  /// What stands before and after the last colon, so that a name may hold colons.
  package static func named(_ item: String, example: String) throws -> (name: String, value: String) {
    guard let colon = item.lastIndex(of: ":"), case let name = item[..<colon].trimmed, !name.isEmpty else {
      throw RatingsmithError("\(item.quoted) is not a name and a value", hint: "Write it like \(example).")
    }
    return (name, item[colon...].dropFirst().trimmed)
  }

  package static func aspect(_ item: String) throws -> Summary.Aspect {
    let (name, value) = try named(item, example: "Story:4.5")
    return Summary.Aspect(name, score: try locating("aspect \(name.quoted)") { try score(value) })
  }

  /// Reads `Critics:90%` or `Phone store:4.7:12840`.
  static func entry(_ item: String) throws -> Comparison.Entry {
    var (name, value) = try named(item, example: "Critics:90% or Store:4.7:1280")
    var countText = ""
    // In `Blade Runner: 2049:4`, the space shows that the first colon is the name's own.
    let pieces = item.split(separator: ":", omittingEmptySubsequences: false).suffix(2).map { $0.hasPrefix(" ") }
    if pieces != [true, false], let inner = try? named(name, example: ""),
      WrittenScore(inner.value) != nil || WrittenScore.isUnrated(inner.value)
    {
      (countText, name, value) = (value, inner.name, inner.value)
    }
    return try locating("entry \(name.quoted)") {
      guard !value.isEmpty else {
        throw RatingsmithError("expected a value after the colon", hint: "Write none for unrated.")
      }
      return Comparison.Entry(
        name, score: try score(value), reviewCount: WrittenScore.isUnrated(countText) ? nil : try count(countText))
    }
  }
}

import RatingLayout
import RatingOptions

/// A header as tokens, in which neither the language nor the order of the words matters.
struct Header: Sendable {
  /// In lower case, without those that state the scale.
  let words: [String]
  let tokens: Set<Token>
  /// The words that have no token, such as the imdb of `imdb_rating`.
  let qualifiers: Set<String>
  /// The keys before the last one of a nested header.
  let parents: [String]
  /// The 10 of "Rating (out of 10)", "Rating (1-10)", "score/10" or "10-star rating".
  let scale: Double?

  /// - Parameters:
  ///   - text: The header.
  ///   - recordPath: Leading keys that belong to the record as a whole, and so are dropped.
  init(_ text: String, recordPath: [String] = []) {
    var text = text.prefix(120)
    // Shopify follows a name with its internal key in brackets.
    if let bracket = text.dropFirst().firstIndex(of: "("), text[bracket...].contains("metafields") {
      text = text[..<bracket]
    }
    var keys = text.contains(" ") ? [String(text)] : text.split(separator: ".").map(String.init)
    // Apple's feeds put each field's text under `label`.
    if keys.count > 1, keys.last == "label" { keys.removeLast() }
    parents = keys.dropLast()
    // "Review #" numbers the reviews where "# reviews" counts them. Search engines put `_score` beside each hit.
    let last = keys.last.map { $0 == "_score" ? "search score" : $0.hasSuffix(" #") ? $0.dropLast() + "id" : $0 }
    var leafWords = Self.splitWords(last ?? "")
    scale = Self.removeScale(from: &leafWords, of: text)
    let parentWords = parents.dropFirst(parents.starts(with: recordPath) ? recordPath.count : 0).flatMap(
      Self.splitWords)
    words =
      parentWords.filter { !HeaderTokens.containers.contains($0) }.map { $0 == "reviews" ? "review" : $0 } + leafWords
    let significant = Self.replacePhrases(in: words.filter { !HeaderTokens.fillers.contains($0) })
    tokens = Set(significant.compactMap(Self.findToken))
    qualifiers = Set(significant.filter { Self.findToken(of: $0) == nil })
  }

  /// Whether it names a field of one element of a list, as `reviews.0.author` does.
  var isListElement: Bool { parents.contains { Int($0) != nil } }

  func has(_ token: Token) -> Bool { tokens.contains(token) }
  func hasAny(_ others: Set<Token>) -> Bool { !tokens.isDisjoint(with: others) }
  /// Whether it has exactly these tokens and no other word.
  func isExactly(_ expected: Set<Token>) -> Bool { tokens == expected && qualifiers.isEmpty }

  /// `numVotes`, `num_votes`, `NUM VOTES` and `numvotes` all give num and votes.
  static func splitWords(_ text: String) -> [String] {
    var spaced = ""
    var previous: Character = " "
    for character in text {
      let isDigit = character.isASCII && character.isNumber
      if character.isUppercase && previous.isLowercase || isDigit != (previous.isASCII && previous.isNumber) {
        spaced += " "
      }
      spaced += character == "#" ? " num " : character.isLetter || character.isNumber ? String(character) : " "
      previous = character
    }
    return spaced.lowercased().split(separator: " ").flatMap { word in
      HeaderTokens.tokensByWord[String(word)] == nil ? splitCompound(word) ?? [String(word)] : [String(word)]
    }
  }

  private static func splitCompound(_ word: Substring) -> [String]? {
    if HeaderTokens.compoundParts.contains(String(word)) { return [String(word)] }
    guard word.count <= 40 else { return nil }
    for middle in word.indices.dropFirst().reversed() where HeaderTokens.compoundParts.contains(String(word[..<middle]))
    {
      if let rest = splitCompound(word[middle...]) { return [String(word[..<middle])] + rest }
    }
    return nil
  }

  /// A small number is a level or a position. A year only qualifies the header.
  private static func findToken(of word: String) -> Token? {
    HeaderTokens.tokensByWord[word] ?? (Int(word).map { $0 <= 10 } == true ? .number : nil)
  }

  private static func replacePhrases(in words: [String]) -> [String] {
    words.reduce(into: []) { result, word in
      guard let previous = result.last, let replacement = HeaderTokens.phrases["\(previous) \(word)"] else {
        return result.append(word)
      }
      result = result.dropLast() + replacement.split(separator: " ").map(String.init)
    }
  }

  private static func removeScale(from words: inout [String], of text: Substring) -> Double? {
    let percentWords = ["percent", "percentage", "pct"]
    if text.contains("%") || words.contains(where: percentWords.contains) {
      words.removeAll(where: percentWords.contains)
      return 100
    }
    let others = words.filter { !["rating", "star", "stars"].contains($0) }
    if words.contains("rating"), others.count == 1, let scale = ["5": 5.0, "five": 5, "10": 10, "100": 100][others[0]] {
      words = ["rating"]
      return scale
    }
    let stated = words.dropLast(["stars", "points"].contains(words.last) ? 1 : 0)
    guard let top = stated.last.flatMap({ Double(plain: $0) }), top > 1, let before = stated.dropLast().last else {
      return nil
    }
    let connectors = ["of", "von", "sur", "de", "su", "van", "max"]
    let isRange = ["0", "1"].contains(before == "to" ? stated.dropLast(2).last : before)
    let isAfterSlash =
      Int(before) == nil && text.split(separator: "/").dropFirst().last?.trimmed.first?.isNumber == true
    let isUsual = top <= 10 || Notation.usualScales.contains(top)
    guard
      isUsual && (isRange || isAfterSlash || connectors.contains(before))
        || stated.dropLast().suffix(2) == ["out", "of"]
    else { return nil }
    words = stated.dropLast().reversed().drop(while: (connectors + ["0", "1", "to", "out", "scale"]).contains)
      .reversed()
    return top
  }
}

extension Header {
  /// Whether it could be the value's header, before any cell is looked at.
  var mayBeValue: Bool {
    guard !isListElement else { return false }
    let exact = [Aliases.valueAmongProducts, .doubtfulValue].contains { $0.findExactRank(of: self) != nil }
    return exact || !hasAny(Aliases.notValue) && hasAny([.rating, .star, .score, .ratings])
  }

  var mayBeCount: Bool {
    !isListElement
      && (Aliases.count.findExactRank(of: self) != nil
        || !hasAny(Aliases.notCount) && Aliases.qualifiedCount.findQualifiedRank(of: self) != nil)
  }

  /// Whether it is about a person: a name, an id or a contact.
  var isPersonal: Bool { hasAny([.user, .reviewer, .author, .nickname, .email, .first, .surname]) }
}

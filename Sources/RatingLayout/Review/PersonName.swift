/// A person's name, without titles and suffixes. It understands "Given Family", "Family, Given", "FAMILY Given",
/// "given.family" and "GivenFamily".
package struct PersonName {
  // The lists are model-written.
  private static let titles: Set<String> = [
    "mr", "mrs", "ms", "miss", "mx", "dr", "prof", "professor", "rev", "sir", "dame", "herr", "frau", "med", "dipl",
    "ing",
    "mme", "mlle", "sra", "srta", "dra", "dott", "sig", "dhr", "mevr",
  ]
  private static let suffixes: Set<String> = [
    "jr", "sr", "ii", "iii", "iv", "md", "phd", "dds", "dmd", "dvm", "rn", "esq", "mba", "cpa", "msc", "bsc", "jd",
  ]
  private static let particles: Set<String> = [
    "van", "von", "de", "der", "den", "del", "della", "di", "da", "la", "le", "ten", "ter",
  ]

  /// What follows one of these is a place or a company.
  private static let separators: Set<Substring> = ["-", "–", "—", "|", "from", "at", "aus"]
  /// Russian and Ukrainian names are often written surname first.
  private static let surnameEndings = ["ов", "ова", "ев", "ева", "ёв", "ёва", "ский", "ская", "цкий", "цкая", "енко"]

  package let given: String?
  package let family: String?

  package init(_ text: String) {
    let spaced = text.prefix { $0 != "(" }.split(whereSeparator: \.isWhitespace)
    let name = (spaced.prefix(1) + spaced.dropFirst().prefix { !Self.separators.contains($0) }).joined(separator: " ")
    let (beforeComma, afterComma) = name.halves(around: ",") ?? (name, "")
    let (words, hadTitle) = Self.splitWords(beforeComma)
    let isCapitalized = { (word: String) in word.contains(where: \.isCased) && word == word.uppercased() }
    let capitals = words.prefix(while: isCapitalized)
    if let first = Self.splitWords(afterComma).words.first,
      words.dropLast().allSatisfy({ Self.particles.contains($0.lowercased()) })
    {
      // In "Ana Pérez, Madrid", what follows the comma is a town or a job, and not part of the name.
      (given, family) = (first, words.last)
    } else if let first = words.first, Self.isEastAsian(first) {
      // These names start with the surname, often with no space after it.
      (given, family) = words.count > 1 ? (words.last, first) : (String(first.dropFirst()), String(first.prefix(1)))
      isUnspaced = words.count == 1
    } else if capitals.count < words.count, capitals.contains(where: { $0.count > 2 && !$0.contains(".") }) {
      (given, family) = (words[capitals.count], capitals.last)
    } else if words.count > 1, words[0].count > 4, Self.surnameEndings.contains(where: words[0].lowercased().hasSuffix)
    {
      (given, family) = (words[1], words[0])
    } else {
      // A title before a single word makes that the surname.
      (given, family) = words.count > 1 ? (words.first, words.last) : hadTitle ? (nil, words.first) : (words.first, nil)
    }
  }

  private var isUnspaced = false

  /// The given name and an initial, as in "Sarah M.".
  package var shortened: String {
    if let family, Self.isEastAsian(family) { return isUnspaced ? "＊" + (given ?? "").suffix(1) : given ?? "" }
    return [given, family.map { $0.prefix(1).uppercased() + "." }].compactMap { $0 }.joined(separator: " ")
  }

  private static func splitWords(_ text: String) -> (words: [String], hadTitle: Bool) {
    let spaced = text.split(whereSeparator: \.isWhitespace)
    let all = (spaced.count == 1 ? splitHandle(spaced[0].drop { $0 == "@" }) : spaced)
      .filter { $0.first?.isLetter == true }.map(String.init)
    let fold = { (word: String) in word.filter(\.isLetter).lowercased() }
    // "Sr." is a title before a name, and a suffix after one.
    let titleCount = all.dropLast().prefix { titles.contains(fold($0)) || ["sr", "and", "und"].contains(fold($0)) }
      .count
    return (all.dropFirst(titleCount).filter { !suffixes.contains(fold($0)) }, titleCount > 0)
  }

  /// A capital after at least 3 letters starts a surname, so "McKay" and "DeShawn" stay whole.
  private static func splitHandle(_ handle: Substring) -> [Substring] {
    let parts = handle.split(whereSeparator: "._".contains)
    guard parts.count == 1,
      let start = handle.indices.dropFirst(3).first(where: {
        handle[$0].isUppercase && handle[handle.index(before: $0)].isLowercase
      })
    else { return parts }
    return [handle[..<start], handle[start...]]
  }

  private static func isEastAsian(_ word: String) -> Bool {
    word.unicodeScalars.first.map { $0.properties.isIdeographic || (0xAC00...0xD7AF).contains($0.value) } ?? false
  }
}

extension Review {
  var shownAuthor: String? {
    author.visibleText.flatMap { authorStyle == .short ? Optional(PersonName($0).shortened).visibleText : $0 }
  }
}

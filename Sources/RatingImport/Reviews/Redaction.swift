import RatingLayout

/// Removes personal contact data from text, in linear time.
enum Redaction {
  private typealias Scalars = [Unicode.Scalar]

  /// Returns `text` with `mark` in place of each e-mail address and, if `includingPhones`, each phone number.
  static func removeContacts(from text: String, includingPhones: Bool = true, mark: String = "…") -> String {
    var scalars = Array(text.unicodeScalars)
    scalars = replace(findAddresses(in: scalars), in: scalars, with: mark)
    if includingPhones { scalars = replace(findPhoneNumbers(in: scalars), in: scalars, with: mark) }
    return String(String.UnicodeScalarView(scalars)).trimmed
  }

  /// Returns `message` with an ellipsis in place of each quoted cell that has a letter. Among reviews, a cell in the
  /// wrong column may be a name or a text that is not public.
  static func removeQuotedCells(from message: String) -> String {
    let parts = message.split(separator: "\"", omittingEmptySubsequences: false)
    guard parts.count > 2 else { return message }
    // The cell may itself hold quotes.
    let cell = parts.dropFirst().dropLast().joined(separator: "\"")
    return
      "\(parts[0])\"\(cell.contains(where: \.isLetter) ? "…" : removeContacts(from: cell))\"\(parts[parts.count - 1])"
  }

  private static func replace(_ ranges: [Range<Int>], in scalars: Scalars, with mark: String) -> Scalars {
    var result: Scalars = []
    var end = 0
    for range in ranges {
      result += scalars[end..<range.lowerBound] + mark.unicodeScalars
      end = range.upperBound
    }
    return result + scalars[end...]
  }

  /// An address has a local part, an @ and a domain with a dot. Brackets around it belong to it.
  private static func findAddresses(in text: Scalars) -> [Range<Int>] {
    let isLetterOrDigit = { (scalar: Unicode.Scalar) in scalar.properties.isCased || ("0"..."9").contains(scalar) }
    var ranges: [Range<Int>] = []
    for sign in text.indices where text[sign] == "@" || text[sign] == "＠" {
      // Neither scan passes another @, so each scalar is visited at most twice.
      var start = sign
      while start > ranges.last?.upperBound ?? 0,
        isLetterOrDigit(text[start - 1]) || "._%+-'".unicodeScalars.contains(text[start - 1])
      { start -= 1 }
      var end = sign + 1
      while end < text.count, isLetterOrDigit(text[end]) || text[end] == "." || text[end] == "-" { end += 1 }
      while end > sign + 1, !isLetterOrDigit(text[end - 1]) { end -= 1 }
      let labels = text[sign + 1..<end].split(separator: ".")
      guard start < sign, labels.count > 1, let suffix = labels.last, suffix.count > 1,
        suffix.first?.properties.isCased == true
      else { continue }
      let isBracketed =
        start > ranges.last?.upperBound ?? 0 && end < text.count
        && ["<>", "()", "[]"].contains("\(text[start - 1])\(text[end])")
      ranges.append(isBracketed ? start - 1..<end + 1 : start..<end)
    }
    return ranges
  }

  /// A phone number is a run of digits, with up to 2 separators between them.
  private static func findPhoneNumbers(in text: Scalars) -> [Range<Int>] {
    let isDigit = { (index: Int) in index < text.count && text[index].properties.numericType == .decimal }
    let isSeparator = { (index: Int) in
      index < text.count && " .-–/()\u{A0}\u{202F}".unicodeScalars.contains(text[index])
    }
    var ranges: [Range<Int>] = []
    var start = 0
    while start < text.count {
      guard isDigit(start) else {
        start += 1
        continue
      }
      var groups = [0]
      var end = start
      while true {
        while isDigit(end) {
          groups[groups.count - 1] += 1
          end += 1
        }
        // A point before a space ends a sentence.
        let gap =
          isSeparator(end) && isDigit(end + 1)
          ? 1 : isSeparator(end) && text[end] != "." && isSeparator(end + 1) && isDigit(end + 2) ? 2 : 0
        guard gap > 0 else { break }
        groups.append(0)
        end += gap
      }
      let hasPrefix = start > 0 && (text[start - 1] == "+" || text[start - 1] == "(" && text[start..<end].contains(")"))
      if isPhoneNumber(text[start..<end], groups: groups, hasPrefix: hasPrefix) {
        ranges.append(start - (hasPrefix ? 1 : 0)..<end)
      }
      start = end
    }
    return ranges
  }

  /// - Parameters:
  ///   - run: The digits with their separators.
  ///   - groups: The number of digits between the separators.
  ///   - hasPrefix: Whether a plus sign or the bracket of an area code precedes the run.
  private static func isPhoneNumber(_ run: ArraySlice<Unicode.Scalar>, groups: [Int], hasPrefix: Bool) -> Bool {
    let digitCount = groups.reduce(0, +)
    if hasPrefix || groups == [3, 4] { return digitCount >= 7 }
    let startsWithYear =
      groups[0] == 4 && (run.starts(with: "19".unicodeScalars) || run.starts(with: "20".unicodeScalars))
    let isDate =
      groups.count >= 3 && groups[1] <= 2 && (startsWithYear && groups[2] <= 2 || groups[0] <= 2 && groups[2] == 4)
    let isThousands =
      groups[0] <= 3 && groups.count > 1 && groups.dropFirst().allSatisfy { $0 == 3 }
      && run.suffix(3).allSatisfy { $0 == "0" }
    let isList = 2 * groups.count { $0 == 1 } >= groups.count
    return digitCount >= 8 && !isDate && !isThousands && !isList && !(startsWithYear && groups == [4, 4])
  }
}

extension String {
  package var capitalized: String { prefix(1).uppercased() + dropFirst() }

  /// As `utf8.allSatisfy`, in a fraction of the time.
  @inlinable package func allBytes(satisfy condition: (UInt8) -> Bool) -> Bool {
    var text = self
    return text.withUTF8 { $0.allSatisfy(condition) }
  }
}

extension String? {
  /// Trimmed, and nil if that leaves nothing.
  package var visibleText: String? { map(\.trimmed).flatMap { $0.isEmpty ? nil : $0 } }

  /// Whether shaping the text may be slow, because it is long or has characters from beyond the alphabets of Europe and
  /// the Middle East, which can need a search for other fonts.
  package var mayNeedOtherFonts: Bool { map { $0.utf8.count > 100 || $0.utf8.contains { $0 >= 0xE0 } } ?? false }
}

extension UInt8 {
  @inlinable package var isDigit: Bool { self &- 48 < 10 }
  @inlinable package var isLineEnd: Bool { self == 10 || self == 13 }
  @inlinable package var isLowercaseLetter: Bool { self &- 97 < 26 }
  @inlinable package var isLetterOrDigit: Bool { isDigit || (self | 0x20).isLowercaseLetter }
}

extension Int {
  /// With commas between the thousands, for a message.
  package var grouped: String {
    let digits = Array(String(self))
    return digits.indices.map { $0 > 0 && (digits.count - $0) % 3 == 0 ? ",\(digits[$0])" : String(digits[$0]) }
      .joined()
  }
}

/// "1 file", "1,200 files".
package func counted(_ count: Int, _ noun: String) -> String { "\(count.grouped) \(noun)\(count == 1 ? "" : "s")" }

extension StringProtocol {
  /// Without white space at either end.
  package var trimmed: String {
    let isVisibleASCII = { (byte: UInt8?) in byte.map { $0 > 0x20 && $0 < 0x7F } ?? true }
    var text = String(self)
    if text.withUTF8({ isVisibleASCII($0.first) && isVisibleASCII($0.last) }) { return text }
    var scalars = text.unicodeScalars.drop(while: \.properties.isWhitespace)
    while scalars.last?.properties.isWhitespace == true { scalars.removeLast() }
    return String(scalars)
  }

  /// The form in which keys and names are compared: `labelColor`, `label_color` and `Label Color` are the same.
  package var foldedKey: String {
    let isSeparator = { (byte: UInt8) in byte == 0x2D || byte == 0x5F || byte == 0x20 }
    let text = String(self)
    if text.allBytes(satisfy: { $0.isLowercaseLetter }) { return text }
    return String(decoding: text.lowercased().utf8.filter { !isSeparator($0) }, as: UTF8.self)
  }

  /// In quotes for a message: shortened, and with nothing that a terminal would act on.
  package var quoted: String {
    let shown = unicodeScalars.prefix(60).map { $0.properties.generalCategory == .control ? " " : $0 }
    let isShortened = !unicodeScalars.dropFirst(60).isEmpty
    return "\"\(String(String.UnicodeScalarView(shown)))\(isShortened ? "…" : "")\""
  }

  /// The trimmed text on either side of the first `separator`.
  package func halves(around separator: Character) -> (before: String, after: String)? {
    firstIndex(of: separator).map { (self[..<$0].trimmed, self[index(after: $0)...].trimmed) }
  }

  /// The lower-case letters after a file name's last dot.
  package var fileExtension: String {
    let slash = UInt8(ascii: "/")
    let reversedName = utf8.reversed().drop { $0 == slash }.prefix { $0 != slash }
    guard let dot = reversedName.firstIndex(of: UInt8(ascii: ".")) else { return "" }
    return String(decoding: reversedName[..<dot].reversed(), as: UTF8.self).lowercased()
  }
}

extension Sequence<String> {
  /// "a, b or c".
  package func listed(with conjunction: String = "or") -> String {
    let items = Array(self)
    guard items.count > 1, let last = items.last else { return items.first ?? "" }
    return "\(items.dropLast().joined(separator: ", ")) \(conjunction) \(last)"
  }

  /// The item that `word` is probably a misspelling of.
  package func closest(to word: String) -> String? {
    let wanted = Array(word.foldedKey.utf8.prefix(64))
    let scored = map { (item: $0, distance: editDistance(wanted, Array($0.foldedKey.utf8.prefix(64)))) }
    return scored.filter { $0.distance <= Swift.max(1, (wanted.count + 1) / 3) }.min { $0.distance < $1.distance }?.item
  }
}

/// The number of insertions, deletions, substitutions and swaps of neighbours that turn `a` into `b`.
private func editDistance(_ a: [UInt8], _ b: [UInt8]) -> Int {
  var rows = [Array(0...b.count)]
  for i in a.indices {
    var row = [i + 1]
    for j in b.indices {
      var best = min(rows[i][j + 1] + 1, row[j] + 1, rows[i][j] + (a[i] == b[j] ? 0 : 1))
      if i > 0, j > 0, a[i] == b[j - 1], a[i - 1] == b[j] { best = min(best, rows[i - 1][j - 1] + 1) }
      row.append(best)
    }
    rows.append(row)
  }
  return rows[a.count][b.count]
}

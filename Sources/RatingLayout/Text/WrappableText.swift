/// A text as the pieces between which a line may end. Each is measured once, and only when a line reaches it, so that
/// many sizes can be tried on a long text for the cost of what shows.
final class WrappableText {
  struct Piece {
    /// With the space, newline or soft hyphen that follows it.
    let text: Substring
    /// Whether a line that ends here gets a hyphen.
    let takesHyphen: Bool
    /// In ems, without what follows it.
    fileprivate(set) var width = 0.0
  }

  typealias Line = [Piece]

  let text: String
  let font: FontRequest
  /// How far the ink of the pieces so far reaches above and below the baseline, in ems.
  private(set) var (ascent, descent) = (0.0, 0.0)
  private let layouter: Layouter
  private let ends: [String.Index]
  private var pieces: [Piece] = []
  private let spaceWidth: Double
  private let hyphenWidth: Double

  private static let softHyphen: Unicode.Scalar = "\u{AD}"

  init(_ text: String, font: FontRequest, layouter: Layouter) throws {
    (self.text, self.font, self.layouter) = (text, font, layouter)
    let scalars = text.unicodeScalars
    // Unicode allows a break between any two Korean syllables, but readers expect whole words.
    ends = try layouter.resources.ends(of: .line, in: text).filter { end in
      guard end < text.endIndex, case let last = scalars[scalars.index(before: end)], !last.properties.isWhitespace
      else { return true }
      return ![last, scalars[end]].contains { (0xAC00...0xD7AF).contains($0.value) }
    }
    spaceWidth = try layouter.resources.shape(" ", in: font).advance
    hyphenWidth = (try? layouter.resources.shape("-", in: font).advance) ?? 0
  }

  /// Fills up to `limit` lines of `width` ems.
  ///
  /// - Parameter splitsWords: Whether a word that is longer than a line is cut. Otherwise the lines stop before it.
  func lines(width: Double, limit: Int, splitsWords: Bool = false) throws -> (lines: [Line], isWhole: Bool) {
    var (lines, used, isLineOpen): ([Line], Double, Bool) = ([], 0, false)
    func add(_ piece: Piece) -> Bool {
      if !isLineOpen || used + piece.width + (piece.takesHyphen ? hyphenWidth : 0) > width {
        guard lines.count < limit else { return false }
        lines.append([])
        used = 0
      }
      lines[lines.count - 1].append(piece)
      used += piece.width + (piece.text.utf8.last == UInt8(ascii: " ") ? spaceWidth : 0)
      isLineOpen = piece.text.utf8.last != UInt8(ascii: "\n")
      return true
    }
    for index in ends.indices {
      let piece = try piece(at: index)
      guard piece.width > width else {
        if add(piece) { continue } else { return (lines, false) }
      }
      guard splitsWords else { return (lines, false) }
      isLineOpen = false
      var rest = piece.text
      while !rest.isEmpty {
        let start = try longestStart(of: rest, width: width)
        guard add(start) else { return (lines, false) }
        rest = rest[start.text.endIndex...]
        isLineOpen = isLineOpen && rest.isEmpty
      }
    }
    return (lines, true)
  }

  /// A line as it is drawn.
  static func text(of line: Line) -> String {
    guard let first = line.first, let last = line.last else { return "" }
    return visible(first.text.base[first.text.startIndex..<last.text.endIndex]) + (last.takesHyphen ? "-" : "")
  }

  private func piece(at index: Int) throws -> Piece {
    if index == pieces.count {
      let word = Substring(text.unicodeScalars[(index == 0 ? text.startIndex : ends[index - 1])..<ends[index]])
      pieces.append(
        try measured(word, takesHyphen: word.unicodeScalars.last == Self.softHyphen && word.endIndex < text.endIndex))
    }
    return pieces[index]
  }

  /// As much of a long word as fits, found by bisection. It is at least one character.
  private func longestStart(of word: Substring, width: Double) throws -> Piece {
    // No character is narrower than an eighth of an em, apart from invisible ones.
    let cuts = Array(word.indices.dropFirst().prefix(1 + Int(8 * max(0, width)))).filter { !word[$0].isWhitespace }
    var candidates =
      (cuts + (word.distance(from: cuts.last ?? word.startIndex, to: word.endIndex) <= 2 ? [word.endIndex] : []))[...]
    let start = { (cut: String.Index) in
      let isInWord = cut < word.endIndex && word[cut].takesHyphen && word[word.index(before: cut)].takesHyphen
      return try self.measured(word[..<cut], takesHyphen: isInWord)
    }
    var longest = try start(candidates.popFirst() ?? word.endIndex)
    while !candidates.isEmpty {
      let middle = candidates.startIndex + candidates.count / 2
      let piece = try start(candidates[middle])
      let fits = piece.width + (piece.takesHyphen ? hyphenWidth : 0) <= width
      if fits { longest = piece }
      candidates = fits ? candidates[(middle + 1)...] : candidates[..<middle]
    }
    return longest
  }

  private func measured(_ text: Substring, takesHyphen: Bool) throws -> Piece {
    let run = try layouter.resources.shape(Self.visible(text), in: font)
    (ascent, descent) = (max(ascent, -run.ink.minY), max(descent, run.ink.maxY))
    return Piece(text: text, takesHyphen: takesHyphen, width: run.advance)
  }

  private static func visible(_ text: Substring) -> String {
    let text = text.trimmed
    return text.utf8.contains(0xAD) ? String(text.unicodeScalars.filter { $0 != softHyphen }) : text
  }
}

extension Character {
  /// Latin, Greek, Cyrillic, Armenian and Georgian words are hyphenated, and those are the letters that have cases.
  fileprivate var takesHyphen: Bool { isCased }
}

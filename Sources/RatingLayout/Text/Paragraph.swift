/// Text that is broken into lines where its script allows.
final class Paragraph {
  /// Lines that have been shaped, and the text that they show.
  struct Lines {
    var boxes: [TextBox] = []
    var text = ""
    var isRightToLeft = false
    var isShortened = false
  }

  private let isRightToLeft: Bool
  /// Without the quotation marks.
  private let text: String
  private let quotes: (opening: String, closing: String)
  private let language: Language
  private let layouter: Layouter
  private var wrappables: [WrappableText] = []

  /// - Parameters:
  ///   - given: Any run of spaces counts as one, and so does any run of newlines.
  ///   - typeface: What it will be set in.
  ///   - isRightToLeft: The direction in which it runs.
  ///   - isQuoted: Whether it stands between the locale's quotation marks.
  ///   - language: Chooses those marks, and the forms of letters.
  ///   - layouter: Shapes it.
  init(
    _ given: String, typeface: Typeface?, isRightToLeft: Bool, isQuoted: Bool = false, language: Language,
    layouter: Layouter
  ) throws {
    (self.isRightToLeft, self.language, self.layouter) = (isRightToLeft, language, layouter)
    let font = FontRequest(TextStyle(typeface: typeface), language: language)
    text = Self.tidied(layouter.withoutMissingEmoji(given, in: font))
    quotes = isQuoted && !text.isEmpty ? try language.quotationMarks(isRightToLeft: isRightToLeft) : ("", "")
  }

  /// The lines in the first of `styles` that holds the whole text without splitting a word. If none does, they are in
  /// the last, and whatever does not fit gives way to an ellipsis.
  func lines(in styles: [TextStyle], width: Double, limit: Int) throws -> Lines {
    if let line = try styles.first.flatMap({ try shortLine(in: $0, width: width) }) { return line }
    let style = try styles.first { try lineCount(in: $0, width: width, limit: limit) != nil } ?? styles.last
    return try style.map { try lines(in: $0, width: width, limit: limit, isBalanced: true) } ?? Lines()
  }

  /// Nil if it takes more lines than `limit`, or has a word that is longer than one. Nothing is shaped but its words.
  func lineCount(in style: TextStyle, width: Double, limit: Int) throws -> Int? {
    let filled = try wrappable(in: style).lines(width: ems(width, in: style), limit: limit)
    return filled.isWhole ? filled.lines.count : nil
  }

  /// The distance between baselines, in ems: `usual`, or more if the words measured so far would touch.
  func leading(atLeast usual: Double, in style: TextStyle) throws -> Double {
    let words = try wrappable(in: style)
    return max(usual, words.ascent + words.descent + 0.06)
  }

  /// The width of the opening quotation mark, by which the first line may hang into the margin.
  func hang(in style: TextStyle) throws -> Double {
    try layouter.resources.shape(quotes.opening, in: FontRequest(style, language: language)).advance * (style.size ?? 0)
  }

  func lines(in style: TextStyle, width: Double, limit: Int, isBalanced: Bool) throws -> Lines {
    var (room, result) = (ems(width, in: style), Lines())
    // Words that are shaped together can be a little wider than their sum.
    for _ in 0..<4 {
      let whole = try wrappable(in: style)
      let words = try shortened(whole, width: room, limit: limit)
      var lines = try words.lines(width: room, limit: limit, splitsWords: true).lines
      if isBalanced, lines.count > 1 { lines = try balanced(words, width: room, count: lines.count) ?? lines }
      let boxes = try lines.map { try box(WrappableText.text(of: $0), in: style) }
      result = Lines(
        boxes: boxes, text: words.text.replacing("\n", with: " "), isRightToLeft: isRightToLeft,
        isShortened: words !== whole)
      guard let excess = boxes.map({ $0.width - width }).max(), excess > 0 else { break }
      room -= ems(excess, in: style) + 0.1
    }
    return result
  }

  /// The whole text as one line, if it plainly fits. Not measuring its words saves a sixth of the time of an SVG card.
  private func shortLine(in style: TextStyle, width: Double) throws -> Lines? {
    // Letters are about half an em wide.
    guard !text.isEmpty, quotes.opening.isEmpty, Double(text.utf8.count) < 2 * ems(width, in: style),
      text.allBytes(satisfy: { $0 >= 0x20 && $0 < 0x7F }), case let line = try box(text, in: style),
      line.width < 0.95 * width
    else { return nil }
    return Lines(boxes: [line], text: text, isRightToLeft: isRightToLeft)
  }

  private func box(_ line: String, in style: TextStyle) throws -> TextBox {
    let needsMark = isRightToLeft || language.isRightToLeft || !line.allBytes { $0 < 0x80 }
    let marked = needsMark ? .directionMark(isRightToLeft: isRightToLeft) + line : line
    return try TextBox(marked, style: style, language: language, layouter: layouter)
  }

  private func ems(_ width: Double, in style: TextStyle) -> Double { (width - 1) / (style.size ?? 15) }

  private func wrappable(in style: TextStyle) throws -> WrappableText {
    let font = FontRequest(style, language: language)
    if let known = wrappables.first(where: { $0.font == font }) { return known }
    wrappables.append(try WrappableText(quotes.opening + text + quotes.closing, font: font, layouter: layouter))
    return wrappables[wrappables.count - 1]
  }

  /// Narrowing the lines while there are no more of them evens them out, so that no word is left alone at the end.
  private func balanced(_ words: WrappableText, width: Double, count: Int) throws -> [WrappableText.Line]? {
    var (tooNarrow, wideEnough) = (0.0, width)
    var best: [WrappableText.Line]?
    for _ in 0..<8 {
      let middle = (tooNarrow + wideEnough) / 2
      let filled = try words.lines(width: middle, limit: count)
      if filled.isWhole { (best, wideEnough) = (filled.lines, middle) } else { tooNarrow = middle }
    }
    return best
  }

  /// The text itself if it fits. Otherwise as much as does, to the end of a sentence if that keeps most of it.
  private func shortened(_ words: WrappableText, width: Double, limit: Int) throws -> WrappableText {
    let filled = try words.lines(width: width, limit: limit, splitsWords: true)
    guard !filled.isWhole, let last = filled.lines.last?.last?.text else { return words }
    let (all, shownCount) = (words.text, words.text.utf8.distance(from: words.text.startIndex, to: last.endIndex))
    let sentenceEnds = try layouter.resources.ends(of: .sentence, in: all).filter {
      $0 <= last.endIndex && 4 * all.utf8.distance(from: all.startIndex, to: $0) >= 3 * shownCount
    }
    let atSentences = sentenceEnds.reversed().lazy.map { all[..<$0].trimmed + "\u{A0}" }
    // The last line's only word is cut letter by letter, and any other is dropped whole.
    let lastLine = filled.lines[filled.lines.count - 1]
    let wordEnds = lastLine.map(\.text.endIndex).reversed() + lastLine[0].text.indices.reversed().prefix(8)
    let atWords = wordEnds.lazy.map { end in
      String(all[..<end].reversed().drop { $0.isWhitespace || ",;:.-–—、。，،\u{AD}".contains($0) }.reversed())
    }
    var attempt = words
    for start in [AnySequence(atSentences), AnySequence(atWords)].joined() {
      attempt = try WrappableText(start + "…" + quotes.closing, font: words.font, layouter: layouter)
      if try attempt.lines(width: width, limit: limit, splitsWords: true).isWhole { break }
    }
    return attempt
  }

  private static func tidied(_ text: String) -> String {
    var (tidy, gap): (String.UnicodeScalarView, Unicode.Scalar?) = (.init(), nil)
    for scalar in text.unicodeScalars {
      switch scalar {
      case "\n", "\r", "\u{0B}", "\u{0C}", "\u{85}", "\u{2028}", "\u{2029}": gap = "\n"
      case "\0"..." ", "\u{7F}"..."\u{9F}": gap = gap ?? " "
      default:
        if let gap, !tidy.isEmpty { tidy.append(gap) }
        tidy.append(scalar)
        gap = nil
      }
    }
    return String(tidy)
  }
}

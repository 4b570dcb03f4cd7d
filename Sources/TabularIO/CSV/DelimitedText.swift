import RatingBase

/// CSV and its relatives.
struct DelimitedText {
  private let text: TableText
  private let separators: [UInt8]
  /// The length of a first line such as `sep=;`, which is Excel's own way to name the separator.
  private let preambleLength: Int

  init(_ text: TableText, separator: UInt8?) {
    let firstLine = text.start.prefix(16).prefix { !$0.isLineEnd }
    let letters = firstLine.filter { $0 != UInt8(ascii: "\"") }
    let isNamed = letters.count >= 5 && String(decoding: letters.prefix(4), as: UTF8.self).lowercased() == "sep="
    self.text = text
    separators = separator.map { [$0] } ?? (isNamed ? [letters[4]] : Array(",;\t|".utf8))
    preambleLength = isNamed ? firstLine.count : 0
  }

  func table(finder: HeaderFinder) throws -> OpenTable {
    let separator = try separatorChoice(finder: finder).firstLeader ?? separators[0]
    let parser = try RecordParser(separator: separator) { [text, preambleLength] parser, body in
      try parser.parse(text, skippedByteCount: preambleLength, body)
    }
    let rows = try parser.firstRows(50)
    let wholeLines = rows.count { $0.width == 1 && $0[0].text.utf8.contains(separator) }
    guard wholeLines == 0 || wholeLines < rows.count - 1 || rows.count == 1 else { throw RecordParser.quotedLines }
    let grid = try Grid(parser, finder: finder, isUnterminated: text.isUnterminated())
    let options = ReadOptions(separator: separator == UInt8(ascii: ",") ? nil : separator, headerRow: grid.headerRow)
    return OpenTable(source: grid, options: options)
  }

  /// Tries each separator on the start of the file. A wrong one leaves no column of ratings, so a tie needs no question.
  private func separatorChoice(finder: HeaderFinder) throws -> Choice<UInt8> {
    let start = text.start.dropFirst(preambleLength).filter { $0 != 0 }
    return Choice(
      try separators.map { separator in
        let parser = try RecordParser(separator: separator) { parser, body in
          try start.withUnsafeBytes { try parser.parse($0, body) }
        }
        let rows = try parser.firstRows(200)
        let widths = rows.map(\.extent)
        let usual = widths.median
        return Candidate(
          subject: separator, name: String(Unicode.Scalar(separator)),
          evidence: [
            Clue("gives a header of ratings", strength: finder.likelyHeader(in: rows).map { min(widths[$0], 2) } ?? 0),
            Clue("splits the lines", usual > 1),
            Clue("leaves the quotes in order", strength: -parser.strayQuoteCount),
            Clue("gives the most rows equally many cells", strength: widths.count { $0 == usual }),
            Clue("gives the most cells", strength: usual),
          ])
      })
  }
}

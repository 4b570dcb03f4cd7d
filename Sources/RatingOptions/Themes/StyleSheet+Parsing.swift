import RatingLayout

extension StyleSheet {
  package init(_ source: String, fileName: String) throws {
    self.fileName = fileName
    var scanner = StatementScanner(source)
    var openBlocks: [(classes: [String], line: Int)] = []
    while let (text, line, end) = try scanner.next(place: place) {
      if end == "{" {
        // Whatever is in an @media block, or in any block within a block, is for another device.
        let isPassedOver = text.hasPrefix("@") || !openBlocks.isEmpty
        openBlocks.append((isPassedOver ? [] : text.split(separator: ",").map(\.trimmed.foldedKey), line))
        continue
      }
      if !text.isEmpty, !text.hasPrefix("@import") { try store(text, line: line, classes: openBlocks.last?.classes) }
      if end == "}", openBlocks.popLast() == nil {
        throw RatingsmithError("found a } without a matching {", place: place(scanner.line))
      }
    }
    if let unclosed = openBlocks.last { throw RatingsmithError("a { is never closed", place: place(unclosed.line)) }
  }

  /// - Parameter classes: Those of the enclosing block, or nil outside any.
  private mutating func store(_ statement: String, line: Int, classes: [String]?) throws {
    guard let (name, text) = statement.halves(around: ":"), classes != nil || name.hasPrefix("@") else {
      throw RatingsmithError(
        "\(statement.quoted) is not a rule or a variable", hint: "Write Class { property: value; } or @name: value;",
        place: place(line))
    }
    let isQuoted = text.count > 1 && text.first == text.last && (text.first == "\"" || text.first == "'")
    let value = Value(text: isQuoted ? String(text.dropFirst().dropLast()) : text, line: line)
    guard let classes else {
      variables[String(name.dropFirst())] = value
      return
    }
    // Only Fiori's classes are kept, which also bounds what a long selector list can cost.
    for className in Set(classes.prefix(256)) where className.hasPrefix("fdlfui") {
      rules[className, default: [:]][name.foldedKey] = value
    }
  }
}

/// Cuts a sheet at each `{`, `}` and `;`, dropping comments.
private struct StatementScanner {
  private var rest: ArraySlice<UInt8>
  private(set) var line = 1

  init(_ source: String) {
    rest = Array(source.utf8)[...]
  }

  /// The next trimmed text, the line that it starts on, and what ended it.
  mutating func next(place: (Int) -> String) throws -> (text: String, line: Int, end: Unicode.Scalar)? {
    var text: [UInt8] = []
    var startLine = line
    while !rest.isEmpty {
      if rest.starts(with: "/*".utf8) {
        let commentLine = line
        rest.removeFirst(2)
        while !rest.isEmpty, !rest.starts(with: "*/".utf8) { _ = take() }
        guard !rest.isEmpty else { throw RatingsmithError("a comment is never closed", place: place(commentLine)) }
        rest.removeFirst(2)
      } else if text.isEmpty, rest.starts(with: "//".utf8) {
        rest = rest.drop { $0 != 10 && $0 != 13 }
      } else {
        let byte = take()
        if "{};".utf8.contains(byte) {
          return (String(decoding: text, as: UTF8.self).trimmed, startLine, Unicode.Scalar(byte))
        }
        if text.isEmpty { startLine = line }
        if !text.isEmpty || byte > 0x20 { text.append(byte) }
      }
    }
    return text.isEmpty ? nil : (String(decoding: text, as: UTF8.self).trimmed, startLine, ";")
  }

  private mutating func take() -> UInt8 {
    let byte = rest.removeFirst()
    if byte == 10 || byte == 13 && rest.first != 10 { line += 1 }
    return byte
  }
}

import RatingLayout
import RatingOptions
import RatingSystem
import TabularIO

/// An option's text with `{column}` placeholders. `{{` and `}}` are plain braces. Computed placeholders
/// such as `{=value}` pass through, for layout to fill.
package struct Template: Equatable, Sendable {
  private enum Piece {
    case text(String)
    case column(Int)
    case rowNumber
  }

  private let pieces: [Piece]
  let columns: [Column]
  /// As an option gives it.
  let text: String
  /// The index of the column, if the template is that and nothing else.
  let columnIndex: Int?

  /// The key that puts every row in one group, and that group's name.
  static let total = Template(pieces: [.text("total")], columns: [], text: "total")

  static let empty = Template(pieces: [], columns: [], text: "")

  init(_ column: Column) {
    self.init(pieces: [.column(column.index)], columns: [column], text: column.placeholder)
  }

  init(_ text: String, in table: Columns) throws {
    var columns: [Column] = []
    let pieces: [Piece] = try Self.parts(of: text).map { part in
      guard part.isColumn else { return .text(part.text) }
      let column = try table.column(named: part.text)
      if part.text.foldedKey == "row", column?.name.parents.isEmpty != true { return .rowNumber }
      guard let column else { throw table.noSuchColumn(part.text) { "{\($0)}" } }
      columns.append(column)
      return .column(column.index)
    }
    self.init(pieces: pieces, columns: columns, text: pieces.count == 1 ? columns.first?.placeholder ?? text : text)
  }

  private init(pieces: [Piece], columns: [Column], text: String) {
    (self.pieces, self.columns, self.text) = (pieces, columns, text)
    columnIndex = pieces.count == 1 ? columns.first?.index : nil
  }

  /// The column, if the template is that and nothing else.
  var column: Column? { columnIndex == nil ? nil : columns[0] }
  /// How the summary and errors name it.
  package var name: String { column.map { "column \($0.header.quoted)" } ?? text.quoted }
  /// The header of its first column.
  var header: Header { columns.first?.name ?? Header("") }

  package static func == (template: Template, other: Template) -> Bool { template.text == other.text }

  package static func columnNames(in text: String) throws -> [String] {
    try parts(of: text).filter(\.isColumn).map(\.text)
  }

  /// Text that has no placeholders, with its doubled braces made single.
  package static func literal(_ text: String) throws -> String { try parts(of: text).map(\.text).joined() }

  /// In `Staff:{staff}/10`, the column that follows the first colon.
  var columnAfterName: Int? {
    let rest = pieces.drop { if case .text(let text) = $0 { !text.contains(":") } else { true } }
    for case .column(let column) in rest { return column }
    return nil
  }

  /// The text with each placeholder replaced by what `cell` gives for its name. It is empty if all of those are.
  package static func filled(_ text: String, cell: (String) throws -> String) throws -> String {
    let parts = try parts(of: text).map { (text: try $0.isColumn ? cell($0.text) : $0.text, isColumn: $0.isColumn) }
    let cells = parts.filter(\.isColumn)
    return !cells.isEmpty && cells.allSatisfy(\.text.isEmpty) ? "" : parts.map(\.text).joined()
  }

  /// Returns `cell` percent-encoded if `setting` is a QR code's URL that starts with literal text, and otherwise as it is.
  package static func encode(_ cell: String, for setting: Setting) -> String {
    guard setting.has(key: "qr"), WebOrigin.startsURL(setting.value.trimmed) else { return cell }
    return percentEncoded(cell, keeping: "-._~@")
  }

  var isRowNumber: Bool { pieces.count == 1 && hasRowNumber }
  var hasRowNumber: Bool { pieces.contains { if case .rowNumber = $0 { true } else { false } } }

  var hasLiteralSlash: Bool { pieces.contains { if case .text(let text) = $0 { text.contains("/") } else { false } } }

  /// The text for a row, split at each literal slash. A slash in a cell becomes a backslash, which no file name keeps.
  func splitText(in row: some Cells) -> [String] {
    text(in: row) { String(String.UnicodeScalarView($0.unicodeScalars.map { $0 == "/" ? "\\" : $0 })) }.unicodeScalars
      .split(separator: "/", omittingEmptySubsequences: false).map(String.init)
  }

  /// The text for a row, which is empty if all its cells are.
  func cell(in row: some Cells) -> Cell { columnIndex.map { row[$0] } ?? Cell(text(in: row) { $0 }) }

  /// The same, with each cell rewritten first. The template's own text is left alone.
  func text(in row: some Cells, rewriting rewrite: (String) throws -> String) rethrows -> String {
    var (text, hasContent) = ("", columns.isEmpty)
    for piece in pieces {
      switch piece {
      case .text(let literal): text += literal
      case .rowNumber: (text, hasContent) = (text + String(row.number), true)
      case .column(let column):
        (text, hasContent) = (text + (try rewrite(row[column].text)), hasContent || !row[column].text.isEmpty)
      }
    }
    return hasContent ? text.trimmed : ""
  }

  /// The text for a row's value. With a template such as `{points}/{max}`, no points mean no rating.
  func valueCell(in row: some Cells) -> Cell {
    guard columnIndex == nil, let first = columns.first, WrittenScore.isUnrated(row[first.index].text) else {
      return cell(in: row)
    }
    return Cell()
  }

  /// The text as bytes, which for a single column needs no copy.
  @inline(__always)
  func withBytes<Result>(in record: Record, _ body: (UnsafeRawBufferPointer, Cell.Kind) throws -> Result) rethrows
    -> Result
  {
    if let columnIndex { return try record.withBytes(of: columnIndex, body) }
    var text = cell(in: record).text
    return try text.withUTF8 { try body(UnsafeRawBufferPointer($0), .text) }
  }

  private static func parts(of text: String) throws -> [(text: String, isColumn: Bool)] {
    var parts: [(text: String, isColumn: Bool)] = []
    var rest = text.unicodeScalars[...]
    while let first = rest.first {
      if rest.starts(with: "{{=".unicodeScalars) {
        // Layout removes this escape.
        parts.append(("{{=", false))
        rest = rest.dropFirst(3)
      } else if rest.starts(with: "{=".unicodeScalars) {
        let end = rest.firstIndex(of: "}").map(rest.index(after:)) ?? rest.endIndex
        parts.append((String(rest[..<end]), false))
        rest = rest[end...]
      } else if rest.starts(with: "{{".unicodeScalars) || rest.starts(with: "}}".unicodeScalars) {
        parts.append((String(first), false))
        rest = rest.dropFirst(2)
      } else if first == "{" {
        guard let end = rest.firstIndex(of: "}") else {
          throw RatingsmithError(
            "\(text.quoted) has a { that is never closed", hint: "Write {column}, or {{ for a brace.")
        }
        parts.append((String(rest[..<end].dropFirst()).trimmed, true))
        rest = rest[end...].dropFirst()
      } else {
        let end = rest.dropFirst().firstIndex { $0 == "{" || $0 == "}" } ?? rest.endIndex
        parts.append((String(rest[..<end]), false))
        rest = rest[end...]
      }
    }
    return parts
  }
}

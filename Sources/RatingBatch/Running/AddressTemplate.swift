import RatingImport
import RatingLayout
import RatingOptions
import Ratingsmith

/// A link or a base URL with `{column}` placeholders. Each placeholder is a template of its own in the table's query,
/// so that its cell can be encoded apart from the text around it.
struct AddressTemplate: Sendable {
  private let use: WebAddress.Use
  /// The text before each placeholder, and after the last.
  private var literals = [""]
  /// Where the placeholders are among an entry's texts.
  private let positions: Range<Int>

  init(_ text: String?, as use: WebAddress.Use, addingTo query: inout TableQuery) throws {
    let text = text?.trimmed ?? ""
    let names = try locating(option: use.rawValue) { try Template.columnNames(in: text) }
    self.use = use
    positions = query.templates.count..<query.templates.count + names.count
    query.templates += names.map { Setting(use.rawValue, "{\($0)}") }

    var rest = text.unicodeScalars[...]
    while let next = rest.popFirst() {
      if next == "{", rest.first != "{" {
        rest = rest.drop { $0 != "}" }.dropFirst()
        literals.append("")
      } else {
        literals[literals.count - 1].unicodeScalars.append(next)
        // Doubled braces stay doubled, since they are a mailing service's own tag, as in {{ email }}.
        if next == "{", let second = rest.popFirst() { literals[literals.count - 1].unicodeScalars.append(second) }
      }
    }
    // A scheme that no cell could put right is refused before anything is written.
    _ = try WebAddress(literals.joined(separator: "http"), as: use)
  }

  /// Nil if there is no address, or if all its cells are empty.
  func address(for entry: RatingTable.Entry) throws -> WebAddress? {
    let cells = entry.texts[positions]
    guard cells.isEmpty || cells.contains(where: { !$0.isEmpty }) else { return nil }
    if literals == ["", ""] { return try WebAddress(cells.first, as: use)?.encoded }
    let filled = zip(cells, literals.dropFirst()).map { percentEncoded($0, keeping: "-._~@") + $1 }
    return try WebAddress(literals[0] + filled.joined(), as: use)
  }
}

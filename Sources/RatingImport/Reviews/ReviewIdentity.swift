import RatingLayout
import TabularIO

/// Identifies a review across exports, whose row numbers differ. It is published in the manifest, so it holds only
/// hashes. The hashes are a stored format: changing one orphans the cards of earlier releases.
package struct ReviewIdentity: Hashable, Sendable, CustomStringConvertible {
  enum Key: Hashable {
    case pair(id: UInt64, content: UInt64)
    case content(UInt64)
    case id(UInt64)
  }

  /// The hash of the review's id, if it has one.
  package let id: UInt64?
  /// The hash of its product, author and text.
  package let content: UInt64?

  /// Only the initials and the length of the author are hashed, so that a dictionary of surnames cannot recover it.
  init(of row: some Cells, columns: ReviewColumns) {
    let getCell = { (role: Assignment?) in role?.template.cell(in: row).text ?? "" }
    let author = getCell(columns.author)
    let initials = String(author.split(whereSeparator: \.isWhitespace).compactMap(\.first))
    id = Self.hash(id: getCell(columns.id))
    content = Self.hash([
      getCell(columns.product).lowercased(), initials, String(author.utf8.count), getCell(columns.text),
    ])
  }

  /// The keys by which a review is looked up, the most specific first. The content comes before the id, because some
  /// exports number their reviews afresh, or for each product.
  var keys: [Key] {
    let pair = id.flatMap { id in content.map { Key.pair(id: id, content: $0) } }
    return [pair, content.map(Key.content), id.map(Key.id)].compactMap { $0 }
  }

  /// The identity of a review of which only the id is known.
  package init(id: String) {
    self.id = Self.hash(id: id)
    content = nil
  }

  /// The identity of a card that 0.3.0 listed, from the quotation in its alt text. Nil if `alt` has no quotation.
  package init?(quotedIn alt: String) {
    let scalars = alt.unicodeScalars
    guard let start = scalars.firstIndex(where: { !$0.isASCII && Self.isQuotationMark($0) }) else { return nil }
    id = nil
    content = Self.hashQuotation(String(scalars[start...]))
  }

  /// Parses `description`.
  package init?(_ text: String) {
    let hashes = text.split(separator: ".", omittingEmptySubsequences: false).map { UInt64($0, radix: 36) }
    guard hashes.count == 2 else { return nil }
    id = hashes[0]
    content = hashes[1]
  }

  package var description: String {
    [id, content].map { $0.map { String($0, radix: 36) } ?? "" }.joined(separator: ".")
  }

  /// Hashes the first letters of `text`, up to a quotation mark. They survive wrapping, quoting and shortening.
  static func hashQuotation(_ text: String) -> UInt64 {
    let letters = text.unicodeScalars.drop { !$0.properties.isAlphabetic }.prefix { !isQuotationMark($0) }.lazy
      .filter(\.properties.isAlphabetic)
    return hash([String(String.UnicodeScalarView(letters.prefix(60)))])
  }

  private static func isQuotationMark(_ scalar: Unicode.Scalar) -> Bool {
    scalar.properties.isQuotationMark && scalar != "'" && scalar != "’"
  }

  /// An e-mail address identifies a person, not a review.
  private static func hash(id: String) -> UInt64? {
    KeyNumbers.blankKeys.contains(id) || id.contains("@") ? nil : hash([id])
  }

  private static func hash(_ fields: [String]) -> UInt64 {
    fields.reduce(into: ContentHash()) { $0.combine($1) }.value
  }
}

import RatingLayout
import RatingOptions
import TabularIO

/// Turns a cell into the text of an option, so that a shop can post the image unedited.
struct CellFormatter: Sendable {
  /// The options whose text people read.
  private static let drawnOptions: Set<String> = [
    "label", "title", "subtitle", "text", "author", "date", "alt", "aspect", "entry", "slot", "slots", "columns",
    Role.title.option,
  ]
  /// The options whose cells are the product's, in which a long number is no phone number.
  private static let productOptions: Set<String> = ["subtitle", "date", Role.title.option]
  private static let verifiedCells = makeSet("verified verifiedpurchase verifiedbuyer buyer confirmedbuyer")

  private let decodesMarkup: Bool
  private let isOneReview: Bool
  private let author: Template?
  private let dateOrder: WrittenDate.Order?

  init(schema: TableSchema, query: TableQuery) {
    decodesMarkup = query.options.markup != .keep
    isOneReview = schema.rows == .reviews && schema.groupKey == nil
    author = schema[.author] ?? schema.reviewColumns.author?.template
    dateOrder = schema.notation.dateOrder
  }

  /// Returns the text that `option` gets for `cell`, which is one of `row`.
  func format(_ cell: String, for option: String, in row: Row) throws -> String {
    if option == "verified" {
      return String(StatusColumn.parseBoolean(cell) ?? Self.verifiedCells.contains(cell.foldedKey))
    }
    guard Self.drawnOptions.contains(option) else { return cell }
    // U+FFFC stands for an attachment that the export lacks.
    var text = try decodesMarkup ? CellMarkup.decoded(cell) : cell
    if text.utf8.contains(0xEF) { text = text.replacing("\u{FFFC}", with: "").trimmed }
    guard isOneReview else { return text }
    switch option {
    case "date": return formatDate(text)
    case "author": return AuthorCell.clean(text)
    default:
      let isProducts = Self.productOptions.contains(option)
      text = Redaction.removeContacts(from: Self.selectOriginal(in: text), includingPhones: !isProducts)
      return isProducts
        ? text : Self.shortenName(author.map { AuthorCell.clean($0.cell(in: row).text) } ?? "", in: text)
    }
  }

  /// Returns a date in ISO form. Text that is no date, such as "a week ago", is drawn as it is.
  private func formatDate(_ text: String) -> String {
    guard !StatusColumn.isBlank(text), !text.allSatisfy({ !$0.isLetter && (!$0.isNumber || $0 == "0") }) else {
      return ""
    }
    // A spreadsheet counts the days since 30 December 1899. The range is that of the years 1982 to 2064.
    let serial = Double(plain: text).flatMap {
      (30_000..<60_000).contains($0) ? Day(unixTime: (Int($0) - 25_569) * 86_400) : nil
    }
    guard let day = WrittenDate(text)?.day(in: dateOrder) ?? serial else { return text }
    return "\(String(10_000 + day.year).dropFirst())-\(day.month)-\(day.day)"
  }

  /// Google exports a review with its machine translation, in either order.
  private static func selectOriginal(in text: String) -> String {
    guard let translation = text.firstRange(of: "(Translated by Google)") else { return text }
    if let original = text[translation.upperBound...].firstRange(of: "(Original)") {
      return text[original.upperBound...].trimmed
    }
    let before = text[..<translation.lowerBound].trimmed
    return before.isEmpty ? text[translation.upperBound...].trimmed : before
  }

  /// Shortens each occurrence of the full `name`, in any letter case and with the surname first or last.
  private static func shortenName(_ name: String, in text: String) -> String {
    let parsed = PersonName(name)
    guard let given = parsed.given?.lowercased(), let family = parsed.family?.lowercased(), family.count > 1,
      name.utf8.count <= 200
    else { return text }
    let spellings = Set([
      name.lowercased(), "\(given) \(family)", "\(family), \(given)", "\(family) \(given)", family + given,
    ])
    .map(Array.init).sorted { $0.count > $1.count }
    let characters = Array(text)
    let lowercased = characters.map { $0.isWhitespace ? " " : $0.lowercased().first ?? $0 }
    var result = ""
    var index = 0
    while index < characters.count {
      let match = spellings.first { spelling in
        let end = index + spelling.count
        return lowercased[index...].starts(with: spelling) && (index == 0 || !characters[index - 1].isCased)
          && (end == characters.count || !characters[end].isCased)
      }
      result += match == nil ? String(characters[index]) : parsed.shortened
      index += match?.count ?? 1
      // The initial's point also ends a sentence.
      if match != nil, index < characters.count, characters[index] == ".", result.last == "." { index += 1 }
    }
    return result
  }
}

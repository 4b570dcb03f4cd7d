import RatingLayout
import RatingOptions
import TabularIO

/// What a spreadsheet leaves in place of data.
enum SpreadsheetDamage {
  static let uncalculated = RatingsmithError(
    "the formula was never calculated", hint: "Open the workbook in a spreadsheet program, and save it again.")

  /// Stops at ids that have lost their last digits, and so could be other products'.
  struct IDCheck {
    private let column: Template
    /// Saved again as a workbook or with a number format, such ids are written out with zeros. This holds the ids for as
    /// long as all of them look like that.
    private var zeroedIDs: Set<String>? = []
    private var count = 0

    init(_ column: Template) { self.column = column }

    mutating func add(in record: Record) throws {
      let hasPlus = column.withBytes(in: record) { bytes, _ in bytes.count < 20 && bytes.contains(UInt8(ascii: "+")) }
      guard hasPlus || zeroedIDs != nil, case let text = column.cell(in: record).text, !text.isEmpty else { return }
      let isZeroed =
        text.utf8.count >= 12 && text.allBytes(satisfy: \.isDigit) && text.dropFirst(6).allSatisfy { $0 == "0" }
      if isZeroed { zeroedIDs?.insert(text) } else { zeroedIDs = nil }
      count += 1
      // Such as 4.00638E+12.
      guard let (digits, power) = text.halves(around: "+"), digits.lowercased().hasSuffix("e"), let power = Int(power),
        power >= 10, WrittenNumber(text) != nil, digits.utf8.count(where: \.isDigit) <= power
      else { return }
      throw destroyed(text, place: "row \(record.number), \(column.name)")
    }

    /// - Parameter hasRepeats: Whether some id came again without being added again.
    func finish(hasRepeats: Bool = false) throws {
      guard let zeroedIDs, let first = zeroedIDs.min(), hasRepeats || zeroedIDs.count < count else { return }
      throw destroyed(first, place: column.name)
    }
  }

  /// The problem of a record that has an error or an uncalculated formula in one of these columns.
  static func problem(in record: Record, columns: [Column], naming: Set<Int>) -> RatingsmithError? {
    for column in columns {
      let (cell, place) = (record[column.index], Template(column).name)
      if cell.kind == .uncalculated { return uncalculated.located(at: place) }
      // #N/A is how a look-up says that there is no rating.
      if cell.kind == .error, naming.contains(column.index) || cell.text != "#N/A" {
        return RatingsmithError("\(cell.text.quoted) is a formula's error", hint: "Mend the formula.", place: place)
      }
    }
    return nil
  }

  private static func destroyed(_ text: String, place: String) -> RatingsmithError {
    RatingsmithError(
      "a spreadsheet has destroyed these ids: \(text.quoted) has lost its last digits",
      hint:
        "Export the table again with that column as text, or choose another with \(option: "name") or \(option: "group-by").",
      place: place)
  }
}

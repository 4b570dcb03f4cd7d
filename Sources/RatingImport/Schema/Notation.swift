import RatingLayout
import RatingOptions
import TabularIO

/// How a table writes its values, counts, levels and dates: what a single cell leaves open, and the schema has settled.
struct Notation: Sendable {
  enum Zero: String, CaseIterable {
    case rated, unrated
    /// A rating, unless its count is 0 too.
    case counted
  }

  enum LevelUnit: String, CaseIterable {
    case count, percent
  }

  static let usualScales: [Double] = [5, 10, 20, 50, 100, 1_000]

  let value: Template?
  /// The scale of the values that name none: a number, or a column. Nil for the rating's own.
  let outOf: Template?
  /// The unusual scales that a value may name.
  let unusualScales: Set<Double>
  let isInWords: Bool
  let zero: Zero
  /// The mark of the value and the count. Nil if no cell needs one.
  let decimalMark: DecimalMark?
  let dateOrder: WrittenDate.Order?
  let levelUnit: LevelUnit
  /// The largest magnitude of a value, which tells whether 1,500 could be a whole number.
  let largestValue: Double
  /// `outOf` as a number, unless it is the rating's own maximum.
  let bareScale: Double?

  /// Gives each row's scale.
  var scaleColumn: Template? { outOf?.columns.isEmpty == false ? outOf : nil }

  /// A template such as `{points}/{max}` was written in order to give each value its scale.
  func allows(scale: Double) -> Bool {
    value?.column == nil || Self.usualScales.contains(scale) || unusualScales.contains(scale) || scale == largestValue
      || scale == bareScale
  }

  /// Nil for unrated.
  func score(in row: some Cells) throws -> Score? {
    guard let value else { return nil }
    let cell = value.valueCell(in: row)
    if WrittenScore.isUnrated(cell.text) { return nil }
    let rowScale = try scale(in: row)
    return try locating(value.name) {
      guard
        let written = WrittenScore(cell.text)
          ?? (isInWords ? WrittenScore(wrappedIn: cell.text, isExpected: true) : nil)
      else {
        throw OptionValue.notAScore(cell.text)
      }
      let isAmbiguous = written.isAmbiguous(upTo: largestValue)
      var score = written.score(decimalMark: cell.kind == .number ? .point : isAmbiguous ? decimalMark : nil)
      if let named = score.scale, !allows(scale: named) {
        throw RatingsmithError(
          "\(cell.text.quoted) is out of \(named.plain), unlike the rest of the column",
          hint: "Write it on their scale, or add \(option: "allow-scales", named.plain).")
      }
      score.scale = score.scale ?? rowScale ?? bareScale
      return score.value == 0 && zero == .unrated ? nil : score
    }
  }

  private func scale(in row: some Cells) throws -> Double? {
    guard let scaleColumn, case let text = scaleColumn.cell(in: row).text, !WrittenScore.isUnrated(text) else {
      return nil
    }
    return try locating(scaleColumn.name) { try OptionValue.number(text) }
  }

  /// Nil if there is none.
  func count(of cell: Cell) throws -> Int? {
    guard let written = WrittenCount(cell.text), cell.kind != .number || written[.point] != nil else {
      if WrittenScore.isUnrated(cell.text) { return nil }
      throw OptionValue.notACount(cell.text)
    }
    return written.count(decimalMark: cell.kind == .number ? .point : decimalMark)
  }

  /// Nil if all of the row's cells are empty. Otherwise an empty one counts no reviews.
  func distribution(over levels: LevelSet, in row: Row) throws -> Distribution? {
    let isOfShares = levelUnit == .percent
    let counts = try (0...levels.top).map { level -> Int? in
      guard let column = levels.columns[level], case let cell = row[column.index], !WrittenScore.isUnrated(cell.text)
      else {
        return nil
      }
      return try locating(Template(column).name) {
        // A count is whole, so 1,500 and 1.500 are both fifteen hundred.
        guard isOfShares else { return try cell.kind == .number ? count(of: cell) : OptionValue.count(cell.text) }
        guard let share = LevelSet.share(in: cell.text) else {
          throw RatingsmithError("\(cell.text.quoted) is not a percentage")
        }
        return Int((share * 10_000).rounded())
      }
    }
    return counts.allSatisfy { $0 == nil }
      ? nil : Distribution(countsFromZero: counts.map { $0 ?? 0 }, isOfShares: isOfShares)
  }
}

import RatingLayout
import RatingOptions
import RatingSystem
import TabularIO

/// One `where`, such as `state=published|ok` or `reviews>=10`.
struct Condition: Equatable, Sendable {
  enum Comparison: String, CaseIterable {
    // Each comes before any that it starts with.
    case notEqual = "!="
    case lacks = "!~"
    case contains = "~"
    case atLeast = ">="
    case atMost = "<="
    case same = "=="
    case equal = "="
    case above = ">"
    case below = "<"

    var isOrdering: Bool { [.atLeast, .atMost, .above, .below].contains(self) }
  }

  let text: String
  let column: String
  let comparison: Comparison
  /// Any of them may match. An ordering has one.
  let operands: [String]

  init(_ text: String) throws {
    let form = "Write it like state=published|ok, state!=spam, reviews>=10 or body~coffee."
    // A column in braces may hold any sign.
    let nameEnd = text.hasPrefix("{") ? text.firstIndex(of: "}") ?? text.startIndex : text.startIndex
    let found = text[nameEnd...].indices.lazy.compactMap { index in
      Comparison.allCases.first { text[index...].hasPrefix($0.rawValue) }.map { (index, $0) }
    }.first
    guard let (index, comparison) = found, index > text.startIndex else {
      throw RatingsmithError("\(text.quoted) is not a condition", hint: form)
    }
    let name = text[..<index].trimmed
    self.text = text
    self.comparison = comparison
    column = name.hasPrefix("{") && name.hasSuffix("}") ? name.dropFirst().dropLast().trimmed : name
    let written = text[index...].dropFirst(comparison.rawValue.count)
      .split(separator: "|", omittingEmptySubsequences: false).map(\.trimmed)
    operands = comparison.isOrdering ? written.map { Self.resolveRelativeDate($0)?.iso8601 ?? $0 } : written
    guard !isOrdering || operands.count == 1 && (Self.isDate(operands[0]) || WrittenNumber(operands[0]) != nil) else {
      throw RatingsmithError(
        "\(text.quoted) does not compare with a number or a date",
        hint: "Write it like reviews>=10, date>=2026-01-31 or date>=-30d.")
    }
  }

  var isEquality: Bool { comparison == .equal || comparison == .same }
  var comparesDates: Bool { isOrdering && Self.isDate(operands[0]) }
  private var isOrdering: Bool { comparison.isOrdering }

  /// Returns the day that `-30d`, `-2w`, `-6m` or `-1y` stands for, counted from today in UTC.
  private static func resolveRelativeDate(_ text: String) -> Day? {
    let now = SystemClock.unixTime
    guard text.hasPrefix("-"), let count = UInt16(text.dropFirst().dropLast()).map(Int.init),
      let today = Day(unixTime: now)
    else { return nil }
    switch text.last {
    case "d", "w": return Day(unixTime: now - count * (text.last == "w" ? 7 : 1) * 86_400)
    case "m", "y":
      let month = 12 * today.year + today.month - 1 - count * (text.last == "y" ? 12 : 1)
      return (1...today.day).reversed().lazy.compactMap { Day(year: month / 12, month: month % 12 + 1, day: $0) }.first
    default: return nil
    }
  }

  /// - Parameters:
  ///   - cell: Matches in any letter case. An empty one is neither above nor below anything.
  ///   - dateOrder: For a date such as 03/04/2026.
  ///   - numbers: Gives the numbers that a cell could be, which are two for one like 1,500.
  func holds(for cell: Cell, dateOrder: WrittenDate.Order? = nil, numbers: (Cell) -> [Double]) throws -> Bool {
    if comparison == .contains || comparison == .lacks {
      let text = TextDecoding.caseFolded(cell.text)
      return operands.contains { text.contains(TextDecoding.caseFolded($0)) } == (comparison == .contains)
    }
    guard isOrdering else {
      let isEqual = operands.contains { operand in
        TextDecoding.caseFolded(operand) == TextDecoding.caseFolded(cell.text)
          // 5 is 5.0, but 007 is not 7, and long ids are not numbers at all.
          || operand.count < 10 && !Self.isPadded(operand) && !Self.isPadded(cell.text)
            && (try? OptionValue.number(operand)).map { numbers(cell) == [$0] } == true
      }
      return isEqual == (comparison != .notEqual)
    }
    if WrittenScore.isUnrated(cell.text) { return false }
    // Four digits are a year beside a date, and a number beside anything else.
    if Self.isDate(operands[0])
      || Self.isDate(cell.text) && operands[0].count == 4 && operands[0].allBytes(satisfy: \.isDigit)
    {
      return try compareDate(in: cell, order: dateOrder)
    }
    let bound = try OptionValue.number(operands[0])
    let outcomes = Set(numbers(cell).map { isInOrder($0, bound) })
    guard let outcome = outcomes.first else { throw unreadable(cell, as: "a number") }
    guard outcomes.count == 1 else {
      throw RatingsmithError(
        "\(cell.text.quoted) could have a decimal mark or a thousands separator",
        hint: "Say which with \(option: "decimal-mark")."
      )
    }
    return outcome
  }

  /// Dates are compared to the precision of the operand.
  private func compareDate(in cell: Cell, order: WrittenDate.Order?) throws -> Bool {
    let days = (order.map { [$0] } ?? WrittenDate.Order.allCases).compactMap { WrittenDate(cell.text)?.day(in: $0) }
    let readings = Self.isDate(cell.text) ? [cell.text] : days.map(\.iso8601)
    let outcomes = Set(readings.map { isInOrder(String($0.prefix(operands[0].count)), operands[0]) })
    guard let outcome = outcomes.first else { throw unreadable(cell, as: "a date like 2026-01-31") }
    guard outcomes.count == 1 else {
      throw RatingsmithError(
        "\(cell.text.quoted) could start with the day or with the month",
        hint: "Say which with \(option: "date-order").",
        option: "where")
    }
    return outcome
  }

  private func isInOrder<Value: Comparable>(_ value: Value, _ bound: Value) -> Bool {
    value == bound
      ? comparison == .atLeast || comparison == .atMost
      : (value > bound) == (comparison == .atLeast || comparison == .above)
  }

  private func unreadable(_ cell: Cell, as form: String) -> RatingsmithError {
    RatingsmithError("\(cell.text.quoted) is not \(form), so it cannot be compared", option: "where")
  }

  private static func isPadded(_ text: String) -> Bool {
    text.hasPrefix("0") && text.utf8.dropFirst().first?.isDigit == true
  }

  private static func isDate(_ text: String) -> Bool {
    text.utf8.count >= 7 && zip(text.utf8, "0000-00".utf8).allSatisfy { $1.isDigit ? $0.isDigit : $0 == $1 }
  }
}

/// Keeps the rows that meet every `where`.
final class RowFilter {
  private let tests: [(condition: Condition, column: Column, cache: CellCache<Result<Bool, RatingsmithError>>)]
  private let numbers: (Column, Cell) -> [Double]
  private let findDateOrder: (Column) -> WrittenDate.Order?

  init(_ conditions: [Condition], schema: TableSchema, query: TableQuery) throws {
    findDateOrder = { schema.findDateOrder(of: $0, query: query) }
    tests = try locating(option: "where") {
      try conditions.map { ($0, try schema.columns.requiredColumn(named: $0.column), CellCache()) }
    }
    numbers = { column, cell in
      let mark = cell.kind == .number ? .point : query.options.decimalMark
      if column.name.mayBeCount, column.index != schema.notation.value?.columnIndex, let count = WrittenCount(cell.text)
      {
        return [Double(count.count(decimalMark: mark))]
      }
      let isValue = column.index == schema.notation.value?.columnIndex || column.name.mayBeValue
      guard
        let score = WrittenScore(cell.text)
          ?? (isValue ? WrittenScore(wrappedIn: cell.text, isExpected: schema.notation.isInWords) : nil)
      else {
        return []
      }
      let (decimal, grouped) = (score.number.asDecimal, score.number.asGrouped)
      if decimal == grouped || isValue && !score.isAmbiguous(upTo: query.largestValue) { return [decimal] }
      return mark == nil ? [decimal, grouped] : [score.score(decimalMark: mark).value]
    }
  }

  var columns: Set<Int> { Set(tests.map(\.column.index)) }

  func keeps(_ record: Record) throws -> Bool {
    for (condition, column, cache) in tests {
      let outcome = record.withBytes(of: column.index) { bytes, kind in
        cache.meaning(of: bytes, kind: kind) { cell in
          Result(inputError: {
            try locating(Template(column).name) {
              try condition.holds(for: cell, dateOrder: findDateOrder(column)) { numbers(column, $0) }
            }
          })
        }
      }
      guard try outcome.get() else { return false }
    }
    return true
  }
}

import RatingLayout
import RatingOptions
import RatingSystem
import TabularIO

/// One `sort`, such as `value desc`.
struct Ordering: Equatable, Sendable {
  let text: String
  let subject: String
  let isDescending: Bool

  init(_ text: String) throws {
    let last = text.split(separator: " ").dropFirst().last?.lowercased()
    let name = last == "asc" || last == "desc" ? text.dropLast(last?.count ?? 0).trimmed : text
    guard !name.isEmpty else { throw RatingsmithError("expected \"COLUMN [asc|desc]\", got \(text.quoted)") }
    (self.text, subject, isDescending) = (text, name, last == "desc")
  }

  /// False for the finished value or count. `{value}` is a column of that name.
  var isByColumn: Bool { !["value", "count"].contains(subject.lowercased()) }

  /// Nil unless it is by a column that the file has. Of several files, only one needs that.
  func column(in columns: Columns, query: TableQuery) throws -> Column? {
    guard isByColumn else { return nil }
    if query.isOneOfSeveral { return try? columns.requiredColumn(named: subject) }
    return try locating(option: "sort") { try columns.requiredColumn(named: subject) }
  }
}

/// `having`, `sort`, `limit-per-product` and `limit`, which choose among the finished ratings.
extension RatingTable {
  /// What an entry is sorted by. Numbers and dates come before text.
  private enum SortKey: Comparable {
    case number(Double)
    case text(String)
  }

  /// An entry that cannot be read is never left out, so that its error is still reported.
  mutating func select() throws {
    let options = query.options
    guard !options.requirements.isEmpty || !options.orderings.isEmpty || options.limit ?? options.limitPerProduct != nil
    else { return }
    let values = (0..<count).map { try? entry(at: $0).value }
    var kept = try values.indices.filter { index in try values[index].map(meetsRequirements) ?? false }
    let failed = values.indices.filter { values[$0] == nil }
    if case let leftOutCount = count - kept.count - failed.count, leftOutCount > 0 {
      let requirements = options.requirements.map(\.text.quoted).listed(with: "and")
      guard !kept.isEmpty else { throw RatingsmithError("no rating has \(requirements)", option: "having") }
      notes.append("left out \(counted(leftOutCount, "rating")) without \(requirements)")
    }
    // Sorting keeps ties in their order, so the least important ordering goes first.
    for (number, ordering) in options.orderings.enumerated().reversed() {
      let keysByPart = try parts.map { part in
        try part.schema.sortColumns[number].map { try sortKeys(in: $0, of: part) }
      }
      if ordering.isByColumn, keysByPart.allSatisfy({ $0 == nil }) {
        throw parts[0].schema.columns.noSuchColumn(ordering.subject).located(option: "sort")
      }
      let keys = kept.map { index in
        guard ordering.isByColumn else { return sortKey(ordering, of: values[index]) }
        return listMembers(at: index).lazy.compactMap { keysByPart[$0.part]?[$0.index] }.first
      }
      let filled = zip(kept, keys).compactMap { index, key in key.map { (index: index, key: $0) } }
      let sorted = filled.sorted { ordering.isDescending ? $0.key > $1.key : $0.key < $1.key }
      kept = sorted.map(\.index) + zip(kept, keys).filter { $1 == nil }.map(\.0)
    }
    if let limit = options.limitPerProduct { kept = try limitEachProduct(kept, to: limit) }
    if let limit = options.limit, kept.count > limit {
      notes.append("kept the first \(limit.grouped) of \(counted(kept.count, "rating"))")
      kept.removeLast(kept.count - limit)
    }
    order = kept + failed
  }

  private mutating func limitEachProduct(_ entries: [Int], to limit: Int) throws -> [Int] {
    guard parts.allSatisfy({ $0.schema.groupKey == nil && $0.schema[.product] != nil }) else {
      throw RatingsmithError(
        "expected single reviews and a product column, got \(isGrouped ? "grouped rows" : "no product column")",
        hint: isGrouped
          ? "Use it with \(option: "kind", "review")."
          : "Name the column with \(option: "product"), or use \(option: "limit").",
        option: "limit-per-product")
    }
    var counts: [String?: Int] = [:]
    let kept = entries.filter { index in
      let key = findProductKey(at: index)
      counts[key, default: 0] += 1
      return counts[key, default: 0] <= limit
    }
    notes.append(
      "kept \(kept.count.grouped) of \(counted(entries.count, "review")), up to \(limit.grouped) for each product")
    return kept
  }

  private func meetsRequirements(_ value: RatedValue) throws -> Bool {
    try query.options.requirements.allSatisfy { condition in
      let number = condition.column.lowercased() == "count" ? value.count.map(Double.init) : value.score?.value
      return try condition.holds(for: Cell(number?.plain ?? "")) { _ in number.map { [$0] } ?? [] }
    }
  }

  /// Values are compared by their share of the scale, since each may have its own.
  private func sortKey(_ ordering: Ordering, of value: RatedValue?) -> SortKey? {
    guard ordering.subject.lowercased() == "value" else { return value?.count.map { .number(Double($0)) } }
    let maximum = Double(query.scale?.maximum ?? 1)
    return value?.score.map { .number($0.scale == nil ? $0.value : $0.value * maximum / ($0.scale ?? maximum)) }
  }

  /// Nil for an empty cell, which goes last either way.
  private func sortKeys(in column: Column, of part: TablePart) throws -> [SortKey?] {
    let cells = (0..<part.count).map { part.getRow(at: $0)[column.index] }
    let dates = cells.map { WrittenDate($0.text) }
    let orders = Set(dates.compactMap { $0?.provenOrder })
    return try zip(cells, dates).map { cell, date in
      if WrittenScore.isUnrated(cell.text) { return nil }
      if let date {
        guard
          let day = date.day(
            in: part.query.options.dateOrder ?? (orders.count == 1 ? orders.first : part.schema.preset?.dateOrder))
        else {
          throw RatingsmithError(
            "\(cell.text.quoted) could start with the day or with the month, and no other row shows which",
            hint: "Say which with \(option: "date-order").", option: "sort", place: Template(column).name)
        }
        return .number(Double(day.number) + date.dayFraction)
      }
      let mark = cell.kind == .number ? .point : part.query.options.decimalMark
      let count = WrittenCount(cell.text).map { Double($0.count(decimalMark: mark)) }
      let number = WrittenScore(cell.text).map { $0.score(decimalMark: mark ?? .point).value }
      return (column.name.mayBeCount ? count ?? number : number ?? count).map(SortKey.number)
        ?? .text(TextDecoding.caseFolded(cell.text))
    }
  }
}

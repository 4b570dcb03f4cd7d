import RatingLayout
import RatingOptions
import TabularIO

/// The types of a table's columns, with the statistics that validation needs.
struct TableProfile {
  let columns: Columns
  var types = ColumnTypes()
  /// By a template's text.
  var numbers: [String: NumberStatistics] = [:]
}

/// Computes the type of each column as the records stream by, in bounded memory.
final class TableProfiler {
  let columns: Columns
  private let columnCount: Int
  /// For each column, the number of its cells of each shape.
  private let shapeCounts: UnsafeMutableBufferPointer<Int>
  /// The columns whose cells are still classified. One that matters only by not being empty leaves at its first cell.
  @exclusivity(unchecked) private var activeColumns: [(index: Int, needsOnlyOneCell: Bool)]
  private let numberProfilers: [NumberProfiler]
  private let dateColumns: [Int]
  private var dateOrders: [Int: Set<WrittenDate.Order>] = [:]

  init(_ columns: Columns, query: TableQuery) throws {
    let options = query.options
    let preset = Preset.find(named: options.preset, for: columns)
    let presetColumns = { (roles: [Role]) in Preset.findColumns(roles.flatMap { preset?.roles[$0] ?? [] }, in: columns)
    }
    let given = try [Role.value, .count, .scale].compactMap {
      try columns.template(options.roles[$0], option: $0.option)
    }
    let levels = try options.levels.map { [try LevelSet($0, in: columns)] } ?? LevelSet.findComplete(in: columns)
    let aliased = columns.all.filter { column in
      options.file.headerRow == 0 || column.name.mayBeValue || column.name.mayBeCount || query.isQuantity(column.name)
        || [Aliases.scale, .doubtfulScale].contains { $0.findExactRank(of: column.name) != nil }
    }
    let templates =
      given + (aliased + presetColumns([.value, .count, .scale]) + levels.flatMap(\.ordered)).map(Template.init)
    numberProfilers = Dictionary(templates.map { ($0.text, $0) }) { first, _ in first }.values.map {
      NumberProfiler($0, query: query)
    }
    let givenDates = try columns.template(options.roles[.date], option: Role.date.option)?.columns ?? []
    let dates =
      givenDates + presetColumns([.date]) + columns.all.filter { Aliases.date.findExactRank(of: $0.name) != nil }
    let compared = options.conditions.filter(\.comparesDates).compactMap { try? columns.column(named: $0.column) }
    dateColumns = Array(Set(((query.kind == .review ? dates : []) + compared).map(\.index)))
    activeColumns = columns.all.map { ($0.index, Self.isIndependentOfType($0.name)) }
    self.columns = columns
    columnCount = columns.all.count
    shapeCounts = .allocate(capacity: columnCount * CellShape.allCases.count)
    shapeCounts.initialize(repeating: 0)
  }

  deinit { shapeCounts.deallocate() }

  /// A malformed record is skipped, because its cells may be in other columns.
  func add(_ record: Record) {
    guard !record.hasProblem else { return }
    var position = activeColumns.count
    while position > 0 {
      position -= 1
      let (column, needsOnlyOneCell) = activeColumns[position]
      let shape = record.withBytes(of: column) { bytes, _ in CellShape(bytes) }
      shapeCounts[shape.rawValue &* columnCount &+ column] &+= 1
      if needsOnlyOneCell, shape != .blank { activeColumns.remove(at: position) }
    }
    numberProfilers.forEachObject { $0.add(record) }
    for column in dateColumns {
      if let order = WrittenDate(record[column].text)?.provenOrder { dateOrders[column, default: []].insert(order) }
    }
  }

  /// Whether a column with `header` has the same role whatever its cells are: an id, a date or a plain status.
  private static func isIndependentOfType(_ header: Header) -> Bool {
    let isIDOrDate = [Aliases.reviewID, .bareID, .product, .date].contains { $0.findExactRank(of: header) != nil }
    return isIDOrDate && header.hasAny([.id, .sku, .handle, .date])
      || header.words.count == 1 && StatusColumn.isStatusHeader(header) && header.tokens.isEmpty
  }

  /// Adds `rows`, and returns the profile.
  func profile(_ rows: [Row]) -> TableProfile {
    let record = Record()
    for row in rows {
      record.row = row
      add(record)
    }
    return finish()
  }

  func finish() -> TableProfile {
    var profile = TableProfile(columns: columns)
    for column in columns.all {
      let count = { [self] (shape: CellShape) in shapeCounts[shape.rawValue * columnCount + column.index] }
      let filledCount = count(.numeric) + count(.boolean) + count(.shortText) + count(.prose)
      guard !Self.isIndependentOfType(column.name) else {
        profile.types.byTemplate[column.placeholder] = ColumnType(
          isEmpty: filledCount == 0, dateOrders: dateOrders[column.index] ?? [])
        continue
      }
      profile.types.byTemplate[column.placeholder] = ColumnType(
        isEmpty: filledCount == 0, isText: 2 * (count(.shortText) + count(.prose)) > filledCount,
        isProse: 2 * count(.prose) > filledCount, isBoolean: 2 * count(.boolean) > filledCount,
        dateOrders: dateOrders[column.index] ?? [])
    }
    for profiler in numberProfilers {
      let statistics = profiler.finish()
      profile.numbers[profiler.template.text] = statistics
      statistics.update(&profile.types.byTemplate[profiler.template.text, default: ColumnType()])
    }
    return profile
  }
}

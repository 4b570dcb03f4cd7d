import RatingLayout
import RatingOptions
import TabularIO

/// Fails a row whose used cells are a spreadsheet's errors, or are nested unlike those of the other rows.
final class CellChecks {
  private let value: Template?
  /// The columns whose cells matter, and those of them that name a row.
  private let usedColumns: [Column]
  private let namingColumns: Set<Int>
  /// The columns that a JSON record fills when its value is nested more or less deeply than the others'.
  private let otherShapes: [Column]
  private var uncalculatedCount = 0
  private var firstUncalculatedLocation: String?

  init(schema: TableSchema, query: TableQuery, filterColumns: Set<Int>) {
    value = schema[.value]
    namingColumns = Set((schema.groupKey ?? schema[.name])?.columns.map(\.index) ?? [])
    // A count that is not drawn cannot make an image wrong.
    let count = query.needsCount || schema.groupKey != nil ? schema[.count] : nil
    let templates = [value, count, schema.notation.scaleColumn].compactMap { $0 } + schema.templates
    let used = Set(
      (templates.flatMap(\.columns) + schema.statuses.map(\.column) + (schema.levels?.ordered ?? [])).map(\.index)
    )
    .union(namingColumns).union(filterColumns)
    usedColumns = schema.columns.all.filter { used.contains($0.index) }
    let header = value?.column?.header
    otherShapes = schema.columns.all.filter { other in
      guard let header, !other.name.hasAny([.count, .votes, .total, .scale, .max, .otherMeasure]) else { return false }
      return other.header.hasPrefix(header + ".") || header.hasPrefix(other.header + ".")
    }
  }

  @inline(__always) func checkFormulas(of record: Record) {
    guard record.hasFaultyCell,
      let problem = SpreadsheetDamage.problem(in: record, columns: usedColumns, naming: namingColumns)
    else { return }
    record.problem = problem
    guard usedColumns.contains(where: { record[$0.index].kind == .uncalculated }) else { return }
    uncalculatedCount += 1
    firstUncalculatedLocation = firstUncalculatedLocation ?? problem.place
  }

  @inline(__always) func checkShape(of record: Record) {
    guard !otherShapes.isEmpty, !record.hasProblem, let value,
      value.withBytes(in: record, { bytes, _ in bytes.isEmpty }),
      let other = otherShapes.first(where: { WrittenScore(record[$0.index].text) != nil })
    else { return }
    record.problem = RatingsmithError(
      "the record has its value in \(other.header.quoted) instead", hint: "Give it the shape of the others.",
      place: value.name
    )
  }

  /// Throws if most rows have a formula without a result, so that the cause is reported once.
  func checkFormulasAreCalculated(rowCount: Int) throws {
    guard 2 * uncalculatedCount > rowCount else { return }
    throw RatingsmithError(
      "the formulas were never calculated", hint: SpreadsheetDamage.uncalculated.hint, place: firstUncalculatedLocation)
  }
}

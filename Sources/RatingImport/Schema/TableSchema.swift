import RatingLayout
import RatingOptions

typealias Role = TableSchema.Role
typealias RowType = TableSchema.RowType
typealias SchemaSource = TableSchema.Source

/// The column or template that has a role.
struct Assignment: Equatable, Sendable {
  let template: Template
  let source: SchemaSource
  /// Other columns that match equally well. They stop the run if the role is needed.
  var ties: [Template] = []
  /// Other columns that match less well.
  var alternatives: [Template] = []
  /// What stands in for an empty cell: the table's own title, for a product that its catalogue lacks.
  var fallback: Template?
}

/// How a table is read. It is a function of the options, the headers and the column types.
public struct TableSchema: Sendable {
  /// What decided the row type.
  enum Evidence: Sendable {
    /// An option or a preset.
    case stated
    case reviews, aggregates, neither
  }

  let columns: Columns
  let types: ColumnTypes
  let preset: Preset?
  let roles: [Role: Assignment]
  let reviewColumns: ReviewColumns
  let rows: RowType
  let evidence: Evidence
  /// What the rows are grouped by. Nil if each stands for itself.
  let groupKey: Template?
  let statuses: [StatusColumn]
  /// The columns without a role, which validation watches.
  let unusedColumns: [Column]
  /// Whether a row may be a review that is not public.
  let mayHaveNonPublicRows: Bool
  let levels: LevelSet?
  let notation: Notation
  /// Those of `where` and of the preset.
  let conditions: [Condition]
  /// One for each of the query's templates.
  let templates: [Template]
  /// One for each of the query's orderings. Nil for the value, the count and a column that only another file has.
  let sortColumns: [Column?]

  subscript(role: Role) -> Template? { roles[role]?.template }

  /// The status columns that an empty `status` has turned off.
  var ignoredStatuses: [Column] {
    unusedColumns.filter {
      mayHaveNonPublicRows && StatusColumn.isStatusHeader($0.name) && !StatusColumn.isLabelledText($0, type: types[$0])
    }
  }

  /// The columns whose cells are kept for each entry.
  var keptColumns: Set<Int> {
    let perRow =
      groupKey == nil
      ? [self[.value], self[.count], self[.product], notation.scaleColumn] + reviewColumns.templates
      : [groupKey, reviewColumns.product?.template]
    let kept =
      ((perRow + [self[.name], roles[.title]?.fallback]).compactMap { $0 } + templates).flatMap(\.columns)
      + sortColumns.compactMap { $0 }
    return Set((kept + (groupKey == nil ? levels?.ordered ?? [] : [])).map(\.index))
  }

  /// The order of day and month in `column`: as given, as its cells prove, or as the preset has it.
  func findDateOrder(of column: Column, query: TableQuery) -> WrittenDate.Order? {
    let orders = types[column].dateOrders
    return query.options.dateOrder ?? (orders.count > 1 ? nil : orders.first ?? preset?.dateOrder)
  }

  /// Whether both schemas read a table alike.
  func isEquivalent(to other: TableSchema, query: TableQuery) -> Bool {
    roles == other.roles && reviewColumns == other.reviewColumns && evidence == other.evidence
      && unusedColumns.map(\.index) == other.unusedColumns.map(\.index)
      && listOptions(for: query) == other.listOptions(for: query)
      && columns.all.allSatisfy { conditions.isEmpty || types[$0].dateOrders == other.types[$0].dateOrders }
  }

  /// The options that state this schema. With them, no alias decides a role that is drawn.
  func listOptions(for query: TableQuery) -> [Setting] {
    let text = { (role: Role) in self[role]?.text ?? "" }
    let scales = notation.unusualScales.sorted().map(\.plain).joined(separator: ",")
    var options: [(key: String, value: String?)] = [("value", text(.value))]
    if query.scale != nil {
      options += [
        self[.count] == nil ? ("no-count", "true") : ("count", text(.count)), ("rows", rows.rawValue),
        groupKey.map { $0 == .total ? ("total", "true") : ("group-by", $0.text) } ?? ("no-group-by", "true"),
      ]
      options +=
        statuses.map { ("status", $0.column.placeholder) } + query.options.publicValues.map { ("public", $0.text) }
      options += [
        ("review-id", rows == .reviews ? text(.reviewID) : nil), ("extra-rows", self[.extraRowsID]?.text),
        ("out-of", notation.outOf?.text), ("allow-scales", scales.isEmpty ? nil : scales),
        ("zero", notation.zero.rawValue),
        ("levels", levels?.text ?? (query.wantsDistribution ? "" : nil)),
        ("level-unit", levels.map { _ in notation.levelUnit.rawValue }),
      ]
    }
    // An empty `status` is never listed, because it would also ignore a status column that a later export adds.
    options += (query.options.ignoredColumns + ignoredStatuses.map(\.optionName)).map { ("ignore-column", $0) }
    options += [
      ("in-words", notation.isInWords ? "true" : nil), ("decimal-mark", notation.decimalMark?.rawValue),
      ("date-order", notation.dateOrder?.rawValue), ("name", self[.name]?.text ?? "{row}"),
    ]
    options += zip(query.templates, templates).filter { query.parts[$0.0.key] != nil }.map { ($0.key, $1.text) }
    return (options + [("preset", preset?.name ?? "none")]).compactMap { key, value in value.map { Setting(key, $0) } }
  }
}

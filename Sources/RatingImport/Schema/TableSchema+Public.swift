extension TableSchema {
  /// One column of a table, and how it is used.
  public struct ColumnInfo: Equatable, Sendable {
    /// The header, as the table has it.
    public let header: String
    /// What the column is used for. It is empty for a column that is ignored, or only filtered or sorted by.
    public let roles: Set<Role>
    /// What gave the column its roles, or made it a status. Nil if it has neither.
    public let source: Source?
    /// Whether the column says if a review is public.
    public let isStatus: Bool
  }

  /// The columns of the table, in its order.
  public var columnInfos: [ColumnInfo] {
    columns.all.map { column in
      let assigned = Role.allCases.filter { self[$0]?.columns.contains { $0.index == column.index } == true }
      let status = statuses.first { $0.column.index == column.index }
      return ColumnInfo(
        header: column.header, roles: Set(assigned),
        source: assigned.first.flatMap { roles[$0]?.source } ?? status?.source,
        isStatus: status != nil)
    }
  }

  /// What one row is.
  public var rowType: RowType { rows }

  /// The name of the preset that matched the headers or that an option names, such as `judgeme`.
  public var presetName: String? { preset?.name }

  /// The headers of the columns by which rows are grouped. It is empty for a total, and nil if rows are not grouped.
  public var groupHeaders: [String]? { groupKey?.columns.map(\.header) }

  /// Returns the header of the first column that has `role`.
  public func header(for role: Role) -> String? { self[role]?.columns.first?.header }
}

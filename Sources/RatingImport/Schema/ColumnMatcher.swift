import RatingLayout
import RatingOptions

/// Finds the column for a role: by an option, else by the preset, else by the aliases and the types.
struct ColumnMatcher {
  let columns: Columns
  let types: ColumnTypes
  let options: ImportOptions
  let preset: Preset?
  /// The columns that an alias may match.
  let available: [Column]

  init(columns: Columns, types: ColumnTypes, query: TableQuery) throws {
    self.columns = columns
    self.types = types
    options = query.options
    preset = Preset.find(named: options.preset, for: columns)
    let ignored = try locating(option: "ignore-column") { try query.options.ignoredColumns.map(columns.requiredColumn) }
    let claimed = Preset.findColumns(preset.map { $0.ignored + $0.roles.values.joined() } ?? [], in: columns)
    let inner = query.kind == .review ? [] : Self.findInnerReview(in: columns)
    let excluded = Set((ignored + claimed + inner).map(\.index))
    available = columns.all.filter { !excluded.contains($0.index) && !$0.name.isListElement }
  }

  /// The columns of a review inside a JSON record that has its own rating.
  private static func findInnerReview(in columns: Columns) -> [Column] {
    let isInner = { (column: Column) in column.name.parents.contains { Header($0).hasAny([.review, .reviews]) } }
    let values = columns.all.filter(\.name.mayBeValue)
    guard columns.nesting.isHierarchical, values.contains(where: isInner), !values.allSatisfy(isInner) else {
      return []
    }
    return columns.all.filter { isInner($0) && !$0.name.mayBeCount }
  }

  /// Returns the option's template for `role`, or else the result of `detect`. An empty option gives nil.
  func resolve(_ role: Role, detect: () throws -> Assignment?) throws -> Assignment? {
    guard let text = options.roles[role] else { return try detect() }
    return try columns.template(text, option: role.option).map { Assignment(template: $0, source: .option) }
  }

  /// Returns the preset's column for `role`.
  func matchPreset(_ role: Role) -> Assignment? {
    let found = Preset.findColumns(preset?.roles[role] ?? [], in: columns)
    let filled = found.filter { !types[$0].isEmpty }.map(Template.init)
    return (filled.first ?? (role == .value ? found.first.map(Template.init) : nil)).map {
      Assignment(template: $0, source: .preset, alternatives: Array(filled.dropFirst()))
    }
  }

  /// Returns the non-empty column whose header is exactly an alias of the best rank.
  func match(_ aliases: Aliases, where fits: (ColumnType) -> Bool = { _ in true }) -> Assignment? {
    match { column in types[column].isEmpty || !fits(types[column]) ? nil : aliases.findExactRank(of: column.name) }
  }

  /// Returns the column with the lowest rank. A hidden column loses to a visible one, and among equals a header loses to
  /// one that has only some of its words.
  ///
  /// - Parameter rank: Returns nil for a column that does not match.
  func match(rank: (Column) -> Int?) -> Assignment? {
    let ranked = available.compactMap { column in
      rank(column).map { (column: column, key: [column.isHidden ? 1 : 0, $0]) }
    }
    .sorted {
      $0.key == $1.key ? $0.column.placeholder < $1.column.placeholder : $0.key.lexicographicallyPrecedes($1.key)
    }
    let best = ranked.prefix { $0.key == ranked[0].key }.prefix(100).map(\.column)
    let leaders = best.filter { column in !best.contains { Set($0.name.words).isStrictSubset(of: column.name.words) } }
    guard let first = leaders.first else { return nil }
    let others = ranked.map(\.column).filter { column in
      !column.isHidden && !leaders.contains { $0.index == column.index }
    }
    return Assignment(
      template: Template(first), source: .alias, ties: leaders.dropFirst().map(Template.init),
      alternatives: others.map(Template.init))
  }
}

extension Assignment {
  /// Returns the assignment, or throws an ambiguity error if other columns tie with it.
  func requireUnique(as role: Role) throws -> Assignment {
    guard !ties.isEmpty else { return self }
    throw RatingsmithError(role: role, couldBeIn: [template] + ties)
  }
}

extension RatingsmithError {
  /// An ambiguity error that suggests each of `templates` for `role`.
  init(role: Role, couldBeIn templates: [Template]) {
    let names =
      templates.prefix(6).map { ($0.column?.header ?? $0.text).quoted } + (templates.count > 6 ? ["others"] : [])
    self.init(
      ambiguity: "the \(role.rawValue) could be in \(names.listed())",
      suggestions: templates.map { Suggestion(role, $0) })
  }
}

extension Suggestion {
  /// Suggests `template` for `role`, with a sample cell.
  init(_ role: Role, _ template: Template) {
    self.init([role.option: template.text], detail: template.column.map(Self.describeSample) ?? "")
  }

  static func describeSample(of column: Column) -> String {
    column.sample.isEmpty ? "" : "such as \(column.sample.quoted)"
  }
}

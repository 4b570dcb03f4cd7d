import RatingLayout
import RatingOptions

extension TableSchema {
  /// For the summary of a run: where each part of a rating comes from, and what was assumed.
  func makeNotes(for query: TableQuery, profile: TableProfile) -> [Hint] {
    let value = self[.value]
    let parts = zip(query.templates, templates).filter {
      query.parts[$0.key] != nil && $0.key != Role.title.option && !$1.columns.isEmpty
    }
    let countUse: Hint = query.drawsCount ? "" : " (drawn with \(option: "show-count"))"
    let isValueFiltered =
      value?.column != nil
      && conditions.contains { (try? columns.column(named: $0.column))?.index == value?.columnIndex }
    let zeroCount = value.flatMap { profile.numbers[$0.text]?.scores.zeroCount } ?? 0
    let notes: [Hint?] = [
      preset.map { "preset \($0.name)" },
      parts.isEmpty ? nil : Hint(parts.map { "\($0.key) from \($1.name)" }.joined(separator: ", ")),
      value == nil && query.templates.contains { $0.key == "entry" }
        ? nil : "value from \(value?.name ?? "the mean")\(describeAlternatives(to: .value))",
      groupKey != nil
        ? nil : self[.count].map { "count from \($0.name)\(describeAlternatives(to: .count))\(countUse)" },
      levels.map {
        "distribution\(notation.levelUnit == .percent ? " in percent" : self[.count] == nil ? " and count" : "") from \($0.name)"
      },
      query.wantsDistribution && groupKey == nil && levels == nil && !query.hasRowOptions
        ? "no bars, since no columns count each level (name them with \(option: "levels"))" : nil,
      notation.scaleColumn.map { "scale from \($0.name)" } ?? notation.outOf.map { "out of \($0.text)" },
      groupKey == .total ? nil : "name from \(self[.name]?.name ?? "the row number")",
      isValueFiltered && groupKey != nil
        ? "a \(option: "where") on the value changes the averages (to choose products by their average, use \(option: "having", "value>=4"))"
        : nil,
      rows == .reviews && groupKey == nil && query.options.grouping == nil && query.kind != .review
        ? "each row looks like one review (average them with \(option: "total") or \(option: "group-by"))" : nil,
      zeroCount > 0 && query.options.zero == nil && notation.zero == .unrated
        ? "took \(counted(zeroCount, "zero")) for unrated (change that with \(option: "zero", "rated"))" : nil,
      ignoredStatuses.isEmpty
        ? nil
        : "warning: \(option: "status", "") ignores \(ignoredStatuses.map { Template($0).name }.listed(with: "and")), so non-public reviews are included",
    ]
    return notes.compactMap { $0 }
  }

  private func describeAlternatives(to role: Role) -> Hint {
    guard let others = roles[role]?.alternatives.compactMap(\.column?.header.quoted), !others.isEmpty else { return "" }
    let names = (others.prefix(6) + (others.count > 6 ? ["others"] : [])).listed(with: "and")
    return " (\(names) would also fit; choose with \(option: role.option))"
  }
}

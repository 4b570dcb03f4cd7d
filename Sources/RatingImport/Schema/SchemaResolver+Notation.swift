import RatingLayout
import RatingOptions

/// How the cells are written, which follows from the column types.
extension SchemaResolver {
  /// The scale of bare values: that of a scale column, or else of the value's header.
  func resolveScale(of value: Template?) throws -> Assignment? {
    try matcher.resolve(.scale) {
      guard let value, query.scale != nil, !query.isMaximumGiven else { return nil }
      let column =
        matcher.matchPreset(.scale) ?? matcher.match(.scale) { $0.rating != nil }
        ?? matcher.match { $0.name.words == ["out", "of"] && types[$0].rating != nil ? 0 : nil }
      guard column == nil, let scale = value.header.scale else { return try column?.requireUnique(as: .scale) }
      try locating(value.name) { try Limits.check(scale, in: 1...Double(Limits.magnitude), option: "max") }
      return Assignment(template: try Template(scale.plain, in: columns), source: .alias)
    }
  }

  func resolveNotation(roles: [Role: Assignment], levels: LevelSet?) throws -> Notation {
    let value = roles[.value]?.template
    let valueType = value.map { types[$0] } ?? ColumnType()
    let outOf = roles[.scale]?.template
    let fixedScale = try locating(option: "out-of") {
      try outOf?.columns.isEmpty == true ? OptionValue.number(outOf?.text ?? "") : nil
    }
    try Limits.check(fixedScale, in: 0.001...Double(Limits.magnitude), option: "out-of")
    let isVote = query.scale.map { $0.maximum == 1 || $0.minimum < 0 } ?? true
    return Notation(
      value: value, outOf: outOf,
      unusualScales: options.allowedScales
        ?? Set([valueType.namedScale].compactMap { $0 }).subtracting(Notation.usualScales),
      isInWords: valueType.isInWords, zero: options.zero ?? (isVote || valueType.startsAtZero ? .counted : .unrated),
      decimalMark: try resolveDecimalMark(value: value, count: roles[.count]?.template),
      dateOrder: try resolveDateOrder(of: roles[.date]?.template), levelUnit: levels.map(findLevelUnit) ?? .count,
      largestValue: query.largestValue,
      bareScale: fixedScale == Double(query.scale?.maximum ?? 5) && !query.doesScaleVary ? nil : fixedScale)
  }

  /// One table has one way to write numbers, so either column can settle what the other leaves open.
  func resolveDecimalMark(value: Template?, count: Template?) throws -> DecimalMark? {
    let evidence = [value.map { ($0, types[$0].ratingMark) }, count.map { ($0, types[$0].integerMark) }].compactMap {
      $0
    }
    guard options.decimalMark == nil, let (template, marks) = evidence.first(where: { $1.ambiguous != nil }),
      let cell = marks.ambiguous
    else { return options.decimalMark }
    if let mark = marks.mark ?? evidence.lazy.compactMap(\.1.mark).first { return mark }
    throw RatingsmithError(
      ambiguity: "\(cell.quoted) in \(template.name) could have a decimal mark or a thousands separator",
      suggestions: (cell.contains(",") ? ["point", "comma"] : ["comma", "point"]).map {
        Suggestion(["decimal-mark": $0])
      })
  }

  private func resolveDateOrder(of date: Template?) throws -> WrittenDate.Order? {
    guard options.dateOrder == nil, let date else { return options.dateOrder }
    let orders = types[date].dateOrders
    guard orders.count > 1 else { return orders.first ?? matcher.preset?.dateOrder }
    throw RatingsmithError(
      ambiguity: "\(date.name) has dates that start with the day, and dates that start with the month",
      suggestions: WrittenDate.Order.allCases.map { Suggestion(["date-order": $0.rawValue]) } + [
        Suggestion(["date": ""])
      ])
  }
}

import RatingLayout
import RatingOptions
import TabularIO

/// Stops a run if the numbers contradict the schema's scale or notation. It never changes the schema.
struct NumberChecks {
  let schema: TableSchema
  let query: TableQuery
  let profile: TableProfile

  private var maximum: Double { Double(query.scale?.maximum ?? 5) }

  /// - Parameter filteredScores: Those of the rows that meet every condition. Nil if there is no condition.
  func checkScale(filteredScores: NumberStatistics.Scores?) throws {
    guard query.scale != nil, let value = schema[.value], let allScores = profile.numbers[value.text]?.scores else {
      return
    }
    let scores = filteredScores ?? allScores
    try checkNamedScales(scores, of: value)
    try checkCoverage(allScores)
    if !query.doesScaleVary, schema.notation.scaleColumn == nil {
      try checkRange(scores, allScores: allScores, of: value)
    }
    try checkZeros(allScores, of: value)
  }

  private func checkRange(_ scores: NumberStatistics.Scores, allScores: NumberStatistics.Scores, of value: Template)
    throws
  {
    let isScaleStated = query.isMaximumGiven || schema.notation.outOf != nil
    if !isScaleStated {
      try checkScaleColumns()
      try checkBareValues(scores, of: value)
    }
    // All the rows of a column of ratings are on one scale, so a filter must not hide the values that show it.
    let isOneMeasure = !isScaleStated && value.header.hasAny([.rating, .star, .score, .average, .overall])
    if query.scale?.clamps != true { try checkForExcess(isOneMeasure ? allScores : scores, of: value) }
    guard !isScaleStated, scores.bareCount >= 3, scores.highest <= 1,
      scores.hasFraction || scores.zeroCount > 0 && scores.highest == 1
    else { return }
    throw RatingsmithError(
      ambiguity: "no value in \(value.name) is above 1, so they may be fractions of 1",
      suggestions: [Suggestion(["max": "1", "items": "5"]), Suggestion(["max": maximum.plain])])
  }

  /// Rounded percentages add up to about 100 in every row, as counts hardly ever do.
  func checkLevelUnit(of table: TablePart) throws {
    guard let levels = schema.levels, query.options.levelUnit == nil, schema.notation.levelUnit == .count,
      table.groups == nil
    else { return }
    let rows = (0..<table.rows.count).lazy.map { table.rows[$0] }
    let sums = rows.map { row in
      levels.ordered.reduce(0) {
        $0 + (LevelSet.share(in: row[$1.index].text) ?? (row[$1.index].text.isEmpty ? 0 : 1_000))
      }
    }
    let filled = zip(rows, sums).lazy.filter { $1 > 0 }
    let isCountOf = { (row: Row, sum: Double) in
      schema[.count].flatMap { try? schema.notation.count(of: $0.cell(in: row)) } == Int(sum)
    }
    guard filled.contains(where: { !isCountOf($0, $1) }),
      filled.allSatisfy({ abs($1 - 100) <= Double(levels.top) / 2 + 0.5 })
    else { return }
    throw RatingsmithError(
      ambiguity: "\(levels.name) add up to about 100 in every row, so they could be percentages or counts",
      suggestions: ["percent", "count"].map { Suggestion(["level-unit": $0]) })
  }

  /// A column with few cells may be a formula that someone typed beside the table.
  private func checkCoverage(_ scores: NumberStatistics.Scores) throws {
    guard let value = schema.roles[.value], value.source == .alias, value.template.header.has(.average) else { return }
    let fuller = value.alternatives.filter { profile.numbers[$0.text]?.scores.count ?? 0 >= 2 * max(1, scores.count) }
    if !fuller.isEmpty { throw RatingsmithError(role: .value, couldBeIn: fuller + [value.template]) }
  }

  /// A rare unusual scale, such as 1/3 among five-star ratings, is more likely a date, and fails only its row.
  private func checkNamedScales(_ scores: NumberStatistics.Scores, of value: Template) throws {
    let unusual = scores.namedScales.filter { !schema.notation.allows(scale: $0.key) }
    let unusualCount = unusual.values.reduce(0, +)
    guard query.options.allowedScales == nil, unusualCount > 1, 10 * unusualCount >= scores.count else { return }
    let scales = schema.notation.unusualScales.union(unusual.keys).sorted().map(\.plain)
    throw RatingsmithError(
      ambiguity: "\(counted(unusualCount, "value")) in \(value.name) name unusual scales, and so may be dates",
      suggestions: [Suggestion(["allow-scales": scales.joined(separator: ",")])])
  }

  /// Beside ratings between 0 and 1, a zero is a rating. That is doubtful if the zeros are more than those.
  private func checkZeros(_ scores: NumberStatistics.Scores, of value: Template) throws {
    guard query.options.zero == nil, maximum > 1, query.scale?.minimum == 0,
      (1..<max(1, scores.zeroCount)).contains(scores.belowOneCount)
    else { return }
    throw RatingsmithError(
      ambiguity:
        "\(value.name) has \(counted(scores.zeroCount, "zero")) and \(counted(scores.belowOneCount, "other value")) below 1, so 0 may be a rating or mean unrated",
      suggestions: [
        Suggestion(["zero": "unrated"]), Suggestion(["zero": "counted"], detail: "a rating, unless its count is 0"),
      ])
  }

  /// A `max_rating` is as often the highest that anyone gave, and a `scale` may be a model's.
  private func checkScaleColumns() throws {
    for column in schema.unusedColumns where Aliases.doubtfulScale.findExactRank(of: column.name) != nil {
      let scales = Set(profile.numbers[column.placeholder]?.scores.ceilings.keys.map(Double.init) ?? [])
      guard scales.isSubset(of: Notation.usualScales), !scales.isSubset(of: [maximum]) else { continue }
      throw RatingsmithError(
        ambiguity: "\(Template(column).name) could be each row's scale",
        suggestions: [Suggestion(.scale, Template(column)), Suggestion(["max": maximum.plain])])
    }
  }

  private func checkBareValues(_ scores: NumberStatistics.Scores, of value: Template) throws {
    let others = scores.namedScales.filter { $0.key != maximum && schema.notation.allows(scale: $0.key) }
    guard scores.bareCount > 0, let (scale, count) = others.max(by: { ($0.value, $0.key) < ($1.value, $1.key) }),
      count >= scores.bareCount || scores.highest > maximum && scores.highest <= scale
    else { return }
    throw RatingsmithError(
      ambiguity:
        "the bare numbers in \(value.name) could be out of \(maximum.plain), or out of \(scale.plain) like other cells",
      suggestions: [Suggestion(["out-of": scale.plain]), Suggestion(["max": maximum.plain])])
  }

  /// Up to 2% of the values may exceed the scale, and then only their rows fail.
  private func checkForExcess(_ scores: NumberStatistics.Scores, of value: Template) throws {
    let top = schema.notation.bareScale ?? maximum
    let excessCount = scores.countBareValues(above: top)
    guard 50 * excessCount > scores.count else { return }
    let cause =
      "\(excessCount.grouped) of \(counted(scores.count, "value")) in \(value.name) \(excessCount == 1 ? "is" : "are") above the maximum, \(top.plain), and the highest is \(scores.highest.plain)"
    let scales = [top] + Notation.usualScales.filter { $0 > top }
    // One outlier does not choose the scale, though in a table of a few rows it may be all that shows one out of 10.
    let findSmallestScale = { (outlierCount: Int) in
      scales.first { scores.countBareValues(above: $0) <= max(scores.count > 2 ? 1 : 0, outlierCount) }
    }
    let ofFewRows: Double? = scores.count < 10 && scores.highest <= 10 ? 10 : nil
    let possible = [
      ofFewRows, findSmallestScale(scores.count / 10), findSmallestScale(scores.count / 50),
      schema.conditions.isEmpty ? nil : top,
    ]
    let suggestions = scales.filter(possible.contains).compactMap { scale -> Suggestion? in
      var suggestion = Suggestion([schema.notation.outOf == nil ? "max" : "out-of": scale.plain])
      if scale > 20, schema.notation.outOf == nil { suggestion.options += Suggestion(["items": "5"]).options }
      guard scores.countBareValues(above: scale) > 0 else { return suggestion }
      // The rows above a scale can be left out only if the value is a single column.
      suggestion.options += Suggestion(["where": "\(value.text)<=\(scale.plain)"]).options
      return value.column == nil ? nil : suggestion
    }
    guard !suggestions.isEmpty else {
      throw RatingsmithError(
        cause, hint: "Set \(option: "max") to their scale, or choose another column with \(option: "value").")
    }
    // A scale that holds every value is likelier than one that needs a filter, unless the excess is rare.
    let isRare = 10 * excessCount <= scores.count
    throw RatingsmithError(
      ambiguity: cause,
      suggestions: isRare || suggestions[0].options[0].value != top.plain
        ? suggestions : Array(suggestions[1...]) + [suggestions[0]])
  }
}

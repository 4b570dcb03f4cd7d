import RatingLayout
import RatingOptions

/// The roles of numbers: the value, the count and the levels.
extension SchemaResolver {
  /// Ranks from here on are those of qualified headers.
  private static let qualifiedRank = 100

  /// Nil if the value is the mean of a row's levels or aspects.
  func resolveValue(hasLevels: Bool) throws -> Assignment? {
    let value = try matcher.resolve(.value) {
      let found = matcher.matchPreset(.value) ?? matchValue()
      guard found != nil || hasLevels || query.hasRowOptions else { throw makeMissingValueError() }
      return try found?.requireUnique(as: .value)
    }
    if let column = value?.template.column, options.file.headerRow == nil, column.name.scale == nil,
      isRating(column.header)
    {
      throw makeMissingHeaderError()
    }
    return value
  }

  private func matchValue() -> Assignment? {
    guard options.file.headerRow != 0 else { return matcher.match { types[$0].fitsScale ? 0 : nil } }
    guard query.scale != nil else {
      return matcher.match { query.isQuantity($0.name) && types[$0].rating != nil ? 0 : nil }
    }
    let isAmongReviews = isAmongReviews
    let levelColumns = Set(
      (LevelSet.findNumbered(in: columns) + LevelSet.findComplete(in: columns)).flatMap(\.ordered).map(\.index))
    let rank = { (column: Column, type: ColumnType) in
      levelColumns.contains(column.index) ? nil : rankAsValue(column.name, type: type, isAmongReviews: isAmongReviews)
    }
    // A column of which no product is rated yet is still the value. An empty "note" is far more often meant for remarks.
    return matcher.match { types[$0].rating == nil ? nil : rank($0, types[$0]) }
      ?? matcher.match { types[$0].isEmpty && !$0.name.words.contains("note") ? rank($0, ColumnType()) : nil }
  }

  private func rankAsValue(_ header: Header, type: ColumnType, isAmongReviews: Bool) -> Int? {
    guard header.mayBeValue else { return nil }
    if let rank = (isAmongReviews ? Aliases.valueAmongReviews : .valueAmongProducts).findExactRank(of: header) {
      return rank
    }
    if let rank = Aliases.doubtfulValue.findExactRank(of: header) {
      return type.fitsScale || type.rating == .decimal ? (rank + 1) * Self.qualifiedRank * 2 - 1 : nil
    }
    // Beside named aspects or entries, any other qualified rating is one more of those.
    guard !query.hasRowOptions || header.has(.overall) else { return nil }
    // Among reviews, an average repeats the product's rating.
    if isAmongReviews, header.hasAny([.average, .product]) { return 3 * Self.qualifiedRank }
    if header.has(.total) && !header.hasAny([.average, .score]) { return nil }
    return Aliases.qualifiedValue.findQualifiedRank(of: header).map { Self.qualifiedRank + $0 }
      ?? (type.fitsScale && !type.isInteger ? 2 * Self.qualifiedRank : nil)
  }

  /// Throws if the value's header wins, but the types or a weak alias leave the choice open.
  func checkRivals(of value: Assignment?, hasCount: Bool) throws {
    guard let value, value.source == .alias, query.scale != nil else { return }
    let header = value.template.header
    let isAverage = header.hasAny([.average, .product]) || types[value.template].rating == .decimal
    // It scans every column, so evaluating it for each rival would take quadratic time.
    let isAmongReviews = isAmongReviews
    let rivals = value.alternatives.filter { rival in
      let type = types[rival].rating
      let saysRating = rival.header.hasAny([.rating, .star])
      let isExact = Aliases.valueAmongProducts.findExactRank(of: rival.header) != nil
      // A bare `score` could measure anything.
      if Aliases.weakValue.findExactRank(of: header) != nil, saysRating, !isExact, !rival.header.has(.average) {
        return true
      }
      guard !isAmongReviews else { return false }
      // Stars beside an average may be single reviews. Beside a count, they may be a hotel's class.
      return isAverage ? type == .stars && saysRating && isExact : hasCount && type == .decimal
    }
    guard !rivals.isEmpty else { return }
    let isFirst = isAverage && hasCount
    throw RatingsmithError(role: .value, couldBeIn: isFirst ? [value.template] + rivals : rivals + [value.template])
  }

  /// Whether the rows are known to be reviews before the value is chosen.
  private var isAmongReviews: Bool {
    query.kind == .review || options.rows == .reviews || reviews.hasExplicitID || reviews.hasHeaderEvidence(matcher)
  }

  private func isRating(_ text: String) -> Bool {
    WrittenScore(text).map { $0.score().value <= $0.scale ?? max(10, query.largestValue) } ?? false
  }

  private func makeMissingHeaderError() -> RatingsmithError {
    let numbered = columns.all.filter { isRating($0.header) }
    let asHeader = numbered.map {
      Suggestion(["header-row": "1", "value": $0.placeholder], detail: "the first row is the header")
    }
    let asRecord = [Suggestion(["no-header": nil], detail: "the first row is a record")]
    // pandas leaves the header of its index empty.
    return RatingsmithError(
      ambiguity: "the first row holds a rating, so it may not be a header",
      suggestions: columns.all[0].header.isEmpty ? asHeader + asRecord : asRecord + asHeader)
  }

  private func makeMissingValueError() -> RatingsmithError {
    if options.file.headerRow == nil, columns.all.contains(where: { isRating($0.header) }) {
      return makeMissingHeaderError()
    }
    let noun = query.scale == nil ? "value" : "rating"
    let unparsed = columns.all.filter { $0.name.mayBeValue && !types[$0].isEmpty && types[$0].rating == nil }
    let inWords = unparsed.filter { WrittenScore(wrappedIn: $0.sample, isExpected: true) != nil }.map {
      Suggestion(["value": $0.placeholder, "in-words": nil], detail: Suggestion.describeSample(of: $0))
    }
    let numeric = columns.all.filter { $0.holdsSmallNumbers && !$0.name.hasAny([.id, .count, .date]) }
      .sorted { $0.name.hasAny([.rating, .star, .score]) && !$1.name.hasAny([.rating, .star, .score]) }
    let cause = unparsed.first.map {
      "column \($0.header.quoted) holds cells such as \($0.sample.quoted), and no other looks like a \(noun)"
    }
    let message = cause ?? "no column looks like a \(noun)"
    guard inWords.isEmpty, numeric.isEmpty else {
      return RatingsmithError(
        ambiguity: "\(message). \(columns.list.dropLast())",
        suggestions: inWords + numeric.map { Suggestion(.value, Template($0)) })
    }
    return RatingsmithError(message, hint: "Name it, as with \(option: "value", "{column}"). \(columns.list)")
  }

  /// The column that could count the ratings behind `value`. One with the value's own qualifier, such as imdb, wins.
  func matchCount(beside value: Template?) -> Assignment? {
    let valueHeader = value?.header ?? Header("")
    guard !valueHeader.has(.personal) else { return nil }
    let isAmongReviews = reviews.hasHeaderEvidence(matcher)
    return matcher.matchPreset(.count)
      ?? matcher.match { column in
        let header = column.name
        let isCount = types[column].isInteger || types[column].isEmpty && header.has(.count) && header.tokens.count > 1
        guard isCount, header.mayBeCount, column.index != value?.columnIndex, !(isAmongReviews && header.has(.user))
        else { return nil }
        let rank = Aliases.count.findExactRank(of: header) ?? Aliases.qualifiedCount.findQualifiedRank(of: header) ?? 0
        let isExact = Aliases.count.findExactRank(of: header) != nil
        let isOfOtherSource =
          !header.qualifiers.isEmpty && !valueHeader.qualifiers.isEmpty
          && header.qualifiers.isDisjoint(with: valueHeader.qualifiers)
        guard !isOfOtherSource else { return nil }
        let group =
          types[column].isEmpty
          ? 3 : !header.qualifiers.isEmpty && header.qualifiers == valueHeader.qualifiers ? 0 : isExact ? 1 : 2
        return group * Self.qualifiedRank + rank
      }
  }

  /// Returns `count` if it is used. One that is ambiguous stops the run only if it would be drawn or weigh a mean.
  func selectCount(_ count: Assignment?, rows: RowType, isGrouped: Bool, value: Template?, levels: LevelSet?) throws
    -> Assignment?
  {
    guard let count, count.source != .option else { return count }
    // Levels that are counts give the count themselves.
    let hasCountedLevels = query.wantsDistribution && levels.map { findLevelUnit(of: $0) == .count } == true
    guard rows != .reviews, !hasCountedLevels, !(isGrouped && types[count.template].isEmpty) else { return nil }
    guard !query.needsCount, !isGrouped else { return try count.requireUnique(as: .count) }
    let hasAmbiguousMark =
      (try? resolveDecimalMark(value: value, count: count.template)) == nil
      && types[count.template].integerMark.ambiguous != nil
    return count.ties.isEmpty && !hasAmbiguousMark ? count : nil
  }

  /// The sets of columns that could count each level. Counts come first, since they say more than percentages.
  func findLevelSets() throws -> [LevelSet] {
    guard query.scale != nil else { return [] }
    if let text = options.levels { return try text.isEmpty ? [] : [LevelSet(text, in: columns)] }
    let usable = LevelSet.findComplete(in: columns).filter { set in
      let setTypes = set.ordered.map { types[$0] }
      // `rating_1` could as well be the first judge's mark.
      return setTypes.allSatisfy { $0.isEmpty || $0.isInteger || $0.isPercentage || $0.rating != nil }
        && (set.saysTally || setTypes.contains { $0.isInteger && !$0.fitsScale })
    }
    let counts = usable.filter { findLevelUnit(of: $0) == .count }
    return counts.isEmpty ? usable : counts
  }

  /// - Parameters:
  ///   - sets: The result of `findLevelSets`.
  ///   - isNeeded: False if the levels are only kept in case they are drawn later. They then raise no error.
  func resolveLevels(among sets: [LevelSet], isNeeded: Bool) throws -> LevelSet? {
    guard options.levels == nil else { return sets.first }
    guard let set = sets.first, let scale = query.scale, isNeeded || query.keepsDistribution else { return nil }
    let fits = { (top: Int) in scale.minimum == 0 && (top == scale.maximum || top == scale.itemCount) }
    if sets.count == 1, fits(set.top) { return set }
    guard isNeeded else { return nil }
    guard sets.count == 1 else {
      throw RatingsmithError(
        ambiguity: "the levels could be in \(sets.map(\.name).listed())",
        suggestions: sets.map { Suggestion(["levels": $0.text]) })
    }
    let top = set.top + (set.columns[0] != nil && set.top % 5 == 4 ? 1 : 0)
    guard fits(top) else {
      throw RatingsmithError(
        ambiguity: "\(set.name) have \(top) levels, but the scale is \(scale.minimum) to \(scale.maximum)",
        suggestions: [Suggestion(["max": String(top)])])
    }
    throw RatingsmithError(
      ambiguity: "\(set.name) could start with the lowest level or with the highest",
      suggestions: [false, true].map {
        Suggestion(
          ["levels": set.renumbered(highestFirst: $0).text], detail: $0 ? "the highest first" : "the lowest first")
      })
  }

  func findLevelUnit(of set: LevelSet) -> Notation.LevelUnit {
    options.levelUnit ?? (set.saysPercent || set.ordered.contains { types[$0].isPercentage } ? .percent : .count)
  }
}

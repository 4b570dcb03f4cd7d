import RatingLayout
import RatingSystem
import TabularIO

/// Stops a run if a status is not understood, or if a column without a role may be a status.
final class StatusAudit {
  /// The distinct cells of one column, for as long as they are few.
  private final class DistinctCells {
    private static let limit = 64

    let column: Column
    private let columnIndex: Int
    @exclusivity(unchecked) private var indices = TextNumbers()
    private(set) var cells: Set<String> = []
    @exclusivity(unchecked) private(set) var isOverflowed = false

    init(_ column: Column) {
      self.column = column
      columnIndex = column.index
    }

    @inline(__always) func add(_ record: Record) {
      guard !isOverflowed else { return }
      let count = indices.count
      guard record.withBytes(of: columnIndex, { bytes, _ in indices.number(of: bytes) }) == count else { return }
      cells.insert(record[columnIndex].text)
      isOverflowed = count == Self.limit
    }
  }

  /// Among products, only these cells show that the rows are moderated reviews.
  private static let moderationCells: Set<String> = ["spam", "rejected", "unapproved", "notapproved"]

  private let schema: TableSchema
  private let drawsReviews: Bool
  private let watched: [DistinctCells]
  private let labels: LabelAudit?

  init(schema: TableSchema, query: TableQuery) throws {
    self.schema = schema
    drawsReviews = query.kind == .review
    let selected = try query.options.conditions.filter(\.isEquality).map {
      try schema.columns.column(named: $0.column)?.index
    }
    let isActive =
      query.options.detectsStatus && query.scale != nil && (schema.mayHaveNonPublicRows || schema.evidence != .stated)
    let columns = schema.unusedColumns.filter { column in
      let harmlessTokens = StatusWords.harmlessTokens.subtracting(
        column.name.hasAny([.review, .comment]) ? [.product] : [])
      let isHarmless =
        column.name.hasAny(harmlessTokens) || !StatusWords.harmlessHeaders.isDisjoint(with: column.name.words)
      return isActive && !selected.contains(column.index) && (!isHarmless || Self.asksForConsent(column.name))
    }
    let text = schema.reviewColumns.text?.template.column.flatMap { text in
      let isStatus = schema.statuses.contains { $0.column.index == text.index }
      return isActive && !isStatus && StatusColumn.isLabelledText(text, type: schema.types[text]) ? text : nil
    }
    labels = try isActive ? LabelAudit(schema: schema, query: query, excluding: selected.compactMap { $0 }) : nil
    watched = (columns + [text].compactMap { $0 }).map(DistinctCells.init)
  }

  /// Call it for each row that would be counted or drawn.
  @inline(__always) func add(_ record: Record) {
    watched.forEachObject { $0.add(record) }
    labels?.add(record)
  }

  func check(_ filter: StatusFilter, types: ColumnTypes) throws {
    for tally in filter.tallies { try Self.checkIsUnderstood(tally) }
    try labels?.check()
    for distinct in watched.sorted(by: { $0.column.placeholder < $1.column.placeholder }) {
      guard !types[distinct.column].isProse, let cause = findCause(in: distinct) else { continue }
      let status = StatusColumn(distinct.column)
      throw RatingsmithError(
        ambiguity: "\(Template(distinct.column).name) may say which reviews are public: \(cause)",
        suggestions: Self.makeSuggestions(for: status, cells: distinct.isOverflowed ? [] : distinct.cells.sorted()))
    }
  }

  private static func checkIsUnderstood(_ tally: StatusFilter.Tally) throws {
    let status = tally.status
    let name = Template(status.column).name
    let ignore = Suggestion(["ignore-column": status.column.optionName], detail: "it is no status")
    if status.polarity == .positive, !tally.hasFilledCell, tally.describeCells(with: .nonPublic).rowCount > 0 {
      throw RatingsmithError(
        ambiguity: "\(name) is empty, so it says of no review that it is public", suggestions: [ignore])
    }
    let (cells, rowCount) = tally.describeCells(with: .unknown)
    guard rowCount > 0 else { return }
    throw RatingsmithError(
      ambiguity:
        "\(name) does not say whether \(counted(rowCount, "review")) \(rowCount == 1 ? "is" : "are") public (\(cells))",
      suggestions: makeSuggestions(for: status, cells: tally.cells.map(\.text).sorted()))
  }

  /// Suggests the cells that are known to be public, alone and with each unknown one. A column in which none is
  /// recognised, such as one of US states, is probably no status.
  private static func makeSuggestions(for status: StatusColumn, cells: [String]) -> [Suggestion] {
    var lenient = status
    lenient.source = .option
    let known = cells.filter { lenient.classify($0) == .public }
    let unknown = cells.filter { lenient.classify($0) == .unknown && !$0.contains("|") }
    let others = cells.filter {
      StatusColumn.parseBoolean($0) != nil && !known.contains($0) && status.polarity == .neutral
    }
    let lists = (known.isEmpty ? [] : [known]) + unknown.prefix(5).map { known + [$0] } + others.map { [$0] }
    let allowLists = lists.map { Suggestion(["public": "\(status.column.optionName)=\($0.joined(separator: "|"))"]) }
    let ignore = Suggestion(["ignore-column": status.column.optionName], detail: "it is no status")
    let isRecognised =
      unknown.count < cells.count
      && (status.polarity != .neutral || others.isEmpty || StatusColumn.isStatusHeader(status.column.name)
        || asksForConsent(status.column.name))
    return isRecognised ? allowLists + [ignore] : [ignore] + allowLists
  }

  /// Returns why the column may be a status, or nil.
  private func findCause(in distinct: DistinctCells) -> String? {
    let cells = distinct.isOverflowed ? [] : distinct.cells.sorted()
    guard schema.mayHaveNonPublicRows else {
      return cells.first { Self.moderationCells.contains($0.foldedKey) }.map { "it holds \($0.quoted)" }
    }
    if let cell = cells.first(where: Self.isNonPublicCell) { return "it holds \(cell.quoted)" }
    guard !StatusColumn.isLabelledText(distinct.column, type: schema.types[distinct.column]) else {
      return cells.first { StatusColumn.parseBoolean($0) == false }.map { "it holds \($0.quoted)" }
    }
    let header = distinct.column.name
    let values = Set(cells.map { StatusColumn.isBlank($0) ? "" : $0.lowercased() })
    let isSuspect =
      Self.asksForConsent(header) || header.words.contains(where: StatusWords.consentHeaders.contains)
      || StatusWords.suspectHeaders.contains(distinct.column.foldedHeader)
    // A display name is a name.
    if isSuspect
      || header.words.contains(where: { StatusColumn.isStatusWord($0) && ($0 != "display" || !header.has(.name)) })
    {
      let evidence = Self.asksForConsent(header) ? "asks for consent" : "has a status word"
      if distinct.isOverflowed || values.count > 1 { return "its header \(evidence), and its values differ" }
      var status = StatusColumn(distinct.column)
      status.source = .option
      if let value = values.first, !value.isEmpty, status.classify(value) == .nonPublic {
        return "it holds only \(value.quoted)"
      }
    }
    let booleans = values.subtracting([""]).map(StatusColumn.parseBoolean)
    let isFlag =
      !booleans.contains(nil) && booleans.contains(true) && booleans.contains(false)
      && !header.hasAny([.count, .votes, .id])
    return drawsReviews && isFlag ? "it is a boolean with both values" : nil
  }

  private static func asksForConsent(_ header: Header) -> Bool {
    [StatusWords.consentRequests, StatusWords.consentActions].allSatisfy { !$0.isDisjoint(with: header.words) }
  }

  /// A phrase counts only if it is short, so that a place called "Hidden Valley Ranch House" does not.
  static func isNonPublicCell(_ cell: String) -> Bool {
    let words = cell.lowercased().split { !$0.isLetter }
    let isGeneric = words.allSatisfy {
      StatusColumn.isStatusWord(String($0)) || StatusWords.phraseWords.contains(String($0))
    }
    return words.contains("spam") && words.count <= 4 || StatusWords.nonPublicCells.contains(cell.foldedKey)
      || (isGeneric || words.count == 1) && StatusColumn.isNonPublicPhrase(cell)
  }
}

import RatingLayout
import RatingOptions
import TabularIO

/// One aspect's mean in each group, over the reviews that rated it.
struct AspectTally: Sendable {
  /// Its place among the query's templates.
  let templateIndex: Int
  let column: Int
  var tally: GroupTally
  private let template: Template
  private let name: String
  private let isZeroUnrated: Bool

  init(templateIndex: Int, schema: TableSchema, scale: RatingScale) throws {
    template = schema.templates[templateIndex]
    guard template.columns.count == 1, let column = template.columnAfterName else {
      throw RatingsmithError(
        "for a group, it takes a name and one column", hint: "Write it like 'Staff:{staff}'.", option: "aspect")
    }
    (self.templateIndex, self.column, isZeroUnrated) = (templateIndex, column, schema.notation.zero == .unrated)
    name = try OptionValue.named(Template.literal(template.text), example: "Staff:{staff}").name
    tally = GroupTally(scale: scale, rows: .products, hasCounts: schema[.count] != nil)
  }

  /// Nil if the review did not rate it.
  func placement(in record: Record) throws -> GroupTally.Placement? {
    guard !WrittenScore.isUnrated(record[column].text) else { return nil }
    return try locating(Template(template.columns[0]).name) {
      guard let score = try OptionValue.aspect(template.cell(in: record).text).score, score.value != 0 || !isZeroUnrated
      else { return nil }
      return try GroupTally.Placement(score, on: tally.scale)
    }
  }

  /// As the option takes it. Empty if no review of the group rated it.
  func text(of group: Int) -> String {
    guard let mean = tally[group].score else { return "" }
    return "\(name):\(mean.value.plain)" + (mean.isPercentage ? "%" : mean.scale.map { "/" + $0.plain } ?? "")
  }
}

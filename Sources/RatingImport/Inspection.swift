import RatingLayout
import RatingOptions
import RatingSystem

/// What `inspect` shows of a table: each column's role, the first ratings, and the schema as options.
package struct Inspection {
  package struct Line {
    package let header: String
    package let role: String
    /// What gave it its roles: an option, the preset or an alias.
    package let source: String
    package let type: String
    package let sample: String
  }

  package let table: RatingTable
  package let columns: [Line]
  /// The first few, each as its name and its rating in words.
  package let ratings: [(name: String, text: String)]
  /// With these, the same ratings are read.
  package let options: [Setting]

  package let hasReviewTexts: Bool
  package let hasCounts: Bool

  /// The columns and the options describe the first file of `table`.
  package init(_ table: RatingTable) {
    self.table = table
    let part = table.parts[0]
    let query = part.query
    hasReviewTexts = part.schema.rows == .reviews && part.schema.reviewColumns.text != nil
    hasCounts = part.schema[.count] != nil || part.schema.levels != nil || part.schema.rows == .reviews
    let uses = Self.listUses(in: part)
    columns = (part.schema.columns.all + part.schema.columns.joined).map { column in
      let own = uses.filter { $0.columns.contains { $0.index == column.index } }
      let roles = own.map(\.role).reduce(into: [String]()) { if !$0.contains($1) { $0.append($1) } }
      return Line(
        header: column.header, role: own.isEmpty ? "-" : roles.joined(separator: ", "),
        source: own.first?.source.rawValue ?? "",
        type: column.index < part.schema.columns.all.count ? part.schema.types[column].description : "joined",
        sample: column.sample)
    }
    var names = FileNames(table: table)
    ratings = (0..<min(5, table.count)).map { index in
      (names.next(index), (try? table.entry(at: index)).map { Self.describe($0.value, query: query) } ?? "an error")
    }
    let given = query.options
    // Naming a count shows it, and a scale that is not named would be looked for again.
    let hidesCount = part.schema[.count] != nil && !query.drawsCount
    let maximum = part.schema.notation.outOf == nil && !query.doesScaleVary ? query.scale?.maximum : nil
    let others: [[Setting]] = [
      hidesCount ? [Setting("no-show-count", "true")] : [], maximum.map { [Setting("max", String($0))] } ?? [],
      given.conditions.map { Setting("where", $0.text) }, given.requirements.map { Setting("having", $0.text) },
      given.orderings.map { Setting("sort", $0.text) }, given.limit.map { [Setting("limit", String($0))] } ?? [],
      given.markup.map { [Setting("markup", $0.rawValue)] } ?? [],
      [
        ("limit-per-product", given.limitPerProduct.map(String.init)), ("product", given.product), ("join", given.join),
        ("join-on", given.joinColumns?.text), ("join-sheet", given.joinSheet),
      ].compactMap { key, value in value.map { Setting(key, $0) } },
    ]
    options = part.fileOptions.settings + part.schemaOptions + others.joined()
  }

  private static func listUses(in table: TablePart) -> [(role: String, columns: [Column], source: SchemaSource)] {
    let schema = table.schema
    let roles = Role.allCases.filter { $0 != .extraRowsID }.compactMap { role in
      schema.roles[role].map { (role.rawValue, $0.template.columns, $0.source) }
    }
    let reviews = schema.reviewColumns
    let reviewRoles = [
      (Role.author, reviews.author), (.text, reviews.text), (.heading, reviews.heading), (.date, reviews.date),
    ]
    .compactMap { role, assignment in
      schema.rows == .reviews && schema[role] == nil
        ? assignment.map { (role.rawValue, $0.template.columns, $0.source) } : nil
    }
    let placeholders = zip(table.query.templates, schema.templates).filter { table.query.parts[$0.0.key] == nil }
    let filters = schema.conditions.compactMap { try? schema.columns.column(named: $0.column) }
    return schema.statuses.map { ("status", [$0.column], $0.source) } + roles + reviewRoles
      + placeholders.map { ($0.key, $1.columns, .option) } + [
        ("level", schema.levels?.ordered ?? [], table.query.options.levels == nil ? .alias : .option),
        ("order", schema.sortColumns.compactMap { $0 }, .option),
        ("filter", filters, table.query.options.conditions.isEmpty ? .preset : .option),
      ]
  }

  /// "3.8 from 345 reviews", with the scale unless it is 5.
  private static func describe(_ value: RatedValue, query: TableQuery) -> String {
    guard let score = value.score else { return "unrated" }
    let scale = score.scale ?? Double(query.scale?.maximum ?? 5)
    return ((score.value * 100).rounded() / 100).plain + (scale == 5 ? "" : " of \(scale.plain)")
      + (value.count.map { " from \(counted($0, "review"))" } ?? "")
  }
}

import RatingBatch
import RatingImport
import RatingLayout
import RatingOptions
import RatingSystem

extension Invocation {
  /// The options that a plan depends on, though they are not the table's own.
  private static let keysOfScale = [
    "kind", "min", "items", "clamp", "showcount", "aspect", "distribution", "entry", "text", "title", "subtitle",
    "author", "date", "verified",
  ]

  func inspect() throws {
    var settings = settings
    _ = try Destination(taking: &settings)
    guard let input = try operand() else {
      throw RatingsmithError(
        "expected a table or a template to inspect", hint: "Give one, as in: \(command.examples[0])")
    }
    if ["svg", "svgz"].contains(input.fileExtension) { return try inspectTemplate(at: input) }
    var opened: TableSet?
    let inspection = try SuggestionPrompt.retry { [given = settings] chosen in
      settings = given + chosen
      let batch = try Batch([input], to: "", settings: settings, interface: command.interface)
      let tables = try opened ?? TableSet(locations: [input])
      opened = tables
      return try batch.inspect(tables)
    }
    let table = inspection.table
    let columns = inspection.columns.map {
      [Self.shortened($0.header, to: 40), $0.role, $0.source, $0.type, Self.shortened($0.sample, to: 24)]
    }
    let ratings = inspection.ratings.map { [Self.shortened($0.name, to: 40), $0.text] }
    let planned = Set(inspection.options.map(\.key))
    let given = settings.filter { setting in
      Self.keysOfScale.contains(where: setting.has(key:)) || setting.has(key: "max") && !planned.contains("max")
    }
    let sections = [
      ["Read \(counted(table.rowCount, "row")) from \(InputFile.name(of: input))"]
        + table.notes.map { "  " + $0.text(for: command.interface) },
      Self.aligned([["Column", "Role", "Source", "Type", "Sample"]] + columns),
      ["\(counted(table.count, "rating"))\(table.count > ratings.count ? ", of which the first are" : ""):"]
        + Self.aligned(ratings).map { "  " + $0 },
      ["The schema, as options for ratingsmith batch:", (given + inspection.options).asFlags],
    ]
    try Console.output(
      line: Console.withoutSecrets(sections.map { $0.joined(separator: "\n") }.joined(separator: "\n\n")))
  }

  /// On one line, and with nothing that a terminal would act on.
  static func shortened(_ text: String, to length: Int) -> String {
    let safe = text.quoted.dropFirst().dropLast()
    return safe.count > length ? safe.prefix(length - 1) + "…" : String(safe)
  }

  static func aligned(_ rows: [[String]]) -> [String] {
    let widths = (rows.first ?? []).indices.map { column in rows.map { $0[column].count }.max() ?? 0 }
    return rows.map { row in
      zip(row, widths).map { $0 + String(repeating: " ", count: $1 - $0.count) }.joined(separator: "  ").trimmed
    }
  }
}

import RatingImport
import RatingLayout
import RatingOptions
import RatingSources

/// The keys of a project file. The parser and the JSON Schema both come from these tables.
package enum ProjectKeys {
  /// The keys that only the top level has.
  package static let topLevel = OptionKeys(
    describe([
      .whole("version", in: 1...1, "The version of the file's format.") { _, _ in },
      .text("output", "DIRECTORY", "The directory that has a subdirectory for each output.") { _, _ in },
      .text("index", "FILE", "Also write the ratings and their images as JSON, for a site generator.") { _, _ in },
      .text("inputs", "MAPPING", "The tables, by name.") { _, _ in },
      .text("outputs", "MAPPING", "The sets of images, by the name of their directory.") { _, _ in },
    ]))

  /// The keys of an input.
  package static let input = OptionKeys(
    describe([
      .text("from", "LOCATION", "A table's path or URL, or SOURCE:ID. A list is merged.") { _, _ in },
      .text("headers", "MAPPING", "The headers that are sent for its URLs. A value may have ${VARIABLE}.") { _, _ in },
    ]) + SourceOptions.table.descriptions + ImportOptions.table.descriptions.filter(isOfInput)
      + Review.options.descriptions.filter { (["value", "count"] + TableQuery.inputRoleKeys).contains($0.key) })

  /// The keys of an output of any kind. Each may also stand at the top level.
  package static let output = OptionKeys(
    describe([
      .text("input", "NAME", "The input to draw, or a list of inputs to merge (the only one).") { _, _ in },
      .text("matrix", "MAPPING", "Options with a list of values each. Each adds a level of directories.") { _, _ in },
    ]) + BatchOptions.table.descriptions.filter { ["kind", "jobs"].contains($0.key) } + Output.options.descriptions
      + EmbedOptions.table.descriptions + ImageFetcher.options.descriptions
      + ImportOptions.table.descriptions.filter { !fileKeys.contains($0.key) })

  /// The keys that name or describe an input's files, and so belong to no output.
  static let fileKeys = ["join", "join-on", "join-sheet", "entry-name"]
  /// The options whose list is one value, with commas. A list of any other option repeats it.
  package static let commaListKeys = ["format", "scale", "fetchfrom", "allowscales", "sources"]
  /// The options that take a mapping: as one option for each pair, or as one option with all the pairs.
  package static let repeatedPairKeys = ["aspect", "entry", "entrylogo", "entryscorelogos", "headers", "slot", "slots"]
  package static let joinedPairKeys = ["distribution", "grades", "scorecolors", "scorelogos", "tint"]

  private static func isOfInput(_ option: OptionDescription) -> Bool {
    option.key != "total" && !ImportOptions.selectionKeys.contains(option.key)
  }

  private static func describe(_ options: [Option<Void>]) -> [OptionDescription] { options.map(\.description) }
}

import RatingBatch
import RatingImport
import RatingLayout
import RatingOptions
import RatingSystem

extension Invocation {
  /// Writes a new project file for the tables that the operands name.
  func writeProject() throws {
    let path = settings.last { $0.has(key: "project") }?.value ?? Project.defaultFileName
    guard !Files.exists(path) else {
      throw RatingsmithError(
        "\(path) exists, and init never replaces a project", hint: "Edit it, or add --project FILE.")
    }
    guard !operands.isEmpty, !operands.contains("-") else {
      throw RatingsmithError("expected the path or URL of a table", hint: "Give one, as in: \(command.examples[0])")
    }
    let common = settings.filter { !$0.has(key: "project") }
    var draft = ProjectDraft(path: path)
    for source in try zip(operands, TableSet(locations: operands).sources) {
      let tables = try TableSet([source.1])
      var given = common
      let inspection = try SuggestionPrompt.retry(printsFlags: false) { chosen in
        given = common + chosen
        return try Batch([source.0], to: "", settings: given, interface: command.interface).inspect(tables)
      }
      draft.add(tableAt: source.0, inspection: inspection, given: given)
    }
    try Files.write(Array(draft.text.utf8), to: path)
    Console.tell(
      "Wrote \(path). Now run: ratingsmith build" + (path == Project.defaultFileName ? "" : " --project \(path)"))
  }
}

import RatingBatch
import RatingImport
import RatingLayout
import RatingOptions
import RatingSystem

extension Invocation {
  /// Returns whether every row was drawn.
  func runBatch() throws -> Bool {
    var settings = settings
    let path = try Destination(taking: &settings).path
    let inputs = try listTableOperands()
    let batch = try Batch(inputs, to: path ?? "", settings: settings, interface: command.interface)
    if !batch.options.isDryRun { try Self.check(destination: path) }
    IdleFlags(self, kind: batch.options.kind, formats: batch.formats, isRated: false).report()
    try batch.fixedSubject().reportColorClashes()

    let (bar, name) = (ProgressBar(), inputs.map(InputFile.name(of:)).listed(with: "and"))
    let tables = try TableSet(locations: inputs)
    let onRowError = { (error: RatingsmithError) in
      bar.clear()
      Console.tell("ratingsmith: \(inputs.count == 1 ? "\(name), " : "")\(error)")
    }
    let report = try SuggestionPrompt.retry { chosen in
      let batch =
        chosen.isEmpty
        ? batch : try Batch(inputs, to: path ?? "", settings: settings + chosen, interface: command.interface)
      defer { bar.clear() }
      return try batch.run(openTables: { _ in tables }, progress: bar.show, onRowError: onRowError)
    }
    let files = counted(report.writtenFileCount, "image")
    let outcome = [
      batch.options.isDryRun
        ? "Dry run: would write \(files)" : "Wrote \(files) to \(path == "-" ? "standard output" : batch.destination)",
      report.unchangedFileCount > 0 ? "\(report.unchangedFileCount.grouped) unchanged" : nil,
      report.unratedRowCount > 0 ? "\(report.unratedRowCount.grouped) unrated" : nil,
      report.prunedFileCount > 0 ? "deleted \(counted(report.prunedFileCount, "stale image"))" : nil,
      report.failedRowCount > 0 ? "\(counted(report.failedRowCount, "row")) failed" : nil,
    ]
    Console.tell(
      "Read \(counted(report.rowCount, "row")) from \(name)" + report.notes.map { "\n  " + $0 }.joined())
    Console.tell(outcome.compactMap { $0 }.joined(separator: "; "))
    if case let stale = report.staleFiles, !stale.isEmpty {
      let shown = (stale.prefix(5).map(\.quoted) + (stale.count > 5 ? ["more"] : [])).listed(with: "and")
      Console.tell("\(counted(stale.count, "stale image")) from earlier runs, which --prune deletes: \(shown)")
    }
    return report.failedRowCount == 0
  }

  func writeKit() throws {
    var settings = settings
    let path = try Destination(taking: &settings).path
    _ = try operand(allowed: false)
    let kit = try Kit(to: path ?? "", settings: settings)
    try Self.check(destination: path)
    let kind = GivenOptions(settings: settings, hasPlaceholders: false).text("kind").flatMap {
      try? OptionValue.choice($0.trimmed) as Kind
    }
    IdleFlags(self, kind: kind ?? .rating, formats: [.svg, .png], isRated: true).report()
    Console.tell("Wrote \(counted(try kit.write(), "file")) to \(path == "-" ? "standard output" : path ?? "")")
  }

  private static func check(destination: String?) throws {
    guard destination != nil else {
      throw RatingsmithError(
        "--output is required", hint: "Add -o with a directory, a .zip or .tar file, or - for a tar stream.")
    }
    guard destination != "-" || !StandardStream.output.isTerminal else {
      throw RatingsmithError(
        "a tar stream is binary, and this is a terminal", hint: "Pipe it, or name a file.", option: "output")
    }
  }
}

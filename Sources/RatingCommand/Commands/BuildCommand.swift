import RatingBatch
import RatingLayout
import RatingOptions
import RatingSystem

extension Invocation {
  /// Returns whether every output was built, or for a check, whether all is up to date.
  func build() throws -> Bool {
    var options = ProjectBuild.Options()
    _ = try ProjectBuild.Options.table.apply(settings, to: &options, assets: NoAssets())
    var paths: Set<String> = [options.path]
    guard options.watches else { return try buildOnce(options, pathsRead: &paths) }
    let stopSignals = StopSignals()
    var watcher = FileWatcher()
    repeat {
      watcher.begin()
      do { _ = try buildOnce(options, pathsRead: &paths) } catch {
        Console.tell("ratingsmith: \(Interface.project.describe(error))")
      }
      Console.tell("Watching \(counted(paths.count, "file")) for changes")
    } while watcher.waitForChange(in: paths, isStopped: stopSignals.wait(milliseconds:))
    return true
  }

  /// - Parameter pathsRead: Receives the files that the build read, even if it throws.
  private func buildOnce(_ options: ProjectBuild.Options, pathsRead: inout Set<String>) throws -> Bool {
    let project = try ResolvedProject(ProjectDefinition(path: options.path), isReadOnly: options.isCheck) {
      pathsRead.formUnion($0)
    }
    let build = try ProjectBuild(project, outputNames: operands, options: options)
    let bar = ProgressBar()
    defer { pathsRead = build.pathsRead }
    let report = try {
      defer { bar.clear() }
      return try build.run(progress: bar.show) { directory, error in
        bar.clear()
        Console.tell("ratingsmith: \(directory), \(error)")
      }
    }()
    Self.printSummary(of: report, isCheck: options.isCheck)
    return report.isComplete && !(options.isCheck && report.hasChanges)
  }

  private static func printSummary(of report: Project.Report, isCheck: Bool) {
    let (wrote, deleted) = isCheck ? ("would write", "would delete") : ("wrote", "deleted")
    var printedNotes: Set<[String]> = []
    for built in report.directories {
      let directory = built.report
      let prunedCount = directory.prunedFileCount + directory.staleFiles.count
      let outcome = [
        "\(wrote) \(counted(directory.writtenFileCount, "image"))",
        directory.unchangedFileCount > 0 ? "\(directory.unchangedFileCount.grouped) unchanged" : nil,
        directory.unratedRowCount > 0 ? "\(directory.unratedRowCount.grouped) unrated" : nil,
        prunedCount > 0 ? "\(deleted) \(counted(prunedCount, "stale image"))" : nil,
        directory.failedRowCount > 0 ? "\(counted(directory.failedRowCount, "row")) failed" : nil,
      ]
      let notes = directory.notes.filter { printedNotes.insert(built.inputNames + [$0]).inserted }
      Console.tell(
        "\(built.path): \(outcome.compactMap { $0 }.joined(separator: "; "))" + notes.map { "\n  " + $0 }.joined())
    }
    let removals = [
      (report.withdrawnFileCount, "non-public reviews"), (report.removedFileCount, "outputs that left the project"),
    ]
    for (count, cause) in removals where count > 0 { Console.tell("\(deleted) \(counted(count, "image")) of \(cause)") }
    if !report.changedRecords.isEmpty {
      Console.tell("\(isCheck ? "would update" : "updated") \(report.changedRecords.listed(with: "and"))")
    }
    for failure in report.failures {
      Console.tell(
        "ratingsmith: \(failure.error)\n  not built, and left unchanged: \(failure.outputNames.listed(with: "and"))")
    }
    if report.isComplete, !report.hasChanges { Console.tell("Everything is up to date") }
  }
}

import RatingImport
import RatingLayout
import RatingSystem

/// Carries out a checked plan, for a batch or for one directory of a project: writes the images that are not up to date,
/// deletes stale ones, and tells the recorder.
final class BatchExecutor {
  /// Consecutive entries, with the work that any thread could do for them.
  private struct Chunk {
    let outcomes: RowOutcomes
    let record: (() throws -> Void)?
    var files = PreparedFiles()
  }

  private let plan: BatchPlan
  /// Nil for an archive or a new directory.
  private let diff: BatchDiff?
  /// Both are nil for a dry run. The sink is also nil if the recorder writes the images as pages.
  private let sink: (any Sink)?
  private let recorder: (any RunRecorder)?
  private let journal: Journal?
  private let inputs: InputGuard
  private let prunes: Bool
  private var tally: RunTally

  init(
    _ batch: Batch, plan: BatchPlan, diff: BatchDiff?, sink: (any Sink)?, journal: Journal?,
    recorder: (any RunRecorder)?, inputs: InputGuard
  ) {
    self.plan = plan
    self.diff = diff
    self.sink = sink
    self.journal = journal
    self.recorder = recorder
    self.inputs = inputs
    prunes = batch.options.prunes
    tally = RunTally(batch, plan: plan)
  }

  func execute(
    with renderers: RendererPool, progress: @escaping (Int, Int) -> Void,
    onRowError: @escaping (RatingsmithError) -> Void
  ) throws -> Batch.Report {
    // Every shard reads all the rows, so only the first reports those that no group could take.
    let ungrouped = listUngroupedFailures()
    var failures = ungrouped
    if plan.runFiles.shardNumber <= 1 {
      let listed = RowOutcomes(failures: Array(ungrouped.prefix(plan.rows.table.groupErrors.first.count)))
      try commit(prepare(listed), onRowError: onRowError)
      tally.report.failedRowCount = plan.rows.table.groupErrors.count
    }
    let verifier = try diff.flatMap { diff in
      sink == nil || diff.records.isEmpty
        ? nil : FileVerifier(directory: try Folder(creating: diff.state.path), records: diff.records)
    }
    var doneCount = 0
    try renderers.draw(plan.entryIndices, count: plan.entryCount, verifier: verifier, transform: prepare) {
      [self] chunk in
      try commit(chunk, onRowError: onRowError)
      if diff != nil { failures += chunk.outcomes.failures }
      doneCount += chunk.outcomes.drawn.count + chunk.outcomes.failures.count
      progress(doneCount, plan.entryCount)
    }
    try JobContext.checkCancellation()
    return try finish(retaining: diff?.findRetainedFiles(after: failures) ?? BatchDiff.RetainedFiles())
  }

  /// The rows that no group could take. One failure without a name stands for those past the limit of listed errors.
  private func listUngroupedFailures() -> [RowFailure] {
    let (errors, count) = plan.rows.table.groupErrors
    let failures = errors.map {
      plan.rows.makeFailure($0.error, row: $0.row, name: $0.name, isNameCertain: $0.isIntact)
    }
    guard let last = failures.last, count > failures.count else { return failures }
    return failures + [plan.rows.makeFailure(last.error, row: last.row, name: "", isNameCertain: false)]
  }

  /// Runs on the drawing threads, and so uses only constants.
  private func prepare(_ outcomes: RowOutcomes) throws -> Chunk {
    var chunk = Chunk(outcomes: outcomes, record: recorder?.prepare(outcomes))
    guard let sink else { return chunk }
    let entries: [Journal.Entry] = outcomes.drawn.flatMap { row in
      zip(plan.renditions, row.picture.files).compactMap { rendition, file in
        file.bytes.map { ((row.name + rendition.suffix, $0), row.record) }
      }
    }
    try journal?.append(entries.filter { diff?.records[$0.file.name]?.hasSameOrigin(as: $0.record) != true })
    chunk.files = try sink.prepare(entries.map(\.file))
    chunk.files.unchangedCount += outcomes.drawn.count * plan.renditions.count - entries.count
    return chunk
  }

  private func commit(_ chunk: Chunk, onRowError: (RatingsmithError) -> Void) throws {
    for failure in chunk.outcomes.failures { onRowError(failure.error) }
    try chunk.files.commit()
    tally.add(chunk.outcomes, unchangedFileCount: chunk.files.unchangedCount)
    try chunk.record?()
  }

  private func finish(retaining files: BatchDiff.RetainedFiles) throws -> Batch.Report {
    var retained = files
    let directory = (sink as? FolderSink)?.folder
    // Concurrent shards edit each other's manifests only under this lock.
    directory?.lockExclusively()
    defer { directory?.unlockExclusively() }
    if let directory, prunes {
      try prune(retained.stale, in: directory)
      tally.report.prunedFileCount = retained.stale.count
      retained.stale = []
    }
    let report = tally.makeReport(retained: retained, diff: diff)
    try recorder?.finish(retained: retained, report: report)
    return report
  }

  private func prune(_ staleFiles: [String], in directory: Folder) throws {
    for file in try directory.abandonedFiles() { try inputs.removeUnlessRead(file, from: directory) }
    try staleFiles.forEach(directory.remove)
    guard !staleFiles.isEmpty, diff?.state.runs.keys.contains(where: { $0 != plan.runFiles }) == true else { return }
    // The state is read again, because other shards may have finished since the start of this run.
    try DirectoryState(path: directory.path).removeRecords(of: Set(staleFiles), except: plan.runFiles)
  }
}

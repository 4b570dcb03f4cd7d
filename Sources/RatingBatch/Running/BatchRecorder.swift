import RatingLayout
import RatingSystem

/// Records what a run draws: a batch in its manifest, and a project in its lock file.
protocol RunRecorder: AnyObject {
  /// Does the work that any thread can do for `outcomes`, and returns the rest. That is called by one thread at a time,
  /// in the order of the entries.
  func prepare(_ outcomes: RowOutcomes) -> () throws -> Void
  /// Is called after the last image has been written, and the stale ones have been pruned.
  func finish(retained: BatchDiff.RetainedFiles, report: Batch.Report) throws
}

/// Writes a batch's manifest, preview and index.
final class BatchRecorder: RunRecorder {
  private let plan: BatchPlan
  private let sink: any Sink
  private let diff: BatchDiff?
  private let inputs: InputGuard
  private let manifest: Manifest
  private let index: SiteIndex?
  private var preview: ContactSheet?
  private let title: String

  init(_ batch: Batch, plan: BatchPlan, diff: BatchDiff?, sink: any Sink, inputs: InputGuard) throws {
    self.plan = plan
    self.sink = sink
    self.diff = diff
    self.inputs = inputs
    manifest = try Manifest(of: plan, hasPreview: batch.options.writesPreview, sink: sink)
    index = try batch.options.indexPath.map { try SiteIndex(path: $0, table: plan.rows.table) }
    preview = batch.options.writesPreview ? ContactSheet(renditions: plan.renditions) : nil
    title = InputFile.name(of: batch.inputs[0])
  }

  func prepare(_ outcomes: RowOutcomes) -> () throws -> Void {
    let entries = Manifest.encode(outcomes.drawn, of: plan)
    return { [self] in
      preview?.add(outcomes)
      try manifest.append(entries, failures: outcomes.failures)
      try index?.append(outcomes.drawn)
    }
  }

  func finish(retained: BatchDiff.RetainedFiles, report: Batch.Report) throws {
    let directory = (sink as? FolderSink)?.folder
    if let directory, preview == nil, diff?.state.runs[plan.runFiles]?.manifest?.mayHavePreview == true {
      try inputs.removeUnlessRead(plan.runFiles.preview, from: directory)
    }
    try manifest.finish(retained: retained, records: diff?.records ?? [:])
    try directory?.remove(plan.runFiles.journal)
    if let page = preview?.html(title: title, report: report) {
      try sink.write(Array(page.source.utf8), named: plan.runFiles.preview)
    }
    try sink.finish()
    try index?.finish()
  }
}

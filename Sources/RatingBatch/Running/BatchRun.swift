import RatingImport
import RatingLayout
import RatingSystem

/// One run of a batch: takes down withdrawn reviews, builds the plan, compares it with the output directory, checks that
/// nothing would be lost, and executes it.
struct BatchRun {
  let batch: Batch

  /// - Parameters:
  ///   - tables: The batch's open inputs.
  ///   - progress: Given the number of entries done and their total.
  ///   - onRowError: Given each bad row's error.
  func run(
    reading tables: TableSet, progress: @escaping (Int, Int) -> Void,
    onRowError: @escaping (RatingsmithError) -> Void
  )
    throws -> Batch.Report
  {
    guard !isArchive(batch.destination), Files.isFolder(batch.destination) else {
      return try draw(tables, into: nil, state: nil, progress: progress, onRowError: onRowError)
    }
    let directory = try Folder(creating: batch.destination)
    try lock(directory)
    var state = try DirectoryState(path: batch.destination)
    let withdrawnFiles = try ReviewTakedown(batch: batch, tables: tables, directory: directory).removeWithdrawnCards(
      recordedIn: state)
    guard !withdrawnFiles.isEmpty else {
      return try draw(tables, into: directory, state: state, progress: progress, onRowError: onRowError)
    }
    state = try DirectoryState(path: batch.destination)
    let note =
      "\(batch.options.isDryRun ? "would delete" : "deleted") \(counted(withdrawnFiles.count, "image")) of non-public reviews"
    do {
      var report = try draw(tables, into: directory, state: state, progress: progress, onRowError: onRowError)
      report.withdrawnFiles = withdrawnFiles.sorted()
      report.staleFiles.removeAll(where: withdrawnFiles.contains)
      report.notes.append(note)
      return report
    } catch var error as RatingsmithError {
      error.message += " (the run first \(note))"
      throw error
    }
  }

  /// - Parameters:
  ///   - tables: The batch's open inputs.
  ///   - directory: The output directory, if it exists already.
  ///   - state: Its recorded state.
  ///   - progress: As for `run`.
  ///   - onRowError: As for `run`.
  private func draw(
    _ tables: TableSet, into directory: Folder?, state: DirectoryState?, progress: @escaping (Int, Int) -> Void,
    onRowError: @escaping (RatingsmithError) -> Void
  ) throws -> Batch.Report {
    let plan = try BatchPlan(batch, tables: tables)
    try JobContext.checkCancellation()
    let renderers = RendererPool(plan: plan, jobs: batch.options.jobs, isDryRun: batch.options.isDryRun)
    try renderers.checkOptions()

    let inputs = InputGuard(reading: plan.pathsInCells.union(batch.pathsRead))
    if batch.writesPages {
      try inputs.check(replacing: batch.destination)
      let recorder = batch.options.isDryRun ? nil : try PageRecorder(path: batch.destination)
      return try BatchExecutor(
        batch, plan: plan, diff: nil, sink: nil, journal: nil, recorder: recorder, inputs: inputs
      )
      .execute(with: renderers, progress: progress, onRowError: onRowError)
    }
    try checkRunFiles(of: plan, against: inputs)
    let diff = try state.map { state in
      let diff = BatchDiff(plan: plan, state: state)
      try LossGuard(plan: plan, diff: diff, inputs: inputs, options: batch.options, renderers: renderers).check()
      return diff
    }
    let sink = batch.options.isDryRun ? nil : try directory.map(FolderSink.init) ?? openSink(batch.destination)
    if directory == nil, let created = (sink as? FolderSink)?.folder { try lock(created) }
    let journal = (sink as? FolderSink).map { Journal(name: plan.runFiles.journal, in: $0.folder) }
    let recorder = try sink.map { try BatchRecorder(batch, plan: plan, diff: diff, sink: $0, inputs: inputs) }
    return try BatchExecutor(
      batch, plan: plan, diff: diff, sink: sink, journal: journal, recorder: recorder, inputs: inputs
    )
    .execute(with: renderers, progress: progress, onRowError: onRowError)
  }

  private func lock(_ directory: Folder) throws {
    guard !batch.options.isDryRun, !directory.tryLock(number: batch.runFiles.shardNumber) else { return }
    throw RatingsmithError(
      "another run is writing \(batch.runFiles.manifest) there", hint: "Wait for it, or use another directory.",
      place: batch.destination, code: .outputLocked)
  }

  /// Checks that the manifest, the preview and the index replace no input, and that the index is none of the others.
  private func checkRunFiles(of plan: BatchPlan, against inputs: InputGuard) throws {
    let names = [plan.runFiles.manifest] + (batch.options.writesPreview ? [plan.runFiles.preview] : [])
    try inputs.check(writing: names, to: batch.destination)
    guard let indexPath = batch.options.indexPath else { return }
    try inputs.check(replacing: indexPath)
    let indexName = Files.split(indexPath).name
    let isImage = FileRecord.isValid(name: indexName) && plan.names.contains(Rendition.name(inFile: indexName))
    guard
      indexPath == batch.destination || RunFileNames(recordFile: indexName) != nil || names.contains(indexName)
        || isImage
    else { return }
    throw RatingsmithError(
      "\(indexPath.quoted) is the name of another output of this batch", hint: "Choose another, such as stars.json.",
      option: "index")
  }
}

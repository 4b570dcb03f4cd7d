import RatingImport
import RatingLayout
import RatingOptions
import RatingSystem

/// One build of a project: takes down withdrawn reviews, plans and checks every output, draws, prunes, and then writes
/// the index and the lock file.
package final class ProjectBuild {
  package struct Options: Sendable {
    package var path = Project.defaultFileName
    package var isCheck = false
    package var watches = false
    var isForced = false
    var overwrites = false
    var jobs: Int?

    package init() {}

    package static let table = OptionTable<Options>([
      "Build": [
        .text("project", "FILE", "The project file (ratingsmith.yaml).") { $0.path = $1 },
        .flag("check", "Write nothing, and exit with 1 if anything would change.") { $0.isCheck = $1 },
        .flag("watch", "Build again whenever the project or a file that it reads changes.") { $0.watches = $1 },
        .flag("force", "Build even if an input has lost over half of its products.") { $0.isForced = $1 },
        .flag("overwrite", "Replace files that have an image's name and that the lock file does not list.") {
          $0.overwrites = $1
        },
        .whole("jobs", in: 1...1_024, "The number of threads (one for each core).") { $0.jobs = $1 },
      ]
    ])
  }

  /// A lock number that no shard of a batch in the project's directory has.
  private static let lockNumber = 1 << 32

  private let project: ResolvedProject
  private let options: Options
  private let outputs: [ResolvedProject.Output]
  private let directory: Folder
  private let inputs: ProjectInputs
  private let records: ProjectRecords
  private var report = Project.Report()
  /// The manifests, journals and previews of batches whose images the lock file takes over.
  private var batchFiles: [String] = []
  private var pathsInCells: Set<String> = []

  /// Opens the inputs and reads the lock file.
  ///
  /// - Parameter names: The outputs to build. It is empty for all.
  package init(_ project: ResolvedProject, outputNames names: [String], options: Options) throws {
    let known = project.outputs.map(\.name)
    if let name = names.first(where: { !known.contains($0) }) {
      throw RatingsmithError(
        "there is no output \(name.quoted)", hint: "The outputs are \(known.listed(with: "and")).", place: project.path)
    }
    self.project = project
    self.options = options
    outputs = project.outputs.filter { names.isEmpty || names.contains($0.name) }
    directory = try Folder(creating: project.directory)
    guard options.isCheck || directory.tryLock(number: Self.lockNumber) else {
      throw RatingsmithError(
        "another build is running in this directory", hint: "Wait for it.", place: project.path, code: .outputLocked)
    }
    records = ProjectRecords(lock: try LockFile(path: project.lockPath))
    inputs = ProjectInputs(of: outputs, in: project, jobCount: options.jobs)
  }

  /// The files that the build has read so far, apart from the lock file.
  package var pathsRead: Set<String> {
    project.assets.pathsRead.union(inputs.paths + [project.path]).union(pathsInCells)
  }

  /// - Parameters:
  ///   - progress: Given the number of entries done and their total, over all outputs.
  ///   - onRowError: Given the directory and the error of each bad row.
  package func run(progress: @escaping (Int, Int) -> Void, onRowError: @escaping (String, RatingsmithError) -> Void)
    throws -> Project.Report
  {
    do {
      try takeOverManifests()
      try takeDownWithdrawnCards()
      let plan = try ProjectPlan(outputs: outputs, of: project, inputs: inputs, lock: records.lock, options: options)
      try JobContext.checkCancellation()
      addFailures(of: plan)
      if !plan.steps.isEmpty { try execute(plan, progress: progress, onRowError: onRowError) }
      return report
    } catch let error as RatingsmithError {
      var error = inputs.secrets.removed(from: error).worded(for: .project)
      if report.withdrawnFileCount > 0, !options.isCheck {
        error.message +=
          " (the build first deleted \(counted(report.withdrawnFileCount, "image")) of non-public reviews)"
      }
      throw error
    }
  }

  private func takeOverManifests() throws {
    let paths = outputs.flatMap { [project.getDirectory(ofOutput: $0.name)] + $0.targets.map(\.directory) }
    for path in Set(paths).sorted() where Files.isFolder(project.resolve(path)) {
      for (names, run) in try DirectoryState(path: project.resolve(path)).runs where run.manifestError == nil {
        for (file, record) in run.allRecords { records.lock.files["\(path)/\(file)"] = record }
        let preview = run.manifest?.mayHavePreview == true ? [names.preview] : []
        batchFiles += (preview + [names.journal, names.manifest]).map { "\(path)/\($0)" }.filter {
          Files.exists(project.resolve($0))
        }
      }
    }
  }

  /// The records are rewritten at once, so that no later error can leave a trace of such a review in the index.
  private func takeDownWithdrawnCards() throws {
    let paths = try ProjectTakedown(project: project, inputs: inputs).findWithdrawnCards(in: records.lock)
    guard !paths.isEmpty else { return }
    report.withdrawnFileCount = paths.count
    try removeFiles(paths)
    guard !options.isCheck else { return }
    var index = ProjectIndex()
    if let path = project.indexPath, Files.isFile(path), ProjectIndex.canReplace(fileAt: path) {
      index.carryOver(
        fromIndexAt: path, keepsProduct: { _ in true }, isRetained: { records.lock.files[resolveImage($0)] != nil })
      try write(index, to: path)
    }
    try commitLock()
  }

  private func addFailures(of plan: ProjectPlan) {
    for (output, error) in plan.failures {
      let error = inputs.secrets.removed(from: error)
      if let index = report.failures.firstIndex(where: { $0.error == error }) {
        report.failures[index].outputNames.append(output)
      } else {
        report.failures.append(Project.Report.Failure(outputNames: [output], error: error))
      }
    }
  }

  private func execute(
    _ plan: ProjectPlan, progress: @escaping (Int, Int) -> Void,
    onRowError: @escaping (String, RatingsmithError) -> Void
  ) throws {
    pathsInCells = Set(plan.steps.flatMap(\.plan.pathsInCells))
    let inputGuard = InputGuard(reading: pathsRead)
    let leftFiles = findLeftFiles(after: plan)
    for path in leftFiles { try inputGuard.check(deleting: project.resolve(path)) }
    try checkRecordPaths(against: inputGuard)
    let builtDirectories = plan.directories
    let earlierFiles = records.lock.groupFiles(by: builtDirectories)
    let diffs = try plan.steps.map {
      try compare($0, earlierFiles: earlierFiles[$0.target.directory] ?? [:], inputGuard: inputGuard)
    }

    let earlierRecords = records.lock.files
    records.lock.files = earlierRecords.filter { LockFile.findDirectory(of: $0.key, among: builtDirectories) == nil }
    let totalCount = plan.steps.reduce(0) { $0 + $1.plan.entryCount }
    var doneCount = 0
    for (step, diff) in zip(plan.steps, diffs) {
      // Inputs that only a total or a comparison brings together are not merged by product.
      let names = step.output.inputNames
      if project.indexPath != nil, !records.hasProducts(of: names), names.count == 1 || !step.plan.rows.table.isTotal {
        try records.addProducts(
          of: inputs.makeProductPlan(of: names), inputNames: names, jobs: step.target.batch.options.jobs,
          idleWorkers: plan.idleWorkers)
      }
      let path = step.target.directory
      let stepReport = try draw(
        step, diff: diff, inputGuard: inputGuard,
        progress: { [doneCount] done, _ in progress(doneCount + done, totalCount) },
        onRowError: { onRowError(path, $0) })
      report.directories.append(
        Project.Report.Directory(path: path, inputNames: step.output.inputNames, report: stepReport))
      doneCount += step.plan.entryCount
    }
    for path in records.keptFiles { records.lock.files[path] = earlierRecords[path] }
    try removeLeftFiles(leftFiles)
    try commitRecords(of: plan)
  }

  /// Returns the recorded files that are in no directory of the project, and that this build may delete.
  private func findLeftFiles(after plan: ProjectPlan) -> [String] {
    let targets = Set(project.outputs.flatMap(\.targets).map(\.directory))
    let built = Set(plan.steps.map { project.getDirectory(ofOutput: $0.output.name) })
    // An output that left may have been renamed, so its files stay until every output has been built.
    let isWhole = plan.isWhole
    return records.lock.files.keys.filter { path in
      LockFile.findDirectory(of: path, among: targets) == nil
        && (isWhole || LockFile.findDirectory(of: path, among: built) != nil)
    }.sorted()
  }

  /// On a file system that ignores case, the file of an output that was renamed from `Stars` to `stars` is the new one.
  private func removeLeftFiles(_ paths: [String]) throws {
    guard !paths.isEmpty else { return }
    for path in paths { records.lock.files[path] = nil }
    let remaining = Dictionary(records.lock.files.keys.map { (TextDecoding.caseFolded($0), $0) }) { first, _ in first }
    let getStamp = { [project] (path: String) in FileStamp(path: project.resolve(path)) }
    let existing = paths.filter { path in
      getStamp(path).map { $0 != remaining[TextDecoding.caseFolded(path)].flatMap(getStamp) } ?? false
    }
    report.removedFileCount = existing.count
    try removeFiles(existing)
  }

  private func checkRecordPaths(against inputGuard: InputGuard) throws {
    try inputGuard.check(replacing: project.lockPath)
    guard let path = project.indexPath else { return }
    try inputGuard.check(replacing: path)
    let isLock = Files.makeRelative(path, to: project.lockPath) == "."
    guard isLock || !options.overwrites && !ProjectIndex.canReplace(fileAt: path) else { return }
    throw RatingsmithError(
      "\(path) would be replaced, but it is not an index", hint: "Choose another path, or add \(option: "overwrite").",
      option: "index", place: project.path, code: .outputConflict)
  }

  /// Returns nil for a directory that does not exist yet. It throws if the step would replace a file that it must not.
  private func compare(_ step: ProjectPlan.Step, earlierFiles: [String: FileRecord], inputGuard: InputGuard) throws
    -> BatchDiff?
  {
    let batch = step.target.batch
    guard Files.isFolder(batch.destination) else { return nil }
    let state = DirectoryState(
      path: batch.destination,
      records: earlierFiles.mapValues {
        FileRecord(kind: step.plan.kind, review: $0.review, fingerprint: $0.fingerprint)
      })
    let diff = BatchDiff(plan: step.plan, state: state)
    try LossGuard(
      plan: step.plan, diff: diff, inputs: inputGuard, options: batch.options, renderers: step.renderers,
      recordName: "\(project.lockPath) does not list it"
    ).check()
    return diff
  }

  private func draw(
    _ step: ProjectPlan.Step, diff: BatchDiff?, inputGuard: InputGuard, progress: @escaping (Int, Int) -> Void,
    onRowError: @escaping (RatingsmithError) -> Void
  ) throws -> Batch.Report {
    let batch = step.target.batch
    let sink: any Sink =
      options.isCheck
      ? ComparingSink(directory: batch.destination) : FolderSink(folder: try Folder(creating: batch.destination))
    let journal = Journal(name: journalName, in: directory, pathPrefix: step.target.directory + "/")
    return try BatchExecutor(
      batch, plan: step.plan, diff: diff, sink: sink, journal: options.isCheck ? nil : journal,
      recorder: records.makeRecorder(for: step.target, of: step.output, plan: step.plan), inputs: inputGuard
    ).execute(with: step.renderers, progress: progress, onRowError: onRowError)
  }

  private func commitRecords(of plan: ProjectPlan) throws {
    let isWhole = plan.isWhole
    let builtDirectories = plan.directories
    if let path = project.indexPath {
      if !isWhole || !records.keptFiles.isEmpty {
        // A product that never had an image may be of an input that was not read.
        var index = records.index
        index.carryOver(
          fromIndexAt: path, keepsProduct: { !isWhole && !$0 },
          isRetained: { file in
            let path = resolveImage(file)
            return records.keptFiles.contains(path)
              || records.lock.files[path] != nil && LockFile.findDirectory(of: path, among: builtDirectories) == nil
          })
        records.index = index
      }
      try write(records.index, to: path)
    }
    let earlierHashes = isWhole ? [:] : records.lock.productHashes
    records.lock.productHashes = earlierHashes.merging(plan.productHashes) { $1 }
    try commitLock()
  }

  private var journalName: String { LockFile.makeJournalName(forLockAt: project.lockPath) }

  private func resolveImage(_ file: String) -> String { Files.resolve(file, in: project.outputDirectory) }

  private func removeFiles(_ paths: [String]) throws {
    let inputGuard = InputGuard(reading: pathsRead)
    for path in paths {
      if !options.isCheck { try inputGuard.removeUnlessRead(path, from: directory) }
      records.lock.files[path] = nil
    }
  }

  private func write(_ index: ProjectIndex, to path: String) throws {
    let mainOutputs = project.outputs.filter { $0.targets[0].batch.options.kind != .review }.map(\.name)
    try write(index.serialize(mainOutputs: mainOutputs), to: path)
  }

  /// The journal and the manifests go last, so that every image has a record at all times.
  private func commitLock() throws {
    try write(records.lock.serialize(), to: project.lockPath)
    for path in batchFiles + [journalName] where Files.exists(project.resolve(path)) {
      if path != journalName { report.changedRecords.append(project.resolve(path)) }
      if !options.isCheck { try directory.remove(path) }
    }
  }

  private func write(_ bytes: [UInt8], to path: String) throws {
    guard !Files.isFile(path) || (try? Files.read(path, limit: (bytes.count, ""))) != bytes else { return }
    if !report.changedRecords.contains(path) { report.changedRecords.append(path) }
    if !options.isCheck { try Files.write(bytes, to: path) }
  }
}

import RatingLayout
import RatingSystem

/// Stops a run, before its first write, if it would replace or delete a file that it must not.
struct LossGuard {
  let plan: BatchPlan
  let diff: BatchDiff
  let inputs: InputGuard
  let options: BatchOptions
  let renderers: RendererPool
  /// What lists the directory's files, for messages.
  var recordName = "no manifest in the directory lists it"

  private var state: DirectoryState { diff.state }

  func check() throws {
    // Only a file that exists can be an input.
    for file in diff.unrecordedFiles.values.joined().sorted() { try inputs.check(replacing: state.path(of: file)) }
    if inputs.mayRead(from: state.path) {
      for file in plan.entryIndices.lazy.flatMap(plan.listFiles) where state.isRecorded(file) {
        try inputs.check(replacing: state.path(of: file))
      }
    }
    if options.prunes {
      for file in diff.unplannedFiles { try inputs.check(deleting: state.path(of: file)) }
      if !options.isForced { try checkLostNames() }
    }
    if !options.overwrites { try checkUnrecordedFiles() }
  }

  /// A truncated export, an error response or another kind's command would otherwise empty the directory.
  private func checkLostNames() throws {
    let lostNameCount = diff.countLostNames()
    guard 2 * lostNameCount > diff.nameCount else { return }
    let kinds = diff.otherKinds.map(\.rawValue).listed(with: "and")
    throw RatingsmithError(
      "\(lostNameCount.grouped) of the \(counted(diff.nameCount, "name")) in \(state.path) would go, which is over half",
      hint: diff.otherKinds.isEmpty
        ? "Check the table. If it is right, add \(option: "force")."
        : "The directory holds images of kind \(kinds). Use another for kind \(plan.kind.rawValue), or add \(option: "force") to delete them.",
      option: "prune", code: .tooManyDeletions)
  }

  /// Draws the entries whose files exist without a record. A file that already has the right bytes is not a conflict.
  private func checkUnrecordedFiles() throws {
    guard !diff.unrecordedFiles.isEmpty else { return }
    try renderers.makeEncodingPool().draw(
      diff.unrecordedFiles.keys.sorted(), count: diff.unrecordedFiles.count,
      transform: { outcomes in
        outcomes.drawn.lazy.flatMap { zip(plan.listFiles(ofEntry: $0.entryIndex), $0.picture.files) }.first {
          name, file in
          let path = state.path(of: name)
          return !state.isRecorded(name) && Files.exists(path) && !Files.isFile(path, containing: file.bytes ?? [])
        }?.0
      },
      consume: { conflict in if let conflict { throw makeConflictError(file: conflict) } })
  }

  private func makeConflictError(file: String) -> RatingsmithError {
    let otherCount = diff.unrecordedFiles.values.joined().count - 1
    let others = otherCount == 0 ? "" : " (or \(counted(otherCount, "other file")) with an image's name)"
    let invalid = state.runs.filter { $1.manifestError != nil }.map(\.key.manifest).sorted()
    let cause = invalid.isEmpty ? "" : ", and \(invalid.listed(with: "and")) cannot be parsed"
    return RatingsmithError(
      "\(state.path(of: file)) would be replaced, but \(recordName)\(others)\(cause)",
      hint: "Choose another directory or \(option: "name"), or add \(option: "overwrite") to replace it.",
      option: "output", code: .outputConflict)
  }
}

import RatingLayout
import RatingOptions
import RatingSystem

/// The difference between a plan and the recorded state of its output directory. Computing it changes no file.
struct BatchDiff: Sendable {
  /// The earlier images that remain after a run, by the reason.
  struct RetainedFiles {
    /// No entry has them any more, so `prune` deletes them.
    var stale: [String] = []
    /// Their rows failed.
    var kept: [String] = []
    /// Another shard now draws them, and its manifest does not list them yet.
    var transferred: [String] = []
  }

  /// The planned files that exist and that no run recorded, by entry index.
  private(set) var unrecordedFiles: [Int: [String]] = [:]
  /// The records of this shard's earlier runs, by file name.
  let records: [String: FileRecord]
  /// The kinds of the recorded images, other than the plan's.
  let otherKinds: [Kind]
  /// The number of names that have a recorded image, and of those that the plan loses.
  private(set) var nameCount = 0
  private(set) var lostNameCount = 0

  /// The recorded files that exist, by case-folded name, because the file system may ignore case.
  private var filesByName: [String: [String]] = [:]
  /// The recorded files that the plan has too, with the index of their entry.
  private var plannedFiles: [String: Int] = [:]
  private var plannedNames: Set<String> = []
  private let plan: BatchPlan
  let state: DirectoryState

  init(plan: BatchPlan, state: DirectoryState) {
    self.plan = plan
    self.state = state
    let ownRecords = state.runs[plan.runFiles].map { Dictionary($0.allRecords.lazy.map { ($0, $1) }) { $1 } } ?? [:]
    records = ownRecords.filter { Files.isFile(state.path(of: $0.key)) }
    otherKinds = Kind.allCases.filter { [records] kind in
      kind != plan.kind && records.values.contains { $0.kind == kind }
    }
    for file in records.keys { filesByName[Self.fold(Rendition.name(inFile: file)), default: []].append(file) }
    matchPlannedFiles()
    findUnrecordedFiles()
    nameCount = filesByName.count
    lostNameCount = filesByName.count { name, files in isLost(name, files: files) }
  }

  /// The recorded files that no shard of the plan writes. `prune` deletes those whose rows do not fail.
  var unplannedFiles: [String] { records.keys.filter { plannedFiles[$0] == nil } }

  /// Classifies the recorded files that the run did not write.
  ///
  /// - Parameter failures: The rows that failed, in this shard or before grouping.
  func findRetainedFiles(after failures: [RowFailure]) -> RetainedFiles {
    let failedNames = Set(failures.map { Self.fold($0.name) })
    // The cells of a malformed row may have shifted, so it could be the row of any name that is missing.
    let hasUnidentifiedFailure = failures.contains { !$0.isNameCertain && filesByName[Self.fold($0.name)] == nil }
    let failedEntries = Set(failures.compactMap(\.entryIndex))
    var retained = RetainedFiles()
    for (name, files) in filesByName {
      for file in files {
        if let index = plannedFiles[file] {
          let owner = plan.runFiles(ofEntry: index)
          if failedEntries.contains(index) { retained.kept.append(file) }
          if owner != plan.runFiles, state.runs[owner]?.manifest?.images[file] == nil {
            retained.transferred.append(file)
          }
        } else if failedNames.contains(name) || hasUnidentifiedFailure && !plannedNames.contains(name) {
          retained.kept.append(file)
        } else {
          retained.stale.append(file)
        }
      }
    }
    retained.stale.sort()
    retained.kept.sort()
    return retained
  }

  private mutating func matchPlannedFiles() {
    guard !records.isEmpty else { return }
    plannedNames = Set(plan.rows.table.groupErrors.first.map { Self.fold($0.name) })
    for (index, name) in plan.names.enumerated() {
      let foldedName = Self.fold(name)
      guard let recordedFiles = filesByName[foldedName] else { continue }
      plannedNames.insert(foldedName)
      let files = plan.listFiles(ofEntry: index)
      for recorded in recordedFiles where files.contains(where: { isSameFile($0, as: recorded) }) {
        plannedFiles[recorded] = index
      }
    }
  }

  private mutating func findUnrecordedFiles() {
    for index in plan.entryIndices {
      for file in plan.listFiles(ofEntry: index) where !state.isRecorded(file) && Files.exists(state.path(of: file)) {
        guard filesByName[Self.fold(plan.names[index])]?.contains(where: { isSameFile(file, as: $0) }) != true else {
          continue
        }
        unrecordedFiles[index, default: []].append(file)
      }
    }
  }

  /// A dropped format loses no name, but a change of kind does. If the kind was not recorded, only a file that the plan
  /// writes again shows that the name is kept.
  private func isLost(_ name: String, files: [String]) -> Bool {
    let kinds = files.map { records[$0]?.kind }
    if kinds.allSatisfy({ $0 == nil }), !files.contains(where: { plannedFiles[$0] != nil }) { return true }
    return !plannedNames.contains(name) || kinds.contains { $0 != nil && $0 != plan.kind }
  }

  /// On a file system that ignores case, `Kettle.svg` is `kettle.svg`.
  private func isSameFile(_ file: String, as other: String) -> Bool {
    file.utf8.elementsEqual(other.utf8)
      || Self.fold(file) == Self.fold(other)
        && FileStamp(path: state.path(of: file)) == FileStamp(path: state.path(of: other))
  }

  private static func fold(_ name: String) -> String { TextDecoding.caseFolded(name) }
}

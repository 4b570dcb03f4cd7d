import RatingImport
import RatingLayout
import RatingSystem

/// Deletes the cards of the reviews that a table marks as non-public, and every published trace of them.
///
/// It runs before the table is loaded, so nothing that stops the rest of the run can keep such a card online.
struct ReviewTakedown {
  let batch: Batch
  let tables: TableSet
  let directory: Folder

  /// Returns the names of the files that it deleted, or that a dry run would delete.
  func removeWithdrawnCards(recordedIn earlierState: DirectoryState) throws -> Set<String> {
    let identities = Set(earlierState.runs.values.flatMap { $0.allRecords.compactMap(\.value.review) })
    guard !identities.isEmpty else { return [] }
    let withdrawn = try WithdrawalScan.findWithdrawn(
      among: identities, in: tables.sources, query: batch.makeSubjectTemplate().query)
    guard !withdrawn.isEmpty else { return [] }

    directory.lockExclusively()
    defer { directory.unlockExclusively() }
    // Another shard may have done this since the state was read.
    let state = try DirectoryState(path: directory.path)
    let filesByRun = state.runs.mapValues {
      $0.allRecords.filter { $0.value.review.map(withdrawn.contains) == true }.map(\.key)
    }
    let files = Set(filesByRun.values.joined())
    guard !batch.options.isDryRun, !files.isEmpty else { return files }

    let inputs = InputGuard(reading: batch.pathsRead)
    for file in files { try inputs.check(deleting: state.path(of: file)) }
    let previews = filesByRun.filter { !$1.isEmpty && state.runs[$0]?.manifest?.mayHavePreview == true }.map(
      \.key.preview)
    for file in try files + previews + directory.abandonedFiles() { try inputs.removeUnlessRead(file, from: directory) }
    try batch.options.indexPath.map { try SiteIndex.removeEntries(of: files, fromIndexAt: $0) }
    // The manifests come last, so that a run which is killed before this point finds the cards again.
    try state.removeRecords(of: files)
    return files
  }
}

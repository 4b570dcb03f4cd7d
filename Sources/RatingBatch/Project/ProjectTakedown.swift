import RatingImport
import RatingLayout
import RatingSystem

/// Finds the cards in a project's lock file whose reviews are no longer public. It loads no table, so an input that fails
/// cannot keep such a card online.
struct ProjectTakedown {
  let project: ResolvedProject
  let inputs: ProjectInputs

  /// Returns the cards' paths.
  func findWithdrawnCards(in lock: LockFile) throws -> [String] {
    let directories = Set(project.outputs.map { project.getDirectory(ofOutput: $0.name) })
    let cards = lock.files.compactMap { path, record in record.review.map { (path: path, review: $0) } }
    let groups = Dictionary(grouping: cards) { LockFile.findDirectory(of: $0.path, among: directories) }
    return try groups.flatMap { directory, cards in
      // The cards of an output that left the project may be of any input.
      let output = project.outputs.first { project.getDirectory(ofOutput: $0.name) == directory }
      let sources = inputs.listSources(of: output?.inputNames ?? project.inputs.map(\.name))
      let batch = output?.targets.first { $0.batch.options.kind == .review }?.batch
      var query =
        try batch?.makeSubjectTemplate().query
        ?? SubjectTemplate(.review, settings: [], assets: project.assets.root).query
      query.chunking.jobCount = inputs.jobCount
      let withdrawn = try WithdrawalScan.findWithdrawn(among: Set(cards.map(\.review)), in: sources, query: query)
      return cards.filter { withdrawn.contains($0.review) }.map(\.path)
    }.sorted()
  }
}

import RatingLayout
import RatingSystem

/// Draws the entries of a plan on several threads, each with its own `RowRenderer`.
final class RendererPool {
  private let plan: BatchPlan
  private let jobs: Int
  private let isDryRun: Bool
  private let cache = PictureCache()
  private let idleWorkers: IdleWorkers

  init(plan: BatchPlan, jobs: Int, isDryRun: Bool, idleWorkers: IdleWorkers = IdleWorkers()) {
    self.idleWorkers = idleWorkers
    self.plan = plan
    self.jobs = jobs
    self.isDryRun = isDryRun
  }

  /// Returns a pool that encodes its images, even if this one is for a dry run.
  func makeEncodingPool() -> RendererPool {
    isDryRun ? RendererPool(plan: plan, jobs: jobs, isDryRun: false, idleWorkers: idleWorkers) : self
  }

  /// Throws an error that every row would have, so that it is reported once, before anything is written. It encodes no
  /// image, so that an unchanged run encodes none.
  func checkOptions() throws {
    try RowRenderer(
      plan: plan.rows, renditions: plan.renditions, isDryRun: true, cache: PictureCache(), idleWorkers: idleWorkers
    )
    .checkOptions(sampleRows: 0..<min(plan.names.count, 20))
  }

  /// Draws entries in chunks.
  ///
  /// - Parameters:
  ///   - indices: The indices of the entries.
  ///   - count: The number of `indices`.
  ///   - verifier: Finds the files that need not be encoded.
  ///   - transform: Called for each chunk on the thread that drew it.
  ///   - consume: Called with each result of `transform`, in order, by one thread at a time.
  func draw<Product>(
    _ indices: some Sequence<Int>, count: Int, verifier: FileVerifier? = nil,
    transform: @escaping (RowOutcomes) throws -> Product,
    consume: @escaping (Product) throws -> Void
  ) throws {
    // A page keeps its photographs in memory until it is written.
    let chunkSize = (count / (8 * jobs)).clamped(to: plan.rows.makesPages ? 1...4 : 1...64)
    var iterator = indices.makeIterator()
    try Pipeline<[Int], Product>.run(
      jobs: min(jobs, count),
      next: {
        let chunk = (0..<chunkSize).compactMap { _ in iterator.next() }
        return chunk.isEmpty ? nil : chunk
      },
      makeWorker: { [self] in
        let renderer = try RowRenderer(
          plan: plan.rows, renditions: plan.renditions, isDryRun: isDryRun, cache: cache, idleWorkers: idleWorkers)
        return { [self] in try transform(drawChunk($0, with: renderer, verifier: verifier)) }
      },
      take: consume)
  }

  private func drawChunk(_ indices: [Int], with renderer: RowRenderer, verifier: FileVerifier?) throws -> RowOutcomes {
    let table = plan.rows.table
    var outcomes = RowOutcomes()
    for index in indices {
      let name = plan.names[index]
      do {
        let (picture, entry) = try renderer.picture(ofRow: index) {
          verifier?.verify(name + $1.suffix, sceneHash: $0, rendition: $1)
        }
        let markup = try plan.rows.markup?.pieces(for: picture, entry: entry, name: name, title: entry.title)
        outcomes.drawn.append(
          DrawnRow(
            entryIndex: index, name: name, entry: entry, picture: picture, record: plan.makeRecord(ofEntry: index),
            markup: markup))
      } catch let error as RatingsmithError where error.kind == .input {
        let row = table.name(at: index).row
        outcomes.failures.append(
          plan.rows.makeFailure(
            table.locate(error, atEntry: index), entryIndex: index, row: row, name: name,
            isNameCertain: table.isIntact(at: index)))
      }
      try JobContext.checkCancellation()
    }
    return outcomes
  }
}

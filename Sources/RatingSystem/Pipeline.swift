/// Does work on several threads, and takes the results in the order in which the work was handed out.
package final class Pipeline<Work, Product>: @unchecked Sendable {
  private struct State {
    var taken = 0
    var finished: [Int: Product] = [:]
    var failure: (any Error)?
  }

  private let state = Monitor(State())
  /// The number of pieces of work handed out. Its lock is held during `next`.
  private let claimedCount = Monitor(0)
  private let jobs: Int
  private let next: () -> Work?
  private let makeWorker: () throws -> (Work) throws -> Product
  private let take: (Product) throws -> Void

  /// Calls to `next` never overlap, and nor do calls to `take`, but one of each may run at the same time. `makeWorker` is
  /// called once on each thread. Every thread has ended when this returns.
  package static func run(
    jobs: Int, next: @escaping () -> Work?, makeWorker: @escaping () throws -> (Work) throws -> Product,
    take: @escaping (Product) throws -> Void
  ) throws {
    let pipeline = Pipeline(jobs: jobs, next: next, makeWorker: makeWorker, take: take)
    // If the system allows fewer threads, the others do the work.
    let helpers = (1..<pipeline.jobs).compactMap { _ in try? SystemThread { pipeline.work() } }
    pipeline.work()
    for helper in helpers { helper.join() }
    if let failure = pipeline.state.update({ $0.failure }) { throw failure }
  }

  private init(
    jobs: Int, next: @escaping () -> Work?, makeWorker: @escaping () throws -> (Work) throws -> Product,
    take: @escaping (Product) throws -> Void
  ) {
    self.jobs = max(1, jobs)
    self.next = next
    self.makeWorker = makeWorker
    self.take = take
  }

  private func work() {
    do {
      let worker = try makeWorker()
      while let (number, work) = claim() { try deliver(worker(work), number: number) }
    } catch {
      state.update { $0.failure = $0.failure ?? error }
    }
  }

  /// Stores `product`, and calls `take` for each product that is due. `taken` advances only after that call, so one
  /// thread takes at a time while the others go on working.
  private func deliver(_ product: Product, number: Int) throws {
    let removeDue = { (state: inout State) in
      state.failure == nil ? state.finished.removeValue(forKey: state.taken) : nil
    }
    var due = state.update { state in
      state.finished[number] = product
      return removeDue(&state)
    }
    while let product = due {
      try take(product)
      due = state.update { state in
        state.taken += 1
        return removeDue(&state)
      }
    }
  }

  /// Takes the next piece of work. It waits if this thread is far ahead of the slowest, which limits how many results
  /// wait in memory.
  private func claim() -> (number: Int, work: Work)? {
    claimedCount.update { count in
      let number = count
      let isRunning = state.update(when: { $0.failure != nil || number < $0.taken + 4 * jobs }, { $0.failure == nil })
      guard isRunning, let work = next() else { return nil }
      count += 1
      return (number, work)
    }
  }
}

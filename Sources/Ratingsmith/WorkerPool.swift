import RatingLayout
import RatingSystem

/// Lends workers to any number of threads, making them as they are needed.
package final class WorkerPool: Sendable {
  /// Sending a worker between threads is safe, because only the one call that took it from the list ever uses it.
  private struct Idle: @unchecked Sendable {
    let worker: Worker
  }

  private let limits: Limits
  private let idle = Monitor<[Idle]>([])

  package init(limits: Limits) {
    self.limits = limits
  }

  package func withWorker<Result>(_ body: (Worker) throws -> Result) rethrows -> Result {
    let taken = idle.update { $0.popLast() } ?? Idle(worker: Worker(limits: limits))
    defer { idle.update { if $0.count < 256 { $0.append(taken) } } }
    return try body(taken.worker)
  }
}

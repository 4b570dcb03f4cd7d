import RatingSystem

/// A thread pool for work that the threads which serve connections must not wait for. Each thread has a tool of its
/// own, such as a `Worker`.
final class Lane<Tool: SendableMetatype>: Sendable {
  typealias Job = @Sendable (Tool?) -> Void

  private let capacity: Int
  private let state = Monitor<(jobs: [Job], threads: [SystemThread], isOpen: Bool)>(([], [], true))

  /// - Parameters:
  ///   - threadCount: The number of threads.
  ///   - capacity: The highest number of waiting jobs. Nil is 256.
  ///   - makeTool: Is called once on each thread.
  init(threadCount: Int, capacity: Int? = nil, makeTool: @escaping @Sendable () -> Tool) throws {
    self.capacity = capacity ?? 256
    for _ in 0..<threadCount {
      let thread = try SystemThread { [state] in
        let tool = makeTool()
        while let (job, isOpen) = state.update(
          when: { !$0.jobs.isEmpty || !$0.isOpen }, notifying: .none,
          { $0.jobs.isEmpty ? nil : ($0.jobs.removeFirst(), $0.isOpen) })
        {
          job(isOpen ? tool : nil)
        }
      }
      state.update { $0.threads.append(thread) }
    }
  }

  /// Queues a job. It is called with nil instead of a tool if too many jobs are waiting, or if the lane closes before
  /// its turn.
  func submit(_ job: @escaping Job) {
    let isAccepted = state.update(notifying: .one) { state in
      guard state.isOpen, state.jobs.count < capacity else { return false }
      state.jobs.append(job)
      return true
    }
    if !isAccepted { job(nil) }
  }

  func close() {
    let threads = state.update { state in
      state.isOpen = false
      return state.threads
    }
    for thread in threads { thread.join() }
  }
}

import Synchronization

/// The cancellation flag of one long call, and how much of its tables it has read.
///
/// It is task-local, and a `SystemThread` inherits it, so reading, fetching and drawing need no parameter for it.
package final class JobContext: Sendable {
  private static let taskLocal = TaskLocal<JobContext?>(wrappedValue: nil)

  private let cancellationFlag = Atomic(false)
  private let readByteCount = Atomic(0)
  private let totalByteCount = Atomic(0)

  package init() {}

  /// Nil outside `run`.
  package static var current: JobContext? { taskLocal.get() }

  /// Throws `CancellationError` if the current job is cancelled.
  package static func checkCancellation() throws {
    if current?.isCancelled == true { throw CancellationError() }
  }

  /// Runs `body` on a new thread, as a job that is cancelled with the calling task.
  package static func runAsync<Value: Sendable>(_ body: @escaping @Sendable () throws -> Value) async throws -> Value {
    let context = JobContext()
    return try await withTaskCancellationHandler {
      try await withCheckedThrowingContinuation { continuation in
        do {
          try SystemThread { continuation.resume(with: Result { try context.run(body) }) }.detach()
        } catch { continuation.resume(throwing: error) }
      }
    } onCancel: {
      context.cancel()
    }
  }

  /// Returns a closure that calls `body` in the current job, for use on another thread.
  static func propagate(to body: @escaping @Sendable () -> Void) -> @Sendable () -> Void {
    guard let context = current else { return body }
    return { taskLocal.withValue(context, operation: body) }
  }

  package var isCancelled: Bool { cancellationFlag.load(ordering: .relaxed) }

  /// The bytes of the job's tables. A table can be read several times, so `done` is capped at `total`.
  package var readProgress: (done: Int, total: Int) {
    let total = totalByteCount.load(ordering: .relaxed)
    return (min(total, readByteCount.load(ordering: .relaxed)), total)
  }

  package func cancel() { cancellationFlag.store(true, ordering: .relaxed) }

  /// Runs `body` as the current job. After a cancellation, any error becomes `CancellationError`, because C libraries
  /// report an aborted read as malformed input.
  package func run<Value>(_ body: () throws -> Value) throws -> Value {
    do {
      return try Self.taskLocal.withValue(self, operation: body)
    } catch _ where isCancelled {
      throw CancellationError()
    }
  }

  func addTable(byteCount: Int) { totalByteCount.add(byteCount, ordering: .relaxed) }

  /// Counts a read, and throws `CancellationError` if the job is cancelled.
  func recordRead(byteCount: Int) throws {
    if isCancelled { throw CancellationError() }
    readByteCount.add(byteCount, ordering: .relaxed)
  }
}

import Glibc

/// State behind a lock, which threads can wait on. It is no quicker than Swift's `Mutex`, but the thread
/// sanitizer reports false races in that, so batches and the renderer use this even where nothing waits.
package final class Monitor<State>: @unchecked Sendable {
  /// How many of the waiting threads an update wakes.
  package enum Notification { case all, one, none }

  private var state: State
  private let mutex = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)
  private let condition = UnsafeMutablePointer<pthread_cond_t>.allocate(capacity: 1)

  package init(_ state: State) {
    self.state = state
    pthread_mutex_init(mutex, nil)
    pthread_cond_init(condition, nil)
  }

  deinit {
    pthread_mutex_destroy(mutex)
    pthread_cond_destroy(condition)
    mutex.deallocate()
    condition.deallocate()
  }

  /// Waits until `isReady`, runs `body`, and lets other waiting threads look again, as `notification` says.
  package func update<Result>(
    when isReady: (State) -> Bool = { _ in true }, notifying notification: Notification = .all,
    _ body: (inout State) throws -> Result
  ) rethrows -> Result {
    pthread_mutex_lock(mutex)
    defer {
      switch notification {
      case .all: pthread_cond_broadcast(condition)
      case .one: pthread_cond_signal(condition)
      case .none: break
      }
      pthread_mutex_unlock(mutex)
    }
    while !isReady(state) { pthread_cond_wait(condition, mutex) }
    return try body(&state)
  }

  /// Waits until `isReady`, or at most `timeoutMilliseconds`, and returns the state at that time.
  package func wait(timeoutMilliseconds: Int, until isReady: (State) -> Bool) -> State {
    var deadline = timespec()
    clock_gettime(CLOCK_REALTIME, &deadline)
    let nanoseconds = deadline.tv_nsec + timeoutMilliseconds * 1_000_000
    deadline = timespec(tv_sec: deadline.tv_sec + nanoseconds / 1_000_000_000, tv_nsec: nanoseconds % 1_000_000_000)
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    while !isReady(state), pthread_cond_timedwait(condition, mutex, &deadline) == 0 {}
    return state
  }
}

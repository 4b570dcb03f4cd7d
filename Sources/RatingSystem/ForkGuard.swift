import Glibc
import RatingBase
import Synchronization

/// Keeps the shared library from deadlocking in a forked child, which inherits every lock but only one thread.
///
/// `fork` waits for the calls in progress. If one outlasts the timeout, every call in the child throws.
package enum ForkGuard {
  private static let timeoutSeconds = 1.0
  /// Pango matches and sorts fonts on threads with this name, which can outlive the call that started them.
  private static let fontThreadPrefix = "[pango] Fc"

  private static let activeCallCount = Atomic(0)
  private static let isForking = Atomic(false)
  private static let wasIdleAtFork = Atomic(true)
  private static let mayHoldLocks = Atomic(false)

  /// Registers the handlers. Call it once.
  ///
  /// - Parameter resetChild: Runs in the child, before `fork` returns.
  package static func install(resetChild: @convention(c) () -> Void) {
    pthread_atfork({ ForkGuard.prepareFork() }, { ForkGuard.resumeParent() }, { ForkGuard.resumeChild() })
    pthread_atfork(nil, nil, resetChild)
  }

  /// Starts a call, after any fork in progress. Unless it throws, call `endCall` once.
  package static func beginCall() throws {
    guard !mayHoldLocks.load(ordering: .relaxed) else {
      throw RatingsmithError(
        "this process was forked during a long call on another thread, whose locks it would wait for",
        hint: "Fork before or after that call, or use the start method spawn or forkserver.", kind: .system)
    }
    while true {
      retainCall()
      guard isForking.load(ordering: .sequentiallyConsistent) else { return }
      endCall()
      SystemThread.sleep(milliseconds: 1)
    }
  }

  /// Extends the current call until one more `endCall`, for work that continues on another thread.
  package static func retainCall() { activeCallCount.add(1, ordering: .sequentiallyConsistent) }

  package static func endCall() { activeCallCount.subtract(1, ordering: .sequentiallyConsistent) }

  private static func prepareFork() {
    isForking.store(true, ordering: .sequentiallyConsistent)
    let deadline = SystemClock.seconds + timeoutSeconds
    var isIdle = false
    while true {
      isIdle = activeCallCount.load(ordering: .sequentiallyConsistent) == 0 && !hasFontThread()
      if isIdle || SystemClock.seconds > deadline { break }
      SystemThread.sleep(milliseconds: 1)
    }
    wasIdleAtFork.store(isIdle, ordering: .relaxed)
  }

  private static func resumeParent() { isForking.store(false, ordering: .sequentiallyConsistent) }

  private static func resumeChild() {
    if !wasIdleAtFork.load(ordering: .relaxed) { mayHoldLocks.store(true, ordering: .relaxed) }
    activeCallCount.store(0, ordering: .sequentiallyConsistent)
    isForking.store(false, ordering: .sequentiallyConsistent)
  }

  private static func hasFontThread() -> Bool {
    var paths = glob_t()
    defer { globfree(&paths) }
    guard glob("/proc/self/task/*/comm", GLOB_NOSORT, nil, &paths) == 0 else { return false }
    return (0..<Int(paths.gl_pathc)).compactMap { paths.gl_pathv[$0] }.contains { path in
      (try? Files.read(String(cString: path), limit: (64, "64 bytes")))?.starts(with: fontThreadPrefix.utf8) == true
    }
  }
}

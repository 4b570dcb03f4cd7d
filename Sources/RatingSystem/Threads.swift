import CLinux
import Glibc
import RatingBase

/// A thread of the system's own, for long work that would starve Swift's cooperative pool.
package struct SystemThread: Sendable {
  private final class Body {
    let run: () -> Void
    init(_ run: @escaping () -> Void) { self.run = run }
  }

  private var handle = pthread_t()

  package static var processorCount: Int { Int(usableProcessorCount()) }

  package init(_ body: @escaping @Sendable () -> Void) throws {
    let context = Unmanaged.passRetained(Body(JobContext.propagate(to: body)))
    let start: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { context in
      context.map { Unmanaged<Body>.fromOpaque($0).takeRetainedValue() }?.run()
      return nil
    }
    let code = pthread_create(&handle, nil, start, context.toOpaque())
    guard code != 0 else { return }
    context.release()
    throw RatingsmithError(cannot: "start", "a thread", code: code, isFile: false)
  }

  package func join() { pthread_join(handle, nil) }

  /// For a thread that nobody will wait for.
  package func detach() { pthread_detach(handle) }

  package static func sleep(milliseconds: Int) { usleep(UInt32(milliseconds) * 1_000) }
}

import Glibc

/// Gives the seconds since some fixed moment. Whatever expires takes one, so that a test can move time on.
package typealias SecondsClock = @Sendable () -> Double

package enum SystemClock {
  /// Seconds since some fixed moment. Setting the system's time does not move it.
  package static var seconds: Double {
    var time = timespec()
    clock_gettime(CLOCK_MONOTONIC, &time)
    return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
  }

  package static var unixTime: Int { time(nil) }
}

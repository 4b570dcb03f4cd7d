import CLinux
import Glibc
import RatingBase

/// The running process: its arguments, signals, standard streams and limits.
package enum CurrentProcess {
  /// Without the program's name. It throws if one is not UTF-8, which would otherwise name another file.
  package static func arguments() throws -> [String] {
    try (0..<Int(CommandLine.argc)).dropFirst().compactMap { CommandLine.unsafeArgv[$0] }.map { argument in
      guard let text = String(validatingCString: argument) else {
        throw RatingsmithError(
          "the argument \(String(cString: argument).quoted) is not UTF-8 text", hint: "Type it in a UTF-8 terminal.")
      }
      return text
    }
  }

  /// A variable of the environment. An empty one counts as not set.
  package static func variable(_ name: String) -> String? {
    getenv(name).map { String(cString: $0) }.flatMap { $0.isEmpty ? nil : $0 }
  }

  package static var id: Int32 { getpid() }

  /// Makes SIGINT and SIGTERM end the process if it is PID 1, as in a container. The kernel discards the signals for
  /// which PID 1 has no handler.
  package static func handleStopSignalsAsInit() {
    guard id == 1 else { return }
    for number in [SIGINT, SIGTERM] { signal(number) { _exit(128 + $0) } }
  }

  package static func exit(status: Int32) -> Never { Glibc.exit(status) }

  /// Makes a closed pipe, or a file past its quota, a failed write with a message and not a silent death.
  package static func surviveFailedWrites() {
    signal(SIGPIPE, SIG_IGN)
    signal(SIGXFSZ, SIG_IGN)
  }

  /// Has the C library keep some freed memory. A card with a photograph frees megabytes that the next needs again, and
  /// getting them back from the system took a tenth of its time.
  package static func keepFreedMemory() {
    mallopt(M_MMAP_THRESHOLD, 8 << 20)
    mallopt(M_TRIM_THRESHOLD, 32 << 20)
  }

  /// Raises the limit on open files so that `count` more fit, as far as that is allowed.
  ///
  /// - Returns: The limit, and how much of it is in use.
  package static func allowOpenFiles(_ count: Int) -> (limit: Int, inUse: Int) {
    let resource = __rlimit_resource_t(RLIMIT_NOFILE.rawValue)
    var limit = rlimit()
    getrlimit(resource, &limit)
    // Inherited descriptors are nearly always the lowest ones.
    let inUse = (0..<Int32(min(limit.rlim_cur, 1_024))).count { fcntl($0, F_GETFD) >= 0 }
    limit.rlim_cur = max(limit.rlim_cur, min(limit.rlim_max, rlim_t(inUse + count)))
    setrlimit(resource, &limit)
    getrlimit(resource, &limit)
    return (Int(clamping: limit.rlim_cur), inUse)
  }
}

package enum StandardStream {
  case output, error

  private var descriptor: Int32 { self == .output ? STDOUT_FILENO : STDERR_FILENO }

  package var isTerminal: Bool { isatty(descriptor) == 1 }

  package func write(_ bytes: UnsafeRawBufferPointer) throws {
    try Files.write(bytes, to: descriptor, name: self == .output ? "to standard output" : "to standard error")
  }
}

/// SIGTERM and SIGINT, held back so that a server can stop in good order. Make it before any thread starts, since
/// threads inherit which signals are held.
package struct StopSignals: Sendable {
  private var signals = sigset_t()

  package init() {
    sigemptyset(&signals)
    for number in [SIGTERM, SIGINT] { sigaddset(&signals, number) }
    pthread_sigmask(SIG_BLOCK, &signals, nil)
  }

  /// Whether one has come. It stays for `wait` to find.
  package var isPending: Bool {
    var pending = sigset_t()
    sigpending(&pending)
    return [SIGTERM, SIGINT].contains { sigismember(&pending, $0) == 1 }
  }

  /// Whether one came within the time.
  package func wait(milliseconds: Int) -> Bool {
    var (signals, interval) = (
      signals, timespec(tv_sec: milliseconds / 1_000, tv_nsec: milliseconds % 1_000 * 1_000_000)
    )
    return sigtimedwait(&signals, nil, &interval) >= 0
  }
}

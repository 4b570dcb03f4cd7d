import Glibc

/// Waits for a change in some files by polling them, which also works on network and container mounts.
package struct FileWatcher {
  /// A file's inode and the time, in nanoseconds, of its last change. No program can set that time.
  private struct Version: Equatable {
    let inode: ino_t
    let changeTime: Int
  }

  private var startTime = 0

  package init() {}

  /// Marks the time after which a change counts. Call it before the files are read.
  package mutating func begin() {
    var time = timespec()
    // File systems take their times from this clock.
    clock_gettime(CLOCK_REALTIME_COARSE, &time)
    startTime = time.nanoseconds
  }

  /// Returns true once a file has changed since `begin` and all have settled, or false if the wait was stopped.
  ///
  /// - Parameters:
  ///   - paths: They need not exist.
  ///   - isStopped: Waits for the given milliseconds, and returns whether to stop.
  package func waitForChange(in paths: Set<String>, isStopped: (Int) -> Bool) -> Bool {
    let paths = Array(paths)
    var versions = paths.map(Self.readVersion)
    var time = timespec()
    clock_gettime(CLOCK_REALTIME, &time)
    var hasChanged = versions.contains { (startTime...max(startTime, time.nanoseconds)).contains($0?.changeTime ?? 0) }
    while !isStopped(200 + paths.count / 50) {
      let current = paths.map(Self.readVersion)
      if hasChanged, current == versions, !paths.contains(where: Files.isBeingWritten) { return true }
      hasChanged = hasChanged || current != versions
      versions = current
    }
    return false
  }

  private static func readVersion(of path: String) -> Version? {
    Files.status(of: path).map { Version(inode: $0.st_ino, changeTime: $0.st_ctim.nanoseconds) }
  }
}

extension timespec {
  fileprivate var nanoseconds: Int { tv_sec * 1_000_000_000 + tv_nsec }
}

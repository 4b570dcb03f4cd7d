import RatingSources
import RatingSystem
import Synchronization

/// The threads behind the server's sources. Each source has its own, so a store that hangs holds up no other.
final class RunningSources: Sendable {
  private final class Switch: Sendable {
    let isOn = Atomic(false)
  }

  static let threadsPerSource = 4

  let byName: [String: LiveSource]
  private let lanes: [Lane<Fetch>]
  private let closing = Switch()

  init(_ options: ServerOptions, log: @escaping @Sendable (String) -> Void) throws {
    let isClosing: @Sendable () -> Bool = { [closing] in closing.isOn.load(ordering: .relaxed) }
    var lanes: [Lane<Fetch>] = []
    byName = try options.sources.listed().mapValues { source in
      // What would make every fetch fail stops the server now, and not its first request.
      try source.checkReadiness()
      let lane = try Lane<Fetch>(threadCount: Self.threadsPerSource) {
        let downloader = Downloader(isCancelled: isClosing)
        return { try source.reply(for: $0, using: downloader) }
      }
      lanes.append(lane)
      return LiveSource(
        source, lifetime: options.refreshInterval, queue: lane, clock: { SystemClock.seconds },
        log: { if !isClosing() { log($0) } })
    }
    self.lanes = lanes
    guard !byName.isEmpty else { return }
    _ = try SystemThread { [byName] in
      while !isClosing() {
        SystemThread.sleep(milliseconds: 100)
        for source in byName.values { source.releaseOverdueWaiters() }
      }
    }
  }

  /// Ends the fetches, which resumes everyone who waits.
  func close() {
    closing.isOn.store(true, ordering: .relaxed)
    for lane in lanes { lane.close() }
  }
}

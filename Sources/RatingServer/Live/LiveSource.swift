import RatingLayout
import RatingSources
import RatingSystem
import Synchronization

/// Asks a source about an id.
typealias Fetch = (_ id: String) throws -> WebReply

/// Where a source's fetches wait their turn.
protocol FetchQueue: Sendable {
  /// The job is given nil if it cannot have a turn.
  func submit(_ job: @escaping @Sendable (Fetch?) -> Void)
}

extension Lane: FetchQueue where Tool == Fetch {}

/// One source as the server uses it: its remembered answers, its fetches and the requests that wait for them.
final class LiveSource: Sendable {
  private struct Waiter {
    let deadline: Double
    let resume: @Sendable (Answer) -> Void
  }

  private struct State {
    var cache = AnswerCache()
    /// The ids that are being fetched or are queued, with whoever waits for each.
    var fetches: [String: [Waiter]] = [:]
    /// Until when the store has asked to be left alone.
    var pauseEnd = 0.0
    var nextLogTime = 0.0
  }

  /// GitHub's image proxy gives up after 4 seconds. With the interval between checks, this stays under 3.
  private static let longestWait = 2.8
  /// The most seconds for which an unknown id, and any other failure, are remembered.
  private static let missLifetime = 300.0
  private static let failureLifetime = 30.0

  let source: RatingSource
  private let lifetime: Double
  private let log: @Sendable (String) -> Void
  private let state = Mutex(State())
  private let queue: any FetchQueue
  private let clock: SecondsClock

  /// - Parameters:
  ///   - source: What to ask.
  ///   - lifetime: The seconds for which a rating is fresh.
  ///   - queue: Runs the fetches.
  ///   - clock: Gives the time.
  ///   - log: Told of failures, at most once a second.
  init(
    _ source: RatingSource, lifetime: Int, queue: any FetchQueue, clock: @escaping SecondsClock,
    log: @escaping @Sendable (String) -> Void
  ) {
    (self.source, self.lifetime, self.queue, self.clock, self.log) = (source, Double(lifetime), queue, clock, log)
  }

  /// The answer if it needs no waiting. A stale rating counts, and is renewed in the background.
  func readyAnswer(for id: String) -> Answer? { lookUp(id, waiter: nil) }

  /// Calls `resume` exactly once, on any thread, within 3 seconds.
  func awaitAnswer(for id: String, resume: @escaping @Sendable (Answer) -> Void) {
    let waiter = Waiter(deadline: clock() + Self.longestWait, resume: resume)
    if let answer = lookUp(id, waiter: waiter) { resume(answer) }
  }

  /// Starts a fetch if one is due. If it returns nil, it has kept the waiter.
  private func lookUp(_ id: String, waiter: Waiter?) -> Answer? {
    let now = clock()
    let (answer, startsFetch): (Answer?, Bool) = state.withLock { state in
      let entry = state.cache.entry(for: id)
      if let entry, now < entry.expiry { return (entry.answer, false) }
      let stale = entry?.isRating == true ? entry?.answer : nil
      if now < state.pauseEnd { return (stale ?? .failure(busy(for: state.pauseEnd - now)), false) }
      guard stale != nil || waiter != nil else { return (nil, false) }
      let isFirst = state.fetches[id] == nil
      state.fetches[id, default: []] += stale == nil ? [waiter].compactMap { $0 } : []
      return (stale, isFirst)
    }
    if startsFetch { queue.submit { [self] in fetch(id, using: $0) } }
    return answer
  }

  private func fetch(_ id: String, using ask: Fetch?) {
    let pause = state.withLock { $0.pauseEnd } - clock()
    guard let ask, pause <= 0 else { return finish(id, with: .failure(busy(for: pause)), keptFor: nil) }
    var askedPause: Double?
    do {
      let reply = try ask(id)
      if let seconds = source.pause(after: reply) {
        state.withLock { $0.pauseEnd = max($0.pauseEnd, clock() + seconds) }
        askedPause = seconds
      }
      if let rating = try source.rating(in: reply) {
        return finish(id, with: .success(rating.value), keptFor: lifetime)
      }
      let unknown = Refusal(status: 404, message: "\(source.name) has no \(id.quoted)")
      finish(id, with: .failure(unknown), keptFor: min(lifetime, Self.missLifetime))
    } catch let error as RatingsmithError where error == RatingSource.withheld.located(at: source.name) {
      finish(
        id, with: .failure(Refusal(status: 502, message: error.description)), keptFor: min(lifetime, Self.missLifetime))
    } catch {
      report(error, id: id)
      if let askedPause { return finish(id, with: .failure(busy(for: askedPause)), keptFor: nil) }
      let failure = Refusal(status: 502, message: "\(source.name) is not available")
      finish(id, with: .failure(failure), keptFor: min(lifetime, Self.failureLifetime))
    }
  }

  private func finish(_ id: String, with answer: Answer, keptFor seconds: Double?) {
    let waiters = state.withLock { state in
      if let seconds { state.cache.record(answer, for: id, until: clock() + seconds) }
      return state.fetches.removeValue(forKey: id) ?? []
    }
    for waiter in waiters { waiter.resume(answer) }
  }

  /// Their fetches go on, so that a later request finds the rating. Call it ten times a second.
  func releaseOverdueWaiters() {
    let now = clock()
    let overdue = state.withLock { state in
      let overdue = state.fetches.values.joined().filter { $0.deadline <= now }
      if !overdue.isEmpty { state.fetches = state.fetches.mapValues { $0.filter { $0.deadline > now } } }
      return overdue
    }
    for waiter in overdue { waiter.resume(.failure(Refusal(status: 504, message: "\(source.name) is slow to answer"))) }
  }

  private func busy(for seconds: Double) -> Refusal {
    Refusal(status: 503, message: "\(source.name) is busy", retryAfter: max(1, Int(max(0, seconds).rounded(.up))))
  }

  private func report(_ error: any Error, id: String) {
    let now = clock()
    let isDue = state.withLock { state in
      guard now >= state.nextLogTime else { return false }
      state.nextLogTime = now + 1
      return true
    }
    guard isDue else { return }
    log("id \(id.quoted) of \(Interface.commandLine(command: "serve").describe(error))")
  }
}

import RatingLayout
import RatingSources
import RatingSystem
import Synchronization
import Testing

@testable import RatingServer

/// A store and a clock that move only when the test says so.
private final class StillStore: FetchQueue {
  private let jobs = Mutex<[@Sendable (Fetch?) -> Void]>([])
  private let time = Mutex(0.0)

  func submit(_ job: @escaping @Sendable (Fetch?) -> Void) { jobs.withLock { $0.append(job) } }
  func wait(seconds: Double) { time.withLock { $0 += seconds } }

  func source(_ name: String) throws -> LiveSource {
    LiveSource(
      try SourceOptions().source(named: name), lifetime: 3_600, queue: self, clock: { self.time.withLock { $0 } },
      log: { _ in })
  }

  /// Answers every fetch that waits, and returns their number.
  @discardableResult func answer(_ status: Int, _ body: String = "", retryAfter: Int? = nil) -> Int {
    let waiting = jobs.withLock { jobs in
      defer { jobs = [] }
      return jobs
    }
    for job in waiting { job { _ in WebReply(status: status, body: Array(body.utf8), retryAfter: retryAfter) } }
    return waiting.count
  }
}

/// One request, and the rating or the status that it has been given so far.
private final class Request: Sendable {
  private let answer = Mutex<Answer?>(nil)

  init(_ id: String, of source: LiveSource) {
    source.awaitAnswer(for: id) { given in self.answer.withLock { $0 = given } }
  }

  var outcome: String {
    switch answer.withLock({ $0 }) {
    case .success(let rating): rating.score?.value.plain ?? "unrated"
    case .failure(let refusal): "\(refusal.status) \(refusal.message)"
    case nil: "waiting"
    }
  }
}

struct LiveSourceTests {
  private let store = StillStore()

  private func addOn(_ average: Double) -> String { #"{"ratings":{"average":\#(average),"count":9}}"# }

  private func ratedSource() throws -> LiveSource {
    let source = try store.source("amo")
    let requests = (0..<3).map { _ in Request("a", of: source) }
    #expect(store.answer(200, addOn(4.5)) == 1)
    #expect(requests.allSatisfy { $0.outcome == "4.5" })
    return source
  }

  @Test func aRatingIsRenewedBehindItsStaleCopy() throws {
    let source = try ratedSource()
    store.wait(seconds: 3_599)
    #expect(Request("a", of: source).outcome == "4.5" && store.answer(200, addOn(3)) == 0)
    store.wait(seconds: 2)
    #expect(Request("a", of: source).outcome == "4.5" && store.answer(200, addOn(3)) == 1)
    #expect(Request("a", of: source).outcome == "3")
  }

  @Test func anOutageKeepsTheRatingAndIsTriedAgainLater() throws {
    let source = try ratedSource()
    for (seconds, fetchCount) in [(3_601.0, 1), (29, 0), (2, 1)] {
      store.wait(seconds: seconds)
      #expect(Request("a", of: source).outcome == "4.5" && store.answer(500) == fetchCount)
    }
  }

  @Test(arguments: [401, 403, 404, 410]) func aRatingWhoseIDHasBecomeUnknownIsDropped(status: Int) throws {
    let source = try ratedSource()
    store.wait(seconds: 3_601)
    _ = Request("a", of: source)
    store.answer(status, retryAfter: 900)
    #expect(Request("a", of: source).outcome == #"404 amo has no "a""#)
    store.wait(seconds: 301)
    #expect(Request("a", of: source).outcome == "waiting" && store.answer(200, addOn(2)) == 1)
  }

  @Test(arguments: [(403, nil, 60.0), (429, nil, 60), (503, 120, 120)])
  func aThrottledSourceIsLeftAlone(status: Int, retryAfter: Int?, pause: Double) throws {
    let source = try store.source("appstore")
    let first = Request("1", of: source)
    store.answer(status, retryAfter: retryAfter)
    store.wait(seconds: pause - 1)
    #expect([first, Request("2", of: source)].allSatisfy { $0.outcome == "503 appstore is busy" })
    #expect(store.answer(status) == 0)
    store.wait(seconds: 2)
    #expect(Request("2", of: source).outcome == "waiting" && store.answer(status) == 1)
  }

  @Test func aSlowFetchGoesOnAfterItsRequestHasGivenUp() throws {
    let source = try store.source("amo")
    let request = Request("a", of: source)
    for outcome in ["waiting", "504 amo is slow to answer"] {
      store.wait(seconds: 1.5)
      source.releaseOverdueWaiters()
      #expect(request.outcome == outcome)
    }
    store.answer(200, addOn(4))
    #expect(Request("a", of: source).outcome == "4")
  }

  @Test(arguments: [
    ("mac-software", 0, "502 appstore: the source gives out no"), ("mac-software", 4, "4"), ("software", 0, "unrated"),
  ])
  func aWithheldRatingIsNotNoRating(kind: String, rating: Int, expected: String) throws {
    let request = Request("1", of: try store.source("appstore"))
    store.answer(
      200,
      #"{"resultCount":1,"results":[{"kind":"\#(kind)","trackId":1,"averageUserRating":\#(rating),"userRatingCount":\#(rating)}]}"#
    )
    #expect(request.outcome.hasPrefix(expected))
  }
}

import RatingLayout
import RatingSystem
import Ratingsmith
import StarGeometry
import Testing

@testable import RatingServer

struct RouterTests {
  private func router(data: DataFile? = nil) throws -> Router {
    Router(
      assets: try OperatorAssets(folder: fixtures.path + "/Icons"), data: data, sources: [:], sharesLiveImages: false)
  }

  /// The reply, and the pace at which it was drawn.
  private func get(_ target: String, from router: Router) -> (status: Int, text: String, pace: Pace) {
    var (route, pace) = (router.route(target), Pace.quick)
    while true {
      switch route {
      case .reply(let reply): return (reply.status, String(decoding: reply.body, as: UTF8.self), pace)
      case .image(let request):
        switch router.render(request, with: Worker(limits: .server), at: pace) {
        case .done(let reply): route = .reply(reply)
        case .needs(let slower): pace = slower
        }
      }
    }
  }

  @Test(arguments: [
    ("/rating/8.6/10.svg", 200, "8.6 out of 10"), ("/summary.svg?distribution=5:1,3:1", 200, "4 out of 5"),
    ("/badge/4.svg?v=2&label=A%26B", 200, "A&amp;B"), ("/healthz", 200, "ok"), ("/rating/4.html", 404, "not found"),
    ("/badge/shop/a.svg", 404, "no source"), ("/stepper/id/a.svg", 404, "shows no rating"),
    ("/rating/4.svg?format=png", 400, "a file's extension"), ("/rating/4.svg?on-icon=../x", 400, "no icon"),
    ("/card/4.png?style=overlay&image=flame.png&width=9000", 400, "smaller width"),
  ])
  func routes(target: String, status: Int, expected: String) throws {
    let reply = get(target, from: try router())
    #expect(reply.status == status && reply.text.contains(expected), "\(reply)")
  }

  @Test(arguments: [
    ("/badge/4.png", Pace.quick), ("/badge/4.pdf", .slow), ("/rating/4.png?scale=20", .slow), ("/card/4.svg", .slow),
    ("/card/4.jpg?image=flame.png", .photograph),
  ])
  func anImageWaitsOnlyBehindItsLike(target: String, pace: Pace) throws {
    let reply = get(target, from: try router())
    #expect(reply.status == 200 && reply.pace == pace)
  }

  private static let goodData = "sku,rating\na,4.5\nb,3.2\nc,4.1\n"

  /// What the server says of `c` once its data file has been replaced, and what it has logged.
  private func afterReplacingData(with text: String, isForced: Bool) throws -> (reply: String, log: String) {
    try withFiles(["data": Self.goodData]) { folder in
      var options = ServerOptions()
      options.isForced = isForced
      let log = Monitor("")
      let data = try DataFile(at: [folder + "/data"], options: options) { line in log.update { $0 = line } }
      try Files.write(Array(text.utf8), to: folder + "/data")
      for _ in 0..<2 { data.refresh { false } }
      return (get("/rating/id/c.svg", from: try router(data: data)).text, log.update { $0 })
    }
  }

  @Test(arguments: [
    ("sku,rating\n,4\n,3\n,2\n", "lost 3 of 3 names"),
    ("sku,rating\nc,2\n", "lost 2 of 3 names"), ("sku,rating\na,1.5\nb,2.5\nc,4", "middle of a row"),
    ("sku,rating\na,1.5\nb,2.5\nc", "middle of a row"),
  ])
  func badDataIsTakenOnlyByForce(text: String, cause: String) throws {
    let (reply, log) = try afterReplacingData(with: text, isForced: false)
    #expect(reply.contains("4.1 out of 5") && log.contains(cause) && log.contains("--force"), "\(log)")
    #expect(try !afterReplacingData(with: text, isForced: true).reply.contains("4.1 out of 5"))
  }

  @Test(arguments: [#"{"status":"error","rating":null}"#, "sku,stars\na,1\nb,1\nc,1\n"], [false, true])
  func tableWithoutColumnOfFirstSchemaIsRejected(text: String, isForced: Bool) throws {
    let (response, log) = try afterReplacingData(with: text, isForced: isForced)
    #expect(response.contains("4.1 out of 5") && log.contains("there is no column"), "\(log)")
  }

  @Test func newColumnDoesNotChangeFirstSchema() throws {
    let text = "sku,rating,overall_rating\na,1.5,1\nb,1.5,1\nc,2.5,1\n"
    #expect(try afterReplacingData(with: text, isForced: false).reply.contains("2.5 out of 5"))
  }

  @Test(arguments: ["sku,rating\nb,1.5\nc,2.5\n", "sku,rating\na,4.5\nb,3.2\nc,2.5"])
  func goodDataIsTaken(text: String) throws {
    #expect(try afterReplacingData(with: text, isForced: false).reply.contains("2.5 out of 5"))
  }

  private func withDataRouter(_ body: (Router) throws -> Void) throws {
    try withFiles(["data.csv": "sku,rating,story\nk,5,4\n", "ten.json": #"{"min": -5, "max": 10}"#]) { directory in
      var options = ServerOptions()
      options.columns = ["story"]
      let data = try DataFile(at: [directory + "/data.csv"], options: options) { _ in }
      try body(Router(assets: OperatorAssets(folder: directory), data: data, sources: [:], sharesLiveImages: false))
    }
  }

  @Test(arguments: [
    "rating/id/k.svg?max=10", "badge/id/k.svg?min=-5", "card/id/k.svg?MAX=10", "summary/id/k.svg?max={story}",
    "rating/id/k.svg?value={story}", "summary/id/k.svg?aspect=A:1", "summary/id/k.svg?aspect=A{{:1",
    "summary/id/k.svg?aspect=A:{story};B:1", "summary/id/k.svg?distribution=5:{story},1:900",
    "card/id/k.svg?entry=A:1:{story}",
  ])
  func queryCannotChangeAStoredRating(target: String) throws {
    try withDataRouter { router in
      let response = get("/" + target, from: router)
      #expect(response.status == 400 && response.text.contains("the data gives the rating"), "\(response)")
    }
  }

  @Test(arguments: ["rating/id/k.svg?theme=ten", "rating/id/k.svg?items=10", "summary/id/k.svg?aspect=A:{story}"])
  func storedRatingKeepsItsScale(target: String) throws {
    try withDataRouter { router in #expect(get("/" + target, from: router).text.contains(#"aria-label="5 out of 5"#)) }
  }
}

import Foundation
import RatingBatch
import RatingSystem
import Testing

/// The API for a server app.
struct RunTimeTests {
  @Test func aQueryDrawsWhatTheCommandDoes() throws {
    let expected = try svg("badge 4.3 --label Our shop")
    #expect(try renderer.svg(Query(.badge, query: "?value=4.3&label=Our+shop&utm_source=x")) == expected)
    #expect(try renderer.svg(Query(.badge, options: ["value": "4.3", "label": "Our shop"])) == expected)
    #expect(Format.allCases.map(\.mediaType).allSatisfy { $0.contains("/") })
  }

  @Test(arguments: [
    "max=500", "scale=300", "on-icon=\(fixtures.path)/Icons/flame.svg", "font=/etc/passwd", "theme=a.json",
  ])
  func aQueryHasTheServersLimitsAndNoFiles(option: String) {
    let error = #expect(throws: RatingsmithError.self) {
      try renderer.png(Query(.rating, query: "value=4&show-value&" + option))
    }
    #expect(error?.kind == .input && error?.description.contains("--") == false)
  }

  @Test func aTableGivesItsPlanAndItsRatings() throws {
    let table = try withFiles(["t.csv": "sku,rating\na,5\na,4\nb,1\n"]) {
      try Table($0 + "/t.csv", options: ["having": "count>1"])
    }
    #expect(table.plan.contains { $0 == ("group-by", "{sku}") })
    #expect(table.products.map(\.value) == [4.5] && table.products[0].distribution?[5] == 1)
    #expect(try renderer.svg(table.products[0].summary) == svg("summary none --distribution 5:1,4:1"))
  }

  @Test func cancelledProjectBuildIsCompletedByTheNext() async throws {
    let directory = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString).path
    defer { try? FileManager.default.removeItem(atPath: directory) }
    try Files.write(Array(("sku,rating\n" + (1...2_000).map { "p\($0),4\n" }.joined()).utf8), to: directory + "/t.csv")
    let project = try Project(
      name: "site", directory: directory, outputDirectory: "out", indexPath: "index.json",
      inputs: [Project.Input("shop", from: ["t.csv"])], outputs: [Project.Output("stars", model: Rating(nil))])
    try await Self.expectCancellation { _ = try await project.buildAsync(progress: $0) }
    #expect(!Files.exists(directory + "/index.json"))
    #expect(try await project.buildAsync().failures.isEmpty)
    #expect(try Files.names(in: directory + "/out/stars").count == 2_000 && Files.exists(directory + "/index.json"))
  }

  @Test func aCancelledBatchStops() async throws {
    let folder = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString)
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    defer { try? FileManager.default.removeItem(at: folder) }
    try ("rating\n" + String(repeating: "4\n", count: 50_000)).write(
      to: folder.appending(path: "t.csv"), atomically: false, encoding: .utf8)
    let batch = try Batch(folder.path + "/t.csv", to: folder.path + "/out")
    try await Self.expectCancellation { _ = try await batch.runAsync(progress: $0) }
    #expect(!FileManager.default.fileExists(atPath: folder.path + "/out/ratingsmith-manifest.json"))
  }

  /// Cancels `run` at its first call of the progress handler that it is given.
  private static func expectCancellation(
    of run: @escaping @Sendable (@escaping @Sendable (Int, Int) -> Void) async throws -> Void
  ) async throws {
    let (started, signal) = AsyncStream.makeStream(of: Void.self)
    // The run waits for the cancellation, so that it cannot finish first on a busy machine.
    let isCancelled = Monitor(false)
    let task = Task {
      defer { signal.finish() }
      try await run { _, _ in
        signal.finish()
        isCancelled.update(when: { $0 }, { _ in })
      }
    }
    for await _ in started {}
    task.cancel()
    isCancelled.update { $0 = true }
    await #expect(throws: CancellationError.self) { try await task.value }
  }
}

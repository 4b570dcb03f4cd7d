import RatingLayout
import Testing

struct SummaryTests {
  private let reviews = "summary none --distribution 5:113,4:51,3:16,2:3,1:10"

  @Test func theValueAndCountFollowFromTheDistribution() throws {
    #expect(
      try labels(of: make(reviews)) == ["4.3", "193 reviews", "5", "59%", "4", "26%", "3", "8%", "2", "2%", "1", "5%"])
    #expect(try labels(of: make("summary 4.6 --count 200 --distribution 5:1")).prefix(2) == ["4.6", "200 reviews"])
    #expect(try renderer.svg(Summary(distribution: [5: 113, 4: 51, 3: 16, 2: 3, 1: 10])) == svg(reviews))
  }

  @Test(arguments: ["1:10 2:3 3:16 4:51 5:113", "5: 113; 4: 51; 3: 16; 2: 3; 1: 10;", "4:51, 5:113, 3:16, 2:3, 1:10"])
  func theOrderAndSeparatorsDoNotMatter(text: String) throws {
    #expect(try svg("summary none --distribution \(text)") == svg(reviews))
  }

  @Test func countsMayBeGrouped() throws {
    let summary = try #require(try make("summary none --distribution 5:1,130,4:2.5K,1:12") as? Summary)
    #expect(summary.distribution == [5: 1_130, 4: 2_500, 1: 12])
  }

  @Test func percentagesAddUpAndNoReviewIsHidden() throws {
    var random = SeededGenerator(state: 4)
    for _ in 0..<50 {
      let counts = (1...5).map { ($0, random.pick([0, 1, 3, 7, 100, 4_000_000])) }
      let summary = Summary(distribution: Dictionary(uniqueKeysWithValues: counts))
      let shares = try labels(of: summary).filter { $0.hasSuffix("%") }
      let sum = shares.reduce(0) { $0 + ($1 == ">99%" ? 100 : Int($1.dropLast()) ?? 0) }
      let hasTies = Set(counts.map(\.1).filter { $0 > 0 }).count < counts.count { $1 > 0 }
      #expect(abs(sum - (counts.contains { $1 > 0 } ? 100 : 0)) <= (hasTies ? 1 : 0))
      #expect(shares.reversed().map { $0 == "0%" } == counts.map { $1 == 0 })
    }
  }

  @Test func aspectsGiveTheirMean() throws {
    let scene = try scene("summary none --aspect Story:4 --aspect Sound: mix:3 --aspect Music:none")
    #expect(
      scene.accessibleText
        == "3.5 out of 5 stars; Story: 4 out of 5 stars; Sound: mix: 3 out of 5 stars; Music: No rating")
    #expect(
      try labels(of: make("summary none --aspect A:8/10;B:7/10")) == [
        "7.5", "Overall", "/10", "A", "8.0/10", "B", "7.0/10",
      ])
    #expect(try labels(of: make("summary none --aspect A:8/10;B:3")).first == "3.5")
  }

  @Test func aLongScaleIsDrawnOnFiveItems() throws {
    #expect(try scene("summary none --max 100 --aspect Story:86").size.width < 500)
  }

  @Test func aRoundedBackgroundClearsTheContent() throws {
    let scene = try scene(reviews + " --background 123 --background-radius 24")
    #expect(scene.texts.allSatisfy { $0.origin.x + $0.run.advance * $0.size < scene.size.width - 12 })
  }

  @Test func colorsFollowTheLevel() throws {
    let bars = try scene(reviews + " --score-colors 0:red;3:blue;4:green").fillColors.filter(\.isOpaque).suffix(5)
    #expect(bars == [.green, .green, .blue, .red, .red])
    #expect(try scene(reviews + " --tint 1:red").fillColors.filter { $0 == .red }.count == 1)
  }

  @Test func barsStretchAndThePartsStack() throws {
    #expect(try scene(reviews + " --width 700").ink().maxX > 695)
    let (wide, stacked) = (try scene(reviews), try scene(reviews + " --max-width 200"))
    #expect(stacked.size.width == 200 && stacked.size.height > 1.8 * wide.size.height)
  }

  @Test(arguments: [
    ("--distribution 113,51,16", "does not name its levels"), ("--distribution 5:1,5:2", "the level 5 twice"),
    ("--distribution 10:3", "the level 10 is outside 0 to 5"), ("--distribution top:3", "not a number"),
    ("--distribution 5:-1", "is not a count"), ("--aspect Story", "not a name and a value"),
    ("--aspect Story:7", #"aspect "Story": the value 7 is outside"#),
    ("--aspect A:1 --distribution 5:1", "either aspects or a distribution"),
  ])
  func errors(options: String, expected: String) {
    #expect(failure { try svg("summary none \(options)") }.contains(expected))
  }
}

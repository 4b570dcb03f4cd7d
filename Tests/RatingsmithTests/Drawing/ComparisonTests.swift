import StarGeometry
import Testing

@testable import RatingLayout
@testable import RatingOptions
@testable import Ratingsmith

struct ComparisonTests {
  static let entries = "--entry Phone store:4.7:12,840 --entry Readers:8.8/10 --entry Critics:90% --entry New:none"

  @Test(arguments: [
    "comparison none", "comparison none --style row", "card none", "card none --style overlay --image flame.png",
  ])
  func everyEntryIsAnnouncedOnItsOwnScale(command: String) throws {
    let unit = command.contains("overlay") ? "" : " stars"
    #expect(
      try scene("\(command) \(Self.entries)").accessibleText
        == "Phone store: 4.7 out of 5\(unit), 12,840 reviews; Readers: 8.8 out of 10; Critics: 90%; New: No rating"
    )
  }

  @Test(arguments: [("Blade Runner: 2049:4", "Blade Runner: 2049", nil), ("A: 4: 12", "A", 12), ("a:b:4:7", "a:b", 7)])
  func aNameMayHoldColons(text: String, name: String, count: Int?) throws {
    #expect(try OptionValue.entry(text) == Comparison.Entry(name, 4, reviewCount: count))
  }

  @Test(arguments: ["Critics:7", "Critics:great", "Critics:", "Critics:4:many", "Critics"])
  func aBadEntryIsNamed(entry: String) {
    #expect(failure { try scene("comparison none --entry Fine:4 --entry \(entry)") }.contains("\"Critics\""))
  }

  @Test(arguments: ["", " --style row", " --locale ar", " --style row --direction rtl --max-width 300"], [1, 3, 12])
  func nothingCollides(options: String, count: Int) throws {
    let entries = (0..<count).map { " --entry \(String(repeating: "Wg ", count: 1 + $0 * $0)):\(8 * $0)%:\($0 * 999)" }
    let scene = try scene("comparison none --title Our best" + entries.joined() + options)
    let inks = scene.texts.map { $0.run.ink.transformed(scale: $0.size, offset: $0.origin) }
    let items = scene.nodes.compactMap {
      if case .fill(let figure, let at, _) = $0 { figure.bounds.transformed(offset: at) } else { nil }
    }
    for (index, ink) in inks.enumerated() {
      #expect(
        (inks.dropFirst(index + 1) + items).allSatisfy {
          $0.maxX <= ink.minX || ink.maxX <= $0.minX || $0.maxY <= ink.minY || ink.maxY <= $0.minY
        })
    }
  }

  @Test(arguments: [150, 600, 2_000]) func aStripFitsItsPoster(width: Int) throws {
    let scene = try scene("card none --style overlay --image flame.png --width \(width) \(Self.entries)")
    #expect(scene.ink().minX > 0 && scene.ink().maxX < Double(width) && scene.fillColors[0].isOpaque)
  }

  @Test func aCardHoldsASummary() throws {
    #expect(
      try scene("card none --title Pot --aspect A:4 --aspect B:5").accessibleText.hasPrefix(
        "Pot. 4.5 out of 5 stars; A"))
    #expect(failure { try scene("card none --aspect A:4 --entry B:5") }.contains("either"))
  }

  @Test func equalCountsShowEqualPercentages() throws {
    var random = SeededGenerator(state: 5)
    for _ in 0..<500 {
      let counts = Dictionary(uniqueKeysWithValues: (1...5).map { ($0, Int.random(in: 1...6, using: &random)) })
      let levels = try #require(
        try SummaryLevels(of: Summary(distribution: counts), scale: RatingScale(of: Rating(nil))))
      let shown = Dictionary(grouping: zip(levels.levels, levels.percentages), by: \.0.count)
      #expect(shown.values.allSatisfy { Set($0.map(\.1)).count == 1 })
      #expect((98...102).contains(levels.percentages.reduce(0, +)))
    }
  }

  @Test func halvesHaveLevelsOfTheirOwn() throws {
    #expect(
      try scene("summary none --distribution 4.5:3,4:1").accessibleText.contains("5 stars: 0%; 4.5 out of 5 stars: 75%")
    )
    #expect(failure { try scene("summary none --distribution 4.3:1") }.contains("neither whole nor a half"))
  }
}

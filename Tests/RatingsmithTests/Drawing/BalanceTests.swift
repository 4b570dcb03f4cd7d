import RatingLayout
import Ratingsmith
import StarGeometry
import Testing

/// The sizes and alignment of content in cards, overlays and summaries.
struct BalanceTests {
  private let overlay = "card none --style overlay --image marble.svg --width 600 --height 900"
  private let entries = (1...8).map { " --entry Source \($0):\($0)/10" }.joined()

  @Test func compactIsOneFullStar() throws {
    let compact = try scene("4.3 --count 1234 --style compact")
    #expect(compact.fillColors == [amber] && compact.texts.count == 2)
    #expect(try compact.texts.last?.run.id == scene("4.3 --count 1234 --count-format (%d)").texts.last?.run.id)
    #expect(try !scene("none --style compact").fillColors.contains(amber))
  }

  @Test func overlayKeepsOneTextSize() throws {
    let contents = [
      " --entry A:4", entries, entries + " --style list", " --value 4 --count 12345 --label A rather long label",
    ]
    let sizes = try contents.flatMap { try scene(overlay + $0).texts.map(\.size) }
    #expect(Set(sizes).count == 1)
  }

  @Test func overlayWrapsOrListsItsEntries() throws {
    let countRows = { (options: String) in Set(try scene(overlay + options).texts.map(\.origin.y)).count }
    #expect(try countRows(entries) == 4)
    #expect(try countRows(entries + " --style list") == 8)
  }

  @Test func overlayColorsValuesByScore() throws {
    let colors = try scene(overlay + " --entry A:1 --entry B:5 --score-colors 0:yellow;3:cyan").texts.map(\.color.light)
    #expect(colors[1] == Color.yellow.light && colors[3] == Color(hex: 0x00FFFF).light)
  }

  @Test func aspectsFillACardsPanel() throws {
    let card = try scene("card none --title Dune --aspect Story:4 --aspect Acting:4.5 --image marble.svg")
    #expect(card.texts.allSatisfy { $0.size >= 36 })
  }

  @Test func shortStoryReachesTheCoveredArea() throws {
    let story = try scene("review 5 --text Simply the best coffee. --author Tom --image marble.svg --frame story")
    let author = try #require(story.texts.last)
    #expect(author.size >= 44 && (0.82...0.86).contains(author.origin.y / story.size.height))
  }

  @Test func titleIsCentredOverCentredContent() throws {
    let summary = try scene("summary 4.8 --title Good --count 1234")
    let title = try #require(summary.texts.first)
    #expect(abs(title.origin.x + title.run.advance * title.size / 2 - summary.size.width / 2) < 1.5)
  }

  @Test func comparisonCountIsInParentheses() throws {
    #expect(try svg("comparison none --entry A:4.9:9") == svg("comparison none --entry A:4.9:9 --count-format (%d)"))
  }
}

import RatingLayout
import StarGeometry
import Testing

struct CardTests {
  private func titleLines(_ title: String, _ options: String = "") throws -> [String] {
    try labels(of: make("card 4 --no-show-value --image flame.png --title \(title)\(options)"))
  }

  @Test func hasTheSizeThatLinkPreviewsWant() throws {
    #expect(try renderer.size(of: Card(4.3)) == Size(width: 1_200, height: 630))
    #expect(try scene("card 4 --width 600").size == Size(width: 600, height: 315))
  }

  @Test func aTitleWrapsIntoEvenLines() throws {
    #expect(try titleLines("Kettle") == ["Kettle"])
    #expect(try titleLines("The Salt Road and Other Journeys") == ["The Salt Road and", "Other Journeys"])
  }

  @Test(arguments: ["many words ", "W", "塩の道、", "สวัสดีครับ", "كلمة ", "👨‍👩‍👧"])
  func aLongTitleEndsAfterThreeLines(piece: String) throws {
    let title = String(repeating: piece, count: 200 / piece.count)
    let lines = try titleLines(title)
    #expect(lines.count == 3 && lines[2].hasSuffix("…") && !lines.contains { $0.hasPrefix("、") })
    let ink = try scene("card 4 --image flame.png --title \(title)").texts.map {
      $0.run.ink.transformed(scale: $0.size, offset: $0.origin)
    }
    #expect(ink.allSatisfy { $0.minX >= 540 && $0.maxX <= 1_140 })
  }

  @Test func aTitleShrinksALittleBeforeItIsCut() throws {
    let size = { (title: String) in try scene("card 4 --image flame.png --title \(title)").texts[0].size }
    let long = "A title that needs somewhat more room than three full lines"
    #expect(try (0.75..<1).contains(size(long) / size("Short")) && titleLines(long).joined(separator: " ") == long)
  }

  @Test func itemsDoNotVanishOnTheirOwnColor() throws {
    #expect(try !scene("card 4 --background f5a623").fillColors.contains(amber))
  }

  @Test func anImageIsNotFetchedUnasked() {
    #expect(failure { try svg("card 4 --image http://127.0.0.1/a.jpg") }.contains("--fetch-from 127.0.0.1"))
  }

  @Test func isAnnouncedWhole() throws {
    #expect(
      try scene("card 4.3 --title A --subtitle B --count 12").accessibleText == "A. B. 4.3 out of 5 stars, 12 reviews")
  }

  @Test func anOverlayHasItsImagesSizeAndAnAlignedPlate() throws {
    let overlay = "card 4 --style overlay --image flame.png"
    let image = try Bitmap(png: Icon(contentsOf: fixtures.path + "/Icons/flame.png").bytes)
    #expect(try scene(overlay).size == Size(width: Double(image.width), height: Double(image.height)))
    let plate = { (options: String) in try scene(overlay + " --width 800 --height 800" + options).ink() }
    #expect(try plate("").minX < 50 && plate("").maxY > 750)
    #expect(try plate(" --align top-end").maxX > 750 && plate(" --align top-end").minY < 50)
    #expect(try plate(" --locale he").maxX > 750)
    #expect(failure { try svg("card 4 --style overlay") }.contains("needs a picture"))
  }

  @Test func styleSetsTheLayoutAndTheRating() throws {
    let card = try #require(try make("card 4 --style overlay --style tiles") as? Card)
    #expect(card.style == .overlay && card.rating.style == .tiles)
  }
}

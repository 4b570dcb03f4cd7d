import Foundation
import RatingLayout
import Ratingsmith
import StarGeometry
import Testing

struct RatingTests {
  @Test(arguments: [
    ("4", 136.0, 24.0), ("4 --style cutout", 250, 50), ("4 --style simple", 132, 20), ("4 --style tiles", 128, 24),
    ("4 --style editable", 172, 28), ("4 --style standard", 104, 16), ("4 --style accented --large", 132, 20),
    ("4 --wrap", 80, 52), ("4 --items-per-row 2", 52, 80), ("4 --items-per-row 2 --no-wrap", 136, 24),
    ("4 --item-size 25x30 --spacing 0 --padding 3", 131, 36), ("-2 --min -5", 276, 24),
  ])
  func canvasIsTheContent(arguments: String, width: Double, height: Double) throws {
    #expect(try scene(arguments).size == Size(width: width, height: height))
  }

  @Test func pixelsRoundUp() throws {
    let image = try png("4 --item-size 20 --spacing 0", scale: 1.1)
    #expect((image.width, image.height) == (110, 22))
    #expect(try png("4", scale: 1.3).width == 177)
  }

  @Test func defaultSVGIsSmallAndPlain() throws {
    for hundredths in 0...500 {
      let markup = try svg("\(Double(hundredths) / 100)")
      let withoutXLink = markup.replacing(#" xmlns:xlink="http://www.w3.org/1999/xlink""#, with: "")
        .replacing("xlink:", with: "")
      #expect(withoutXLink.utf8.count <= 1_000 && markup.utf8.count < 1_100 && !markup.contains("url("))
    }
  }

  @Test func oneTextIsReadAloud() throws {
    let markup = try svg("2")
    #expect(markup.contains(#"role="img" aria-label="2 out of 5 stars""#))
    #expect(markup.components(separatedBy: "out of").count == 2)
    #expect(try scene("none").accessibleText == "No rating")
    #expect(try scene("2 --alt So-so").accessibleText == "So-so")
  }

  @Test func autoAppearanceIsLightWithADarkRule() throws {
    #expect(
      try svg("3 --style editable --appearance auto").contains(
        "@media(prefers-color-scheme:dark){.rs-4db1ffff{fill:#4db1ff"))
    #expect(try png("3 --style editable --appearance auto") == png("3 --style editable"))
    #expect(try viewedSVG("3 --style editable --appearance auto") == viewedSVG("3 --style editable"))
  }

  @Test func valueClampsAtBothEnds() throws {
    var rating = Rating(style: .editable)
    rating.ratingBounds = 1...4
    #expect(rating.rating == 1 && rating.averageRating == nil)
    rating.rating = 9
    #expect(rating.rating == 4)
    rating.averageRating = -3
    #expect(rating.averageRating == 1)
    rating.averageRating = nil
    #expect(rating.isRated && rating.rating == 1)
    #expect(try renderer.svg(Rating(7.5)) == svg("5"))
    #expect(failure { try renderer.svg(Rating(.nan)) }.contains("finite"))
    #expect(failure { try renderer.svg(Rating(.infinity)) }.contains("finite"))
  }

  @Test func propertiesDrawWhatOptionsDo() throws {
    var rating = Rating(3.5, style: .standard)
    rating.isLarge = true
    rating.ratingBounds = -1...6
    rating.showsLeadingLabel = true
    rating.reviewCount = 9
    rating.reviewCountCeiling = 8
    rating.maxItemsPerWrapRow = 4
    rating.itemSize = Size(width: 18, height: 22)
    rating.interItemSpacing = 3
    rating.locale = "de"
    rating.setTint(.red, for: -9..<1)
    let options =
      "--large --min -1 --max 6 --show-value --count 9 --count-ceiling 8 --items-per-row 4 --item-size 18x22"
    #expect(try renderer.svg(rating) == svg("3.5 --style standard \(options) --spacing 3 --locale de --tint 1-2:red"))
  }

  @Test func tintsColorOnAndOffItems() throws {
    let solid = try scene("1 --max 3 --tint 1-9:red --tint 3:blue").fillColors
    #expect(solid == [Color.red.opacity(0.25), Color.blue.opacity(0.25), .red])
    #expect(try scene("1 --max 2 --style editable --tint 2:red").fillColors.first == .red)
  }

  @Test(arguments: [("2.49", Color.red), ("2.5", .orange), ("8/10", .green)])
  func scoreColorsFollowTheValue(value: String, expected: Color) throws {
    #expect(try scene("\(value) --score-colors 4:green;0:red;2.5:orange").fillColors.last == expected)
  }

  @Test func fullCachesDoNotChangeTheBytes() throws {
    let worker = Worker()
    let check = { (round: Int) in
      let labelled = try make("4.4 --show-value --count \(440 + round) --label 4")
      #expect(try worker.bytes(of: labelled, as: .svg, scale: 1) == Worker().bytes(of: labelled, as: .svg, scale: 1))
    }
    // First the lines of text overflow, and then the shapes.
    for round in 0..<40 {
      _ = try worker.bytes(of: make("4 --label \(round)\(String(repeating: "i", count: 990))"), as: .svg, scale: 1)
      try check(round)
    }
    var crowd = try scene("4")
    crowd.nodes = (1...17_000).map { .fill(Figure(.rectangle(Rect(size: Size(Double($0))))), at: .zero, .red) }
    var output = ByteBuffer()
    try worker.svgWriter.write(crowd, into: &output)
    try check(0)
  }

  @Test func threadsGiveTheSameBytes() async throws {
    let cases = GoldenCase.all.map(\.arguments) + ["4 --label 📦 日本語 --count 7", "4 --locale ar --show-score"]
    let draw: @Sendable (Renderer, String) throws -> [UInt8] = { try $0.png(make($1)) + $0.bytes(make($1), as: .svg) }
    let (alone, shared) = (Renderer(), Renderer())
    let expected = try cases.map { try draw(alone, $0) }
    try await withThrowingTaskGroup { group in
      for index in (0..<3 * cases.count).reversed() {
        group.addTask {
          let bytes = try draw(shared, cases[index % cases.count])
          #expect(bytes == expected[index % cases.count])
        }
      }
      try await group.waitForAll()
    }
  }
}

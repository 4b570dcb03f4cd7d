import Foundation
import RatingLayout
import Testing

struct IconTests {
  private func rating(icon markup: String) -> Rating {
    var rating = Rating(2.5)
    rating.onIcon = Icon(bytes: markup.utf8, name: "mine.svg")
    return rating
  }

  private let root = #"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">"#

  @Test func onlyShortPlainDrawingsAreLight() throws {
    let isLight = { try Icon(contentsOf: fixtures.path + "/Icons/" + $0).isLight }
    #expect(try isLight("flame.svg") && !isLight("flame.png"))
    #expect(!Icon(bytes: (root + #"<circle r="4" style="filter:blur(9px)"/></svg>"#).utf8).isLight)
    #expect(!Icon(bytes: (root + String(repeating: "<circle r=\"1\"/>", count: 2_000) + "</svg>").utf8).isLight)
  }

  @Test func oneColorIsTintedAndSeveralAreGreyed() throws {
    let tinted = try png("1 --on-icon diamond.svg")
    #expect(tinted[12, 12] == amber.light && tinted[40, 12].alpha == 0x59)
    let kept = try png("1 --on-icon flame.svg", scale: 2)
    #expect(kept[24, 38].packed == 0xFFC8_3DFF && kept[80, 38] == kept[80, 38].grey && kept[80, 38].alpha < 128)
    #expect(try png("1 --on-icon diamond.svg --icon-colors keep")[12, 12] == Color.black.light)
    #expect(try png("1 --on-icon flame.svg --icon-colors tint")[12, 19] == amber.light)
    #expect(try png("5 --on-icon diamond-outline.svg")[12, 12].alpha == 0)
  }

  @Test func aCutIconTooLargeToStampKeepsItsColors() throws {
    #expect(try png("0.9 --max 1 --on-icon flame.svg --item-size 1400")[700, 1_108].packed == 0xFFC8_3DFF)
  }

  @Test func anIconsMarginDoesNotCount() throws {
    guard case .split(let x, _, _) = try scene("0.25 --on-icon diamond.svg --fill precise").nodes[0] else {
      throw CancellationError()
    }
    #expect(abs(x - 8) < 0.06)
  }

  @Test func inlinedIconsBringNothingActive() throws {
    let hostile =
      ##"<script>alert(1)</script><a href="https://example.com/"><rect id="a" onclick="x()" width="9" height="9"/></a>"##
    let markup = try renderer.svg(rating(icon: root + hostile + "</svg>"))
    #expect(!["script", "example", "onclick", #"id="a""#, "<image"].contains(where: markup.contains))
  }

  @Test func anIconWithNoSizeIsFittedWhole() throws {
    let disc = #"<svg xmlns="http://www.w3.org/2000/svg"><circle cx="100" cy="100" r="50"/></svg>"#
    #expect(try Bitmap(png: renderer.png(rating(icon: disc))).looksLike(png("2.5 --shape circle")))
  }

  @Test func idsOfTwoIconsDoNotClash() throws {
    let ids = { (icon: String) in
      Set(try svg("5 --on-icon \(icon)").components(separatedBy: " id=\"").dropFirst().map { $0.prefix { $0 != "\"" } })
    }
    #expect(try ids("flame.svg").isDisjoint(with: ids("marble.svg")))
  }

  @Test func badIconsNameTheFileAndTheCause() {
    let message = { (markup: String) in failure { try renderer.svg(rating(icon: markup)) } }
    #expect(message("") == "mine.svg: the file is empty")
    #expect(message(root + "\n<g>\n</svg>").hasPrefix("mine.svg, line 3: the file is not valid SVG"))
    #expect(message(root + "</svg>").hasPrefix("mine.svg: the icon draws nothing"))
    #expect(
      message(root + #"<image href="file://\#(fixtures.path)/Icons/flame.png" width="9" height="9"/></svg>"#).contains(
        "mine.svg, line 1: the <image> needs \"file://"))
    #expect(failure { try svg("3 --on-icon missing.svg") }.contains("missing.svg: No such file"))
    #expect(failure { try svg("3 --on-icon diamond.svg --off outline") }.contains("--off-icon"))
    #expect(failure { try svg("3 --off-icon diamond.svg") }.contains("Add --on-icon"))
  }

  @Test(.enabled(if: sharedData != nil)) func realIcons() throws {
    let folder = try #require(sharedData) + "/icons"
    for name in try FileManager.default.contentsOfDirectory(atPath: folder) {
      let arguments = "2.5 --on-icon \(folder)/\(name)"
      guard !name.hasPrefix("tabler") else {
        #expect(failure { try svg(arguments) }.contains("\(name), line 1: the file is not valid SVG"))
        continue
      }
      let image = try png(arguments, scale: 2)
      #expect(try viewedSVG(arguments, scale: 2).looksLike(image), "\(name)")
      #expect(try !svg(arguments).contains("<image"), "\(name)")
      #expect(image[1, 1].alpha == 0 && image.coverage > 800, "\(name)")
      #expect(
        image.pixels.contains(amber.light.argb) != (name.hasPrefix("noto") || name.hasPrefix("twemoji")), "\(name)")
      if name.hasPrefix("lucide") { #expect(image[24, 24].alpha == 0) }
    }
  }
}

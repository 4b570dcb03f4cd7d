import Foundation
import RatingLayout
import Ratingsmith
import Testing

struct BadgeTests {
  @Test(arguments: zip(Badge.Style.allCases.filter { !$0.isForWebsites }, [20.0, 20, 18, 28, 20])) func heights(
    style: Badge.Style, height: Double
  )
    throws
  {
    #expect(try renderer.size(of: Badge(4.3, style: style)).height == height)
  }

  @Test func isSmall() throws {
    #expect(try svg("badge 4.3 --count 1234").utf8.count <= 4_000)
    #expect(try scene("badge 4.3 --count 1234").accessibleText == "rating: 4.3 out of 5 stars, 1,234 reviews")
  }

  /// Measured on the drawn background, gloss included, over the whole height of the text.
  @Test(arguments: Badge.Style.allCases.filter { !$0.isForWebsites }, ["none", "0", "1.2", "2", "3", "3.8", "4", "5"])
  func defaultColorsAreReadable(style: Badge.Style, value: String) throws {
    var scene = try scene("badge \(value) --style \(style.rawValue)")
    let texts = scene.texts.filter { $0.color.isOpaque }
    scene.nodes.removeAll { if case .text = $0 { true } else { false } }
    let background = try Worker().bitmap(of: scene, scale: 1)
    #expect(texts.count == 2)
    for text in texts {
      for y in Int(text.origin.y) - 9...Int(text.origin.y) + 1 {
        #expect(text.color.light.contrast(with: background[Int(text.origin.x) + 2, y]) >= 4.5)
      }
    }
  }

  @Test func nearbyScoresHaveDistinctColors() throws {
    let colors = try ["1.5", "2.5", "3.2", "3.8", "4.2"].map { try scene("badge \($0)").fillColors[1] }
    #expect(Set(colors).count == 5)
  }

  @Test func aLogoIsFittedByItsInk() throws {
    let logo = #"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40"><path d="M4 16h32v8H4z"/></svg>"#
    let image = try withFiles(["wide.svg": logo]) { try png("badge 4 --logo \($0)/wide.svg --logo-color f0f") }
    // The pixels at its edges are only partly covered.
    let ink = image.pixels.indices.filter { image.pixels[$0] == 0xFFFF_00FF }
    #expect((12...14).contains(Set(ink.map { $0 / image.width }).count))
    #expect((54...56).contains(Set(ink.map { $0 % image.width }).count))
  }

  @Test func inkSuitsTheUsersColor() throws {
    #expect(try scene("badge 4 --color brightgreen").fillColors.contains(Color(hex: 0x44BB00)))
    #expect(try scene("badge 4 --color brightgreen").texts.last?.color == .white)
    #expect(try scene("badge 4 --color gold").texts.last?.color == Color(hex: 0x111111))
    #expect(try scene("badge 4 --color navy").texts.last?.color == .white)
  }

  @Test(arguments: ["Test", String(repeating: "Test", count: 10), "تقييم", "📦🚀"])
  func paddingIsTheSameForAnyLabel(label: String) throws {
    let scene = try scene("badge 4 --style flat-square --label-color red --label \(label)")
    let (text, segmentEnd) = (scene.texts[0], scene.ink(of: Color(hex: 0xDD4343)).maxX - 1)
    let ink = text.run.ink.transformed(scale: text.size, offset: text.origin)
    #expect((4.99...7).contains(ink.minX) && (4.99...7).contains(segmentEnd - ink.maxX))
  }

  @Test(arguments: ["flat", "for-the-badge"]) func arabicLettersJoin(style: String) throws {
    let run = { (label: String) in try scene("badge 4 --style \(style) --label \(label)").texts[0].run }
    #expect(try run("تقييم").advance < run("ت\u{200C}ق\u{200C}ي\u{200C}ي\u{200C}م").advance * 0.8)
  }

  @Test func emojiAreInColor() throws {
    for image in [try png("badge none --label 📦🚀", scale: 2), try viewedSVG("badge none --label 📦🚀", scale: 2)] {
      #expect(image.pixels.map(RGBA.init(argb:)).contains { Int($0.red) - Int($0.blue) > 100 })
    }
  }

  @Test func emptyLabelDropsTheSegment() throws {
    #expect(try !scene("badge 4 --label").fillColors.contains(Color(hex: 0x555555)))
  }

  @Test func nearValuesLookDifferentAt1x() throws {
    #expect(
      try png("badge 4.3 --no-show-value --color 555").difference(from: png("badge 4.5 --no-show-value --color 555"))
        .largest > 90)
  }

  @Test(arguments: ["flat", "flat-square", "plastic", "for-the-badge"], ["ltr", "rtl"])
  func logoWithoutLabelSharesTheMessageSegment(style: String, direction: String) throws {
    let command = "badge 4 --style \(style) --direction \(direction) --color navy --label --logo diamond.svg"
    let badge = try scene(command)
    let segment = badge.ink(of: Color(hex: 0x000080))
    #expect(abs(segment.width - badge.size.width) < 1e-6 && !badge.fillColors.contains(Color(hex: 0x555555)))
    #expect(try scene(command + " --label-color 123456").fillColors.contains(Color(hex: 0x123456)))
  }
}

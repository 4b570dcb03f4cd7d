import RatingLayout
import Ratingsmith
import StarGeometry
import Testing

private let styles = Badge.Style.allCases.filter(\.isForWebsites).map(\.rawValue)

struct WebsiteBadgeTests {
  private static let longLabel = "The Slow Pour Coffee Roasters and Brewing Equipment Company."

  @Test(arguments: [
    ("pill", "Excellent, 4.8 out of 5 stars, 1,234 reviews"), ("score", "Excellent, 4.8 out of 5, 1,234 reviews"),
    ("panel", "Customer rating: 4.8 out of 5 stars, 1,234 reviews"),
    ("stack --label Slow Pour", "Slow Pour: Excellent, 4.8 out of 5 stars, 1,234 reviews"),
    ("seal --locale de", "Kundenbewertung: 4,8 von 5 Sternen, 1.234 Bewertungen"),
    ("laurel --grades 4:Loved", "Loved: 4.8 out of 5 stars, 1,234 reviews"),
    ("pill --label {=grade} shop", "Excellent shop: 4.8 out of 5 stars, 1,234 reviews"),
    ("pill --grades --no-show-count", "4.8 out of 5 stars"),
    ("score --leading-format {=percent}", "Excellent, 4.8 out of 5, 96%, 1,234 reviews"),
  ])
  func altTextHasAllThatIsShown(options: String, expected: String) throws {
    #expect(try scene("badge 4.8 --count 1234 --style \(options)").accessibleText == expected)
  }

  @Test(arguments: styles, ["en", "de", "ar", "ja", "hi"])
  func contentStaysInsideAndDoesNotOverlap(style: String, locale: String) throws {
    let worker = Worker()
    for options in [
      "none", "4.8 --count 1", "8.6 --max 10 --count 12000000 --logo shop", "100 --max 100 --count 1234 --show-score",
      "3 --count 12 --logo flame.svg --label \(Self.longLabel)",
    ] {
      let scene = try worker.layouter.layout(make("badge \(options) --style \(style) --locale \(locale)")).scene
      let ink = scene.ink()
      #expect(
        ink.union(Rect(size: scene.size).inset(by: -1e-5)) == Rect(size: scene.size).inset(by: -1e-5), "\(options)")
      // The bounds of a text on the seal's arc enclose the disc.
      let boxes = scene.texts.filter { $0.origin != scene.size.center }.map {
        $0.run.ink.transformed(scale: $0.size, offset: $0.origin)
      }
      for (index, box) in boxes.enumerated() {
        let overlaps = boxes[..<index].contains {
          $0.minX < box.maxX && box.minX < $0.maxX && $0.minY < box.maxY && box.minY < $0.maxY
        }
        #expect(!overlaps, "\(options)")
      }
    }
  }

  @Test(arguments: ["stack", "seal", "laurel"]) func textsAreCentred(style: String) throws {
    let scene = try scene("badge 4.8 --count 1234 --style \(style) --label \(Self.longLabel)")
    #expect(scene.texts.count >= 3)
    for text in scene.texts {
      #expect(abs(text.run.ink.transformed(scale: text.size, offset: text.origin).center.x - scene.size.width / 2) < 2)
    }
  }

  @Test(arguments: styles) func textHasContrastWithAnyBrandColor(style: String) throws {
    var rng = SeededGenerator(state: 36)
    let worker = Worker()
    for index in 0..<300 {
      var badge = try #require(try make("badge 4.8 --count 1234 --style \(style)") as? Badge)
      badge.brandColor = Color(hex: .random(in: 0...0xFFFFFF, using: &rng))
      badge.appearance = rng.pick([.any, .light, .dark])
      if index.isMultiple(of: 3) { badge.background = Color(hex: .random(in: 0...0xFFFFFF, using: &rng)) }
      let scene = try worker.layouter.layout(badge).scene
      for text in scene.texts {
        let glyph = try #require(text.run.glyphs.first)
        let point = text.origin + (glyph.position + glyph.outline.bounds.center) * text.size
        let background = getBackground(at: point, in: scene, isOnRing: text.origin == scene.size.center)
        #expect(scene.appearance.resolve(text.color).light.contrast(with: background) >= 4.5, "\(index)")
      }
    }
  }

  /// Returns the colour of the seal's ring, or else of the last face, tile or disc that holds `point`.
  private func getBackground(at point: Point, in scene: Scene, isOnRing: Bool) -> RGBA {
    var background = Color(hex: scene.appearance == .dark ? 0x111827 : 0xFFFFFF).light
    for case .fill(let figure, let origin, let color) in scene.nodes.prefix(isOnRing ? 1 : 3) {
      let contourCount = figure.path.elements.count { if case .move = $0 { true } else { false } }
      let bounds = figure.bounds.transformed(offset: origin)
      guard isOnRing || contourCount == 1 && bounds.height >= 30 && bounds.including(point) == bounds else { continue }
      background = scene.appearance.resolve(color).light.over(background)
    }
    return background
  }

  @Test(arguments: styles) func svgIsSmallAndSelfContained(style: String) throws {
    let arguments = "badge 4.8 --count 12345678 --style \(style) --appearance auto"
    let markup = try svg(arguments)
    #expect(markup.utf8.count < 16_000)
    #expect(!markup.contains("<script") && !markup.contains(/href="[^#]/) && !markup.contains(/url\([^#]/))
    #expect(try viewedSVG(arguments, scale: 2).looksLike(png(arguments, scale: 2)))
  }

  @Test(arguments: ["panel", "seal"]) func cachedFaceDoesNotChangePixels(style: String) throws {
    let worker = Worker()
    for options in [
      "4.8 --count 12", "3.1 --count 34", "3.1 --count 34 --appearance dark", "4 --count 56 --label Other",
    ] {
      var scene = try scene("badge \(options) --style \(style)")
      let cached = try [2.0, 3].map { try worker.bitmap(of: scene, scale: $0) }
      #expect(scene.recurringNodeCount > 0)
      scene.recurringNodeCount = 0
      #expect(try cached == [2.0, 3].map { try Worker().bitmap(of: scene, scale: $0) })
    }
  }

  @Test func widthStretchesAPill() throws {
    let banner = try scene("badge 4.8 --style pill --width 900")
    #expect(abs(banner.ink().width - 900) < 1e-6)
    #expect(try banner.size.height == scene("badge 4.8 --style pill").size.height)
  }

  @Test func joinedLettersStayConnectedOnTheSeal() throws {
    // Tatweels are one horizontal stroke, so on the arc they must leave no gap.
    let image = try png(
      "badge 4 --style seal --brand-color black --label \(String(repeating: "ـ", count: 24))", scale: 8)
    let isInked = (0..<image.width).map { x in (0..<image.height / 6).contains { image[x, $0].argb == 0xFFFF_FFFF } }
    let span = try #require(isInked.firstIndex(of: true))...#require(isInked.lastIndex(of: true))
    #expect(span.count > 300 && isInked[span].allSatisfy { $0 })
  }

  @Test func everyLanguageHasBadgeWords() {
    #expect(Set(BadgeWords.byLanguage.keys) == Set(Words.byLanguage.keys))
  }

  @Test func laurelBranchesMirrorEachOther() {
    let frame = Rect(size: Size(100))
    let left = Region.laurelBranch(in: frame, side: .left)
    let right = Region.laurelBranch(in: frame, side: .right)
    #expect(left.area > 500 && abs(left.area - right.area) < 1e-6)
    #expect(abs(left.bounds.height - 100) < 1e-6)
    // No contour overlaps another, which `area` and `contains` rely on.
    let parts = left.contours.map { Region(contours: [$0]) }
    for x in stride(from: left.bounds.minX, to: left.bounds.maxX, by: 0.5) {
      let chords = parts.flatMap { $0.chords(atX: x) }.sorted { $0.lowerBound < $1.lowerBound }
      #expect(zip(chords, chords.dropFirst()).allSatisfy { $0.upperBound <= $1.lowerBound }, "\(x)")
    }
  }

  @Test func sealFillsItsFrame() {
    let seal = Region.seal(in: Rect(size: Size(100)))
    #expect(abs(seal.bounds.width - 100) < 1e-6 && abs(seal.bounds.height - 100) < 1e-6)
    #expect(seal.area < .pi * 50 * 50 && seal.area > .pi * 47 * 47)
  }
}

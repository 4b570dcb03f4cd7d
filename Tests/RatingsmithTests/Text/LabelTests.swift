import Foundation
import Testing

@testable import RatingLayout
@testable import Ratingsmith

/// Notes the text of each line that is shaped.
private final class RecordingResources: LayoutResources {
  private let engine = TextEngine()
  var lines: [ObjectIdentifier: String] = [:]

  func numbers(forLocale locale: String) throws -> any LocalFormats { try ICUFormats(locale: locale) }
  func ends(of unit: TextUnit, in text: String) throws -> [String.Index] { try TextBoundaries(of: unit).ends(in: text) }
  func artwork(for icon: Icon) throws -> Artwork { try Artwork.decode(icon) }

  func encodeQRCode(_ text: String) throws -> QRCode { try QRCode(encoding: text) }
  func photograph(for file: Icon) throws -> Photograph { try Photograph.measure(file) }

  func shape(_ text: String, in font: FontRequest) throws -> TextRun {
    let run = try engine.shape(text, in: font)
    lines[ObjectIdentifier(run)] = String(text.trimmingPrefix("\u{200E}"))
    return run
  }
}

func labels(of drawable: any Subject) throws -> [String] {
  let resources = RecordingResources()
  let scene = try Layouter(resources: resources, limits: .standard).layout(drawable).scene
  // A badge draws each text a second time, as its shadow.
  let texts = scene.texts.filter { $0.color.isOpaque && !$0.run.ink.isNull }
  return texts.compactMap { resources.lines[ObjectIdentifier($0.run)] }
}

struct LabelTests {
  @Test(
    arguments: [
      ("4", []), ("3 --show-value", ["3.0"]), ("3.75 --show-value", ["3.8"]), ("4.25 --show-value", ["4.3"]),
      ("none --show-value", ["No rating"]), ("0 --show-value", ["0.0"]), ("3.14 --locale de --show-value", ["3,1"]),
      ("3 --style editable --show-value --show-score", ["3", "3 of 5"]), ("4 --count 9", ["9 reviews"]),
      ("4 --count 1", ["1 review"]),
      ("4 --count 9 --count-ceiling 8", ["8+ reviews"]), ("4 --count 8 --count-ceiling 8", ["8 reviews"]),
      ("4 --count 1187", ["1,187 reviews"]),
      ("4 --count 1260 --count-ceiling 1250 --count-style compact", ["1.2K+ reviews"]),
      ("4 --count 1187 --count-style compact", ["1.1K reviews"]),
      ("4 --no-show-count --count 9", []), ("3.5 --trailing-format %.1f of %d", ["3.5 of 5"]),
      ("3.5 --trailing-format %d --show-score --count 2", ["2 reviews"]), ("4.256 --leading-format %.2f%%", ["4.26%"]),
      ("8.6/10 --label Film --show-value --show-score", ["Film", "8.6", "8.6 of 10"]), ("86% --show-value", ["86%"]),
      ("4 --locale ru --count 21", ["21 отзыв"]), ("4 --locale ru --count 23", ["23 отзыва"]),
      ("4 --locale pl --count 25", ["25 opinii"]),
      ("4 --locale hi --count 123456", ["1,23,456 समीक्षाएँ"]),
      ("4 --locale de_DE.UTF-8 --count 1234", ["1.234 Bewertungen"]),
      ("4 --locale zh-TW --count 3", ["3則評論"]), ("4 --locale is --count 21", ["21 reviews"]),
      ("4.96 --show-value --show-score", ["4.9", "4.9 of 5"]), ("badge 99.96%", ["rating", "99.9%"]),
      ("4.6 --leading-format %d", ["4"]), ("4.996 --trailing-format %.2f/%d", ["4.99/5"]), ("5 --show-value", ["5.0"]),
      ("none --show-value --show-score --count 0", ["No rating"]), ("none --count 3", ["No rating, 3 reviews"]),
      ("badge none --count 0", ["rating", "No rating"]), ("4 --count 0 --locale pt", ["0 avaliações"]),
      ("4 --count 1234 --count-format (%d) --locale de", ["(1.234)"]),
      ("badge 4 --count 1234 --count-format %d votes", ["rating", "4.0", "1.2K votes"]),
      ("badge 8.6/10 --count 1187", ["rating", "8.6/10", "(1.1K)"]),
      ("badge 4 --count 1187 --count-style exact", ["rating", "4.0", "(1,187)"]),
    ] as [(String, [String])])
  func wording(arguments: String, expected: [String]) throws {
    #expect(try labels(of: make(arguments)) == expected)
  }

  @Test(arguments: [
    ("4.96", "4.9 out of 5 stars"), ("4.96 --leading-format %.2f", "4.96 out of 5 stars"), ("99.96%", "99.9%"),
    ("8 --max 10 --locale ja", "10点満点中8"), ("4 --locale ja", "5つ星のうち4"), ("none --count 0", "No rating"),
    ("4 --count 1234 --count-format (%d)", "4 out of 5 stars, 1,234 reviews"),
    ("4 --count 1234 --count-format %d votes --count-style compact", "4 out of 5 stars, 1,234 votes"),
  ])
  func spokenText(arguments: String, expected: String) throws {
    #expect(try scene(arguments).accessibleText == expected)
  }

  @Test func aWholeRatingHasNoDecimals() throws {
    var rating = Rating(3, style: .standard)
    rating.showsLeadingLabel = true
    #expect(try labels(of: rating) == ["3"])
    rating.averageRating = 3
    #expect(try labels(of: rating) == ["3.0"])
  }

  @Test(arguments: Words.byLanguage.keys.sorted()) func everyLanguageDraws(locale: String) throws {
    let arguments = "3.5 --show-value --count 1234 --locale \(locale)"
    let scene = try scene(arguments)
    #expect(scene.ink().minY >= 0 && scene.ink().maxY <= scene.size.height && scene.ink().maxX <= scene.size.width)
    #expect(locale == "en" || !scene.accessibleText.contains("out of"))
    #expect((scene.texts[0].origin.x > scene.texts[1].origin.x) == ["ar", "he"].contains(locale))
    #expect(try viewedSVG(arguments, scale: 2).looksLike(png(arguments, scale: 2)))
  }

  @Test func labelsStackOnlyWhenTooWide() throws {
    let line = try scene("4 --show-value --count 9")
    #expect(try scene("4 --show-value --count 9 --max-width \(line.size.width)").size == line.size)
    let stacked = try scene("4 --show-value --count 9 --max-width \(line.size.width - 1)")
    #expect(stacked.size.width == 136)
    #expect(
      stacked.texts[0].origin.y < stacked.ink(of: amber).minY && stacked.texts[1].origin.y > stacked.ink(of: amber).maxY
    )
  }

  @Test func markupStaysText() throws {
    let arguments = "4 --label R&D <+> \"x\"\u{1}"
    #expect(try svg(arguments).contains("R&amp;D &lt;+&gt; &quot;x&quot; : 4 out of"))
    #expect(try viewedSVG(arguments, scale: 2).looksLike(png(arguments, scale: 2)))
  }

  @Test func eachGlyphIsStoredOnce() throws {
    // One path for the star, and one for the g.
    #expect(try svg("4 --label \(String(repeating: "g", count: 20))").components(separatedBy: " d=").count == 3)
  }

  @Test func aFontFileDrawsAsItsFamilyDoes() throws {
    let file = "/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf"
    #expect(try svg("4 --label Hello --font \(file)") == svg("4 --label Hello --font DejaVu Serif"))
    #expect(
      try svg("4 --label Hello --font DejaVuSans-Bold") == svg("4 --label Hello --font DejaVu Sans --font-weight bold"))
  }

  @Test(arguments: [
    ("--font Intr --label a", #"--font: the font "Intr" is not installed. Did you mean Inter?"#),
    ("--font /no/such.ttf --label a", "/no/such.ttf: --font: the font file does not exist"),
    ("--font ./flame.png --label a", "not a TrueType or OpenType font"),
    ("--label \u{10FFFD}", "(U+10FFFD). Install one"),
    ("--leading-format %s", #"--leading-format: "%s" has the unknown placeholder"#),
    ("--trailing-format %d%d%d", "3 placeholders"),
    ("--count-format %.1f", "Use only %d"), ("--count-format votes", "0 placeholders"),
    ("--leading-format 100%", "%% for a percent sign"), ("--locale xx", "not a known locale"),
  ])
  func errors(options: String, expected: String) {
    #expect(failure { try svg("4 \(options)") }.contains(expected))
  }
}

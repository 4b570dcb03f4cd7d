import Testing

@testable import RatingLayout
@testable import Ratingsmith

struct DigitGroupTests {
  @Test(arguments: ["Inter", "DejaVu Sans", "DejaVu Serif"]) func textShapedInPartsEqualsWholeText(family: String)
    throws
  {
    var rng = SeededGenerator(state: 1)
    let engine = TextEngine()
    var style = TextStyle()
    style.typeface = .family(family)
    let font = FontRequest(style, language: try Worker().layouter.language(for: "en"))
    for _ in 0..<200 {
      let number =
        "\(Int.random(in: 1...999, using: &rng))\(rng.pick([",", "."]))\(Int.random(in: 100...999, using: &rng))"
      let text = rng.pick([number, "(\(number))", "\(number) reviews", "Based on 1,\(number) ratings"])
      let actual = try engine.shape(text, in: font)
      let expected = try engine.shapeWhole(text, in: font)
      #expect(actual.glyphs.map(\.outline.id) == expected.glyphs.map(\.outline.id), "\(text)")
      #expect(zip(actual.glyphs, expected.glyphs).allSatisfy { abs($0.position.x - $1.position.x) < 1e-9 }, "\(text)")
      #expect(abs(actual.advance - expected.advance) < 1e-9, "\(text)")
    }
  }
}

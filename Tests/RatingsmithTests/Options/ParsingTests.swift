import Foundation
import RatingLayout
import RatingOptions
import Testing

struct ParsingTests {
  @Test(
    arguments: [
      ("4.3", 4.3, nil), ("4,3", 4.3, nil), ("-2", -2, nil), (".5", 0.5, nil), ("4.3e0", 4.3, nil), ("8.6/10", 8.6, 10),
      ("86 %", 86, 100),
      ("3.9 out of 5 stars", 3.9, 5), ("4,7 sur 5 étoiles", 4.7, 5), ("Rated 4.5 out of 5", 4.5, 5),
      ("5つ星のうち4.3", 4.3, 5),
      ("★★★½", 3.5, nil), ("½", 0.5, nil), ("★★★☆☆", 3, 5), ("⭐️⭐️", 2, nil), ("4½", 4.5, nil), ("3 1/2 stars", 3.5, nil),
      ("٤٫٥", 4.5, nil), ("750/1,000", 750, 1_000), ("4.5★", 4.5, nil),
    ] as [(String, Double, Double?)])
  func values(text: String, value: Double, scale: Double?) throws {
    let score = try OptionValue.score(text)
    #expect(score?.value == value && score?.scale == scale)
  }

  @Test(arguments: [
    "", "abc", "nan", "inf", "1e999", "0x4", "4.3.1", "4-5", "4/0", "$4", "4 May", "2024-04-05", "☆★", "4 5",
  ])
  func notValues(text: String) {
    #expect(failure { try OptionValue.score(text) }.contains("is not a rating"))
  }

  @Test func starsAreParsedUpToTheItemLimitAndLongerTextIsRejected() {
    let stars = String(repeating: "⭐\u{FE0F} ", count: Limits.standard.items)
    #expect(WrittenScore(stars)?.score().value == 1_000)
    #expect(WrittenScore(stars + stars) == nil)
  }

  @Test(arguments: [
    ("1234", 1_234), ("1,234", 1_234), ("1.234", 1_234), ("3\u{202F}786 évaluations", 3_786), ("1'234", 1_234),
    ("1,23,456", 123_456),
    ("4,570 ratings", 4_570), ("(1.2K)", 1_200), ("1,5 Mio. Bewertungen", 1_500_000), ("1234.0", 1_234),
    ("10,000+", 10_000), ("1.2e3", 1_200),
  ])
  func counts(text: String, expected: Int) throws { #expect(try OptionValue.count(text) == expected) }

  @Test(arguments: ["-1", "4.5", "12 dozen", "1,2,3", "1e30", "many"]) func notCounts(text: String) {
    #expect(failure { try OptionValue.count(text) }.contains("is not a count"))
  }

  @Test(
    arguments: [
      ("RebeccaPurple", 0x6633_99FF), ("#0a0", 0x00AA_00FF), ("0a08", 0x00AA_0088), ("8E8E9359", 0x8E8E_9359),
      ("transparent", 0),
      ("rgb(255, 128, 0)", 0xFF80_00FF), ("rgb(100% 0% 0% / 50%)", 0xFF00_0080), ("hsl(120, 100%, 25%)", 0x0080_00FF),
      ("hsla(-0.25turn 100% 50% / .2)", 0x8000_FF33),
    ] as [(String, UInt32)])
  func colors(text: String, packed: UInt32) throws { #expect(try Color(text).light.packed == packed) }

  @Test func lightAndDarkColor() throws {
    #expect(try Color("light-dark(rgb(0, 0, 0), white)") == Color(light: .black, dark: .white))
  }

  @Test func keysMatchInAnySpelling() throws {
    #expect(try svg("4 --onColor red --ITEM_SIZE 30 --show-value no") == svg("4 --on-color red --item-size 30"))
  }

  @Test(arguments: [
    ("7", "--max"), ("11/10", "outside 0 to 10"), ("4 --on-colour red", "Did you mean --on-color?"),
    ("4 --label-color red", "applies to a badge"),
    ("4 --on-color gren", "Did you mean green?"), ("4 --on-color rgb(300,0,0)", "not a colour"),
    ("4 --style clasic", "Did you mean classic?"),
    ("4 --item-size 0", "--item-size: 0 is out of range"), ("4 --item-size 1x2x3", "not a size"),
    ("4 --points 33", "3 to 32"),
    ("4 --max 0", "not above the minimum"), ("4 --max 5.5", "whole number"), ("4 --max 1001", "limit of 1 to 1,000"),
    ("4 --step 0", "--step"), ("4 --tint red", "has no colon"), ("4 --tint 2-1:red", "not a position"),
    ("4 --spacing -1", "--spacing"),
    ("4 --item-size 4000", "16,384 pixels a side"),
    ("4 --label " + String(repeating: "x", count: 1_001), "1,000 characters"),
  ])
  func errors(arguments: String, expected: String) {
    #expect(failure { try svg(arguments) }.contains(expected))
  }
}

import Foundation
import StarGeometry
import Testing

struct HitTestingTests {
  @Test(
    arguments: [
      ("--step 1", -1, 0, 0), ("--step 1", 0, 0, 1), ("--step 1", 27.5, 12, 1), ("--step 1", 28.5, 12, 2),
      ("--step 1", 900, -50, 5),
      ("--step 0.5", 11.9, 12, 0.5), ("--step 0.5", 12.1, 12, 1), ("--style cutout", 126, 9, 2.6),
      ("--style cutout", 125, 9, 2.5),
      ("--direction rtl", 130, 9, 1), ("--direction rtl", 137, 9, 0), ("--direction rtl --step 0.5", 13, 9, 4.5),
      ("--wrap", 30, 26, 2), ("--wrap", 5, 30, 4), ("--wrap", -5, 30, 3), ("--wrap", 200, 5, 3), ("--wrap", 70, 30, 5),
      ("--min -5", 30, 9, -3), ("--max 10 --items 5 --step 0.5", 33, 9, 3), ("--padding 10", 9, 9, 0),
      ("--step 0.3", 135, 9, 5),
    ] as [(String, Double, Double, Double)])
  func aPointPicksTheSmallestStepThatReachesIt(options: String, x: Double, y: Double, expected: Double) throws {
    #expect(try renderer.value(at: Point(x: x, y: y), in: makeRating("2 \(options)")) == expected)
  }

  @Test func aLongControlStaysSmall() throws {
    #expect(try renderer.html(make("2 --max 200 --items-per-row 20")).utf8.count < 500_000)
  }
}

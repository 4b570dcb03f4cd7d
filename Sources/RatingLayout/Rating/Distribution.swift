/// How many reviews gave each level. The levels count from 0, and are spread evenly over the rating's scale.
package struct Distribution: Hashable, Sendable {
  private let countsFromZero: [Int]
  /// Whether the numbers are percentages, which give the bars' lengths but not the number of reviews.
  package let isOfShares: Bool
  /// The distance between two levels: 1, or 0.5 for reviews in half stars.
  private let step: Double

  package init(countsFromZero: [Int], isOfShares: Bool = false, step: Double = 1) {
    (self.countsFromZero, self.isOfShares, self.step) = (countsFromZero, isOfShares, step)
  }

  var highestLevel: Int { Int(Double(countsFromZero.count - 1) * step) }
  package var reviewCount: Int? { isOfShares ? nil : countsFromZero.reduce(0, +) }

  /// Nil if there are no reviews.
  package func mean(on scale: RatingScale) -> Score? {
    let total = countsFromZero.reduce(0, +)
    guard total > 0 else { return nil }
    let level = levels.reduce(0) { $0 + $1.level * Double($1.count) } / Double(total)
    return Score(value: Double(scale.minimum) + level / Double(highestLevel) * Double(scale.maximum - scale.minimum))
  }

  /// Each level with its number of reviews, lowest first. Level 0 is left out unless some review gave it.
  package var levels: [(level: Double, count: Int)] {
    countsFromZero.enumerated().filter { $0 > 0 || $1 > 0 }.map { (Double($0) * step, $1) }
  }
}

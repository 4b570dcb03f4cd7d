/// The levels of a summary's distribution, highest first, with what follows from their counts.
struct SummaryLevels {
  struct Level {
    /// The number that names it.
    let number: Double
    /// Its value on the rating's scale.
    let value: Double
    let count: Int
  }

  let levels: [Level]
  let total: Int
  /// Nil if the levels hold percentages.
  let reviewCount: Int?

  /// Nil if the summary shows no distribution.
  init?(of summary: Summary, scale: RatingScale) throws {
    let span = scale.maximum - scale.minimum
    let (counts, numbers): ([Double: Int], ClosedRange<Int>)
    if let given = summary.levelCounts {
      (counts, numbers) = (given, scale.minimum...scale.maximum)
    } else if summary.aspects.isEmpty, let counted = summary.tableDistribution {
      // A table's levels count items from 0. They get the scale's own numbers only if it has one item for each unit.
      let first = counted.highestLevel == span ? scale.minimum : 0
      counts = Dictionary(uniqueKeysWithValues: counted.levels.map { (Double(first) + $0, $1) })
      numbers = first...first + counted.highestLevel
    } else {
      return nil
    }
    if let stray = counts.keys.filter({ $0 < Double(numbers.lowerBound) || $0 > Double(numbers.upperBound) }).max() {
      throw RatingsmithError(
        "the level \(stray.plain) is outside \(numbers.lowerBound) to \(numbers.upperBound)",
        hint: "Set \(option: "min") and \(option: "max") to its scale.", option: "distribution")
    }
    guard numbers.count - 1 <= Limits.levels else {
      throw RatingsmithError("\(span.grouped) levels are past the limit of \(Limits.levels)", option: "max")
    }
    // Most scales from 0 let nobody give a 0, so that row is there only if somebody did.
    let step = counts.keys.contains { $0 != $0.rounded() } ? 0.5 : 1
    let shown = stride(from: Double(numbers.upperBound), through: Double(numbers.lowerBound), by: -step).filter {
      $0 != 0 || numbers.lowerBound < 0 || counts[0, default: 0] > 0
    }
    levels = shown.map { number in
      let share = (number - Double(numbers.lowerBound)) / Double(numbers.count - 1)
      return Level(number: number, value: Double(scale.minimum) + share * Double(span), count: counts[number] ?? 0)
    }
    total = levels.reduce(0) { $0 + $1.count }
    reviewCount = summary.levelCounts == nil ? summary.tableDistribution?.reviewCount : total
    guard reviewCount != nil || summary.barLabels != .count else {
      throw RatingsmithError("the table has percentages, not counts", hint: "Use percent.", option: "bar-labels")
    }
    try Limits.check(total, in: 0...Limits.reviewCount, option: "distribution")
  }

  /// Nil if there are no reviews.
  var mean: Score? {
    total == 0 ? nil : Score(value: levels.reduce(0) { $0 + $1.value * Double($1.count) } / Double(total))
  }

  /// Each level's share in whole percent. All are rounded down, and the points that this leaves go to the largest
  /// remainders. Equal counts get a point together or not at all, whichever brings the sum nearer to 100.
  var percentages: [Int] {
    guard total > 0 else { return levels.map { _ in 0 } }
    let shares = levels.map { (100 * $0.count).quotientAndRemainder(dividingBy: total) }
    var percentages = shares.map(\.quotient)
    let byRemainder = shares.indices.sorted { (shares[$1].remainder, $0) < (shares[$0].remainder, $1) }
    var (spare, settled): (Int, Set<Int>) = (100 - percentages.reduce(0, +), [])
    for index in byRemainder where settled.insert(levels[index].count).inserted && shares[index].remainder > 0 {
      let equals = levels.indices.filter { levels[$0].count == levels[index].count }
      guard equals.count < 2 * spare else { continue }
      for equal in equals { percentages[equal] += 1 }
      spare -= equals.count
    }
    return percentages
  }
}

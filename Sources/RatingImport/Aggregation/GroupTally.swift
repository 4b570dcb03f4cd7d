import RatingLayout

/// The running sums of each group. Its memory follows the number of groups, not of rows. The sums are integers, so
/// tallies of several parts of the data can be merged in any order with the same result.
struct GroupTally: Sendable {
  /// What one value adds to its group.
  struct Placement {
    /// On the rating's scale, and on the value's own.
    let value: FixedPoint
    let ownValue: FixedPoint
    /// The top of the value's own scale, negated for a percentage.
    let ownScale: Double
    /// The nearest whole item.
    let level: Int
    /// Whether it lies just halfway to the level below, or else is not whole.
    let (isHalf, isFiner): (Bool, Bool)
    let isClamped: Bool
    /// The position on the scale, from 1 to 4,001, by which `CopyFinder` compares copies.
    let rank: Int

    init(_ score: Score, on scale: RatingScale) throws {
      let placed = try PlacedValue(score, on: scale)
      let halves = 2 * placed.position.double
      ownValue = placed.value ?? .zero
      value = score.scale == nil ? ownValue : placed.value(at: placed.position)
      ownScale = score.isPercentage ? -100 : placed.top.double
      level = placed.position.rounded(places: 0).wholePart
      isHalf = halves.truncatingRemainder(dividingBy: 2) == 1
      isFiner = halves != halves.rounded()
      isClamped = placed.isClamped
      rank = 1 + Int(halves * 2_000 / Double(scale.itemCount))
    }
  }

  /// The totals are in units of `FixedPoint`.
  private struct Sums {
    var total: Int128 = 0
    var ownTotal: Int128 = 0
    var weight = 0
    var rowCount = 0
    /// For rows that repeat a product, the highest of their counts.
    var highestCount = 0
  }

  let scale: RatingScale
  private let rows: RowType
  private let hasCounts: Bool
  private var sums: [Sums] = []
  /// The levels of a group, from 0. There are none for averages, which do not tell how their reviews were spread.
  private let levelCount: Int
  private var levelCounts: [Int] = []
  /// How many of those gave half an item less. It grows only once a review has.
  private var halfCounts: [Int] = []
  /// Whether any value is neither whole nor a half, so that half levels would be no truer than whole ones.
  private var hasFinerValues = false
  /// The scale that all values so far are on, which the means then keep. NaN if they differ.
  private var sharedScale: Double?
  /// Single reviews wait here and are added in a run, during which the processor can fetch many groups' sums at once.
  private var waiting: [(placement: Placement, group: Int)] = []

  init(scale: RatingScale, rows: RowType, hasCounts: Bool) {
    (self.scale, self.rows, self.hasCounts) = (scale, rows, hasCounts)
    levelCount = (rows == .reviews || rows == .levels) && scale.itemCount <= Limits.levels ? scale.itemCount + 1 : 0
  }

  var count: Int { sums.count }
  var hasLevels: Bool { levelCount > 0 }
  func rowCount(of group: Int) -> Int { sums[group].rowCount }

  /// Returns the new group's number.
  mutating func addGroup() -> Int {
    sums.append(Sums())
    levelCounts += repeatElement(0, count: levelCount)
    return sums.count - 1
  }

  mutating func addUnrated(to group: Int) { sums[group].rowCount += 1 }

  /// Call `finish()` after the last.
  mutating func add(_ placement: Placement, weight: Int, to group: Int) throws {
    guard hasCounts else {
      waiting.append((placement, group))
      return waiting.count < 256 ? () : finish()
    }
    try checkWeight(weight, addedTo: group)
    sum(placement, count: weight, in: group)
  }

  mutating func finish() {
    for index in waiting.indices { sum(waiting[index].placement, count: 1, in: waiting[index].group) }
    waiting.removeAll(keepingCapacity: true)
  }

  /// Adds the groups of `other`, a finished tally with the same scale. It has levels if this one has.
  ///
  /// - Parameters:
  ///   - other: The tally of another part of the data.
  ///   - targets: For each group of `other`, the group of this tally that it is added to, or -1.
  mutating func merge(_ other: GroupTally, into targets: [Int]) throws {
    if !other.halfCounts.isEmpty { halfCounts += repeatElement(0, count: levelCounts.count - halfCounts.count) }
    for (source, (sum, target)) in zip(other.sums, targets).enumerated() where target >= 0 {
      try checkWeight(sum.weight, addedTo: target)
      sums[target].total += sum.total
      sums[target].ownTotal += sum.ownTotal
      sums[target].weight += sum.weight
      sums[target].rowCount += sum.rowCount
      sums[target].highestCount = max(sums[target].highestCount, sum.highestCount)
      for (from, to) in zip(source * levelCount..<(source + 1) * levelCount, (target * levelCount)...) {
        levelCounts[to] += other.levelCounts[from]
        if from < other.halfCounts.count { halfCounts[to] += other.halfCounts[from] }
      }
    }
    hasFinerValues = hasFinerValues || other.hasFinerValues
    if let scale = other.sharedScale, scale != sharedScale { sharedScale = sharedScale == nil ? scale : .nan }
  }

  /// Puts the means on the drawn scale, even if all values share another.
  mutating func discardOwnScale() { sharedScale = .nan }

  private func checkWeight(_ weight: Int, addedTo group: Int) throws {
    guard rows != .copies, sums[group].weight + weight > Limits.reviewCount else { return }
    throw RatingsmithError(
      "a count of \(weight.grouped) takes the group past the limit of \(Limits.reviewCount.grouped)")
  }

  @inline(__always) private mutating func sum(_ placement: Placement, count: Int, in group: Int) {
    let weight = rows == .copies ? 1 : count
    var sum = sums[group]
    // Neither factor has more than 63 bits, and their product is added at most 10¹⁵ times its weight.
    sum.total &+= Int128(placement.value.units) &* Int128(weight)
    sum.ownTotal &+= Int128(placement.ownValue.units) &* Int128(weight)
    (sum.weight, sum.rowCount, sum.highestCount) = (sum.weight + weight, sum.rowCount + 1, max(sum.highestCount, count))
    sums[group] = sum
    if sharedScale != placement.ownScale { sharedScale = sharedScale == nil ? placement.ownScale : .nan }
    guard levelCount > 0 else { return }
    levelCounts[group * levelCount + placement.level] += weight
    if placement.isFiner { hasFinerValues = true }
    guard placement.isHalf else { return }
    halfCounts += repeatElement(0, count: levelCounts.count - halfCounts.count)
    halfCounts[group * levelCount + placement.level] += weight
  }

  /// The mean, which is nil without any rating, the count and the distribution.
  subscript(group: Int) -> RatedValue {
    let (sum, weight) = (sums[group], Int128(sums[group].weight))
    let own = sharedScale.flatMap { $0.isNaN || $0 == Double(scale.maximum) ? nil : $0 }
    let total = own == nil ? sum.total : sum.ownTotal
    let mean = weight == 0 ? nil : FixedPoint(units: Int((total + total.signum() * (weight / 2)) / weight))
    let isCounted = hasCounts || rows == .reviews || rows == .levels
    return RatedValue(
      score: mean.map { Score(value: $0.double, scale: own.map(abs), isPercentage: own == -100) },
      count: isCounted ? (rows == .copies ? sum.highestCount : sum.weight) : nil,
      distribution: levelCount > 0 ? distribution(of: group) : nil)
  }

  /// All the groups of a table have half levels, or none has, so that their images are alike.
  private func distribution(of group: Int) -> Distribution {
    let places = group * levelCount..<(group + 1) * levelCount
    guard !halfCounts.isEmpty, !hasFinerValues else { return Distribution(countsFromZero: Array(levelCounts[places])) }
    let counts = places.flatMap { place in
      let halves = place < halfCounts.count ? halfCounts[place] : 0
      return [halves, levelCounts[place] - halves]
    }
    return Distribution(countsFromZero: Array(counts.dropFirst()), step: 0.5)
  }
}

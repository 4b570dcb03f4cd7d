import RatingLayout
import RatingOptions
import TabularIO

/// A summary of a column that could hold ratings or counts. It does not depend on the order of the cells.
struct NumberStatistics {
  /// A summary of the cells that parse as ratings.
  struct Scores {
    var count = 0
    var zeroCount = 0
    /// The number of values above 0 and below 1.
    var belowOneCount = 0
    var hasFraction = false
    var hasFinerThanHalves = false
    /// How often each of the 100 lowest scales is named, as by 8/10.
    var namedScales: [Double: Int] = [:]
    /// The number of values that name no scale, and the highest of them.
    var bareCount = 0
    var highest = -Double.infinity
    /// The number of bare values by their ceiling. Above 10,000, only the power of 2 is kept.
    private(set) var ceilings: [Int: Int] = [:]

    func countBareValues(above scale: Double) -> Int {
      ceilings.reduce(0) { $0 + (Double($1.key) > scale ? $1.value : 0) }
    }

    fileprivate mutating func add(_ score: Score, repeatCount: Int) {
      let value = score.value
      count += repeatCount
      if value == 0 { zeroCount += repeatCount } else if value < 1 { belowOneCount += repeatCount }
      hasFraction = hasFraction || value != value.rounded()
      hasFinerThanHalves = hasFinerThanHalves || 2 * value != (2 * value).rounded()
      if let scale = score.scale {
        namedScales[scale, default: 0] += repeatCount
        if namedScales.count > 100 { namedScales[namedScales.keys.max() ?? scale] = nil }
        return
      }
      let ceiling = (value - 1e-10).rounded(.up).clamped(to: 0...1e15)
      let bucket = ceiling <= 10_000 ? ceiling : Double(sign: .plus, exponent: ceiling.exponent, significand: 1)
      ceilings[Int(bucket), default: 0] += repeatCount
      bareCount += repeatCount
      highest = max(highest, value)
    }
  }

  private let query: TableQuery
  private var filledCount = 0
  private var integerCount = 0
  private var percentageCount = 0
  private var plainScores = Scores()
  /// With the numbers in cells such as "5 - Very good".
  private var allScores = Scores()
  private var ratingMark = MarkEvidence()
  private var integerMark = MarkEvidence()

  init(query: TableQuery) { self.query = query }

  var scores: Scores { isInWords ? allScores : plainScores }

  private var isInWords: Bool {
    query.options.isInWords ?? (allScores.count == filledCount && allScores.count > 2 * plainScores.count)
  }

  /// Adds one distinct cell, which occurs `repeatCount` times.
  mutating func add(_ cell: Cell, repeatCount: Int) {
    guard !WrittenScore.isUnrated(cell.text) else { return }
    filledCount += repeatCount
    if cell.text.hasSuffix("%") { percentageCount += repeatCount }
    // A formula without its result is reported later, which says more than ignoring its column.
    let text = cell.kind == .uncalculated ? "1" : cell.text
    if let integer = WrittenCount(text) {
      integerCount += repeatCount
      if cell.kind != .number { integerMark.add(text, proving: integer.provenMark, isAmbiguous: integer.isAmbiguous) }
    }
    let plain = WrittenScore(text)
    guard let parsed = plain ?? WrittenScore(wrappedIn: text, isExpected: query.options.isInWords == true) else {
      return
    }
    let isAmbiguous = cell.kind != .number && parsed.isAmbiguous(upTo: query.largestValue)
    if cell.kind != .number { ratingMark.add(text, proving: parsed.number.provenMark, isAmbiguous: isAmbiguous) }
    let score = parsed.score(decimalMark: isAmbiguous ? query.options.decimalMark : nil)
    allScores.add(score, repeatCount: repeatCount)
    if plain != nil { plainScores.add(score, repeatCount: repeatCount) }
  }

  /// Sets the numeric properties of `type`.
  func update(_ type: inout ColumnType) {
    let isMajority = { (count: Int) in count > 0 && 2 * count >= filledCount }
    type.isEmpty = filledCount == 0
    type.rating = isMajority(scores.count) ? (scores.hasFinerThanHalves ? .decimal : .stars) : nil
    type.fitsScale = isMajority(scores.count - scores.countBareValues(above: max(10, query.largestValue)))
    type.startsAtZero = scores.belowOneCount > 0
    type.isInteger = isMajority(integerCount)
    type.isPercentage = isMajority(percentageCount)
    type.isInWords = isInWords
    type.namedScale = scores.namedScales.first { 2 * $1 > scores.count }?.key
    type.ratingMark = ratingMark
    type.integerMark = integerMark
  }
}

/// Collects the `NumberStatistics` of a template, parsing each distinct cell once.
final class NumberProfiler {
  private static let distinctCellLimit = 10_000

  let template: Template
  private var statistics: NumberStatistics
  @exclusivity(unchecked) private var indices = TextNumbers()
  private var cells: [Cell] = []
  @exclusivity(unchecked) private var repeatCounts: [Int] = []

  init(_ template: Template, query: TableQuery) {
    self.template = template
    statistics = NumberStatistics(query: query)
  }

  func add(_ record: Record) {
    guard let column = template.columnIndex else {
      return statistics.add(template.valueCell(in: record), repeatCount: 1)
    }
    record.withBytes(of: column) { bytes, kind in
      let index = indices.number(of: bytes, tag: Int(kind.rawValue))
      guard index == repeatCounts.count else {
        repeatCounts[index] += 1
        return
      }
      cells.append(Cell(bytes: bytes, kind: kind))
      repeatCounts.append(1)
      if index == Self.distinctCellLimit { flush() }
    }
  }

  func finish() -> NumberStatistics {
    flush()
    return statistics
  }

  private func flush() {
    for (cell, repeatCount) in zip(cells, repeatCounts) { statistics.add(cell, repeatCount: repeatCount) }
    indices = TextNumbers()
    cells = []
    repeatCounts = []
  }
}

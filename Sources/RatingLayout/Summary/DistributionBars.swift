import StarGeometry

/// A row for each level: its number, a bar as long as its share of all reviews, and a label.
struct DistributionBars: SummaryRows {
  private struct Row {
    let number: TextBox
    let label: TextBox?
    let share: Double
    let color: Color
  }

  let naturalSize: Size
  let widths: ClosedRange<Double>
  let spokenRows: [String]
  private let style: SummaryStyle
  private let rows: [Row]
  private let numberWidth: Double
  private let labelWidth: Double
  /// All of a row's width but its bar.
  private let textWidth: Double
  private let rowHeight: Double

  /// `drawsStars` is whether the summary shows its average on star-shaped items.
  init(_ levels: SummaryLevels, labels: Summary.BarLabels, scale: RatingScale, drawsStars: Bool, style: SummaryStyle)
    throws
  {
    self.style = style
    let (language, top) = (style.language, FixedPoint(levels.levels[0].number))
    let hasStarUnit = drawsStars && top == FixedPoint(scale.itemCount)
    let percent = { (number: Int) in try language.numbers.percentage(FixedPoint(number), places: 0) }
    var (rows, spokenRows): ([Row], [String]) = ([], [])
    for (level, percentage) in zip(levels.levels, levels.percentages) {
      let number = try language.shortest(FixedPoint(level.number))
      var share = try percent(percentage)
      if percentage == 0, level.count > 0 { share = try "<" + percent(1) }
      if percentage == 100, level.count < levels.total { share = try ">" + percent(99) }
      let label =
        labels == .count
        ? try language.count(level.count, ceiling: nil, style: style.rating.countStyle ?? .exact).text : share
      rows.append(
        Row(
          number: try style.number(number),
          label: labels == .hidden ? nil : try style.number(label),
          share: Double(level.count) / Double(max(1, levels.total)),
          color: style.color(at: try PlacedValue(Score(value: max(level.value, scale.lowestValue)), on: scale))))
      let spoken = labels == .count ? try language.reviews(level.count, ceiling: nil, style: .exact) : share
      spokenRows.append(try language.spokenScore(number, of: top, inStars: hasStarUnit) + ": " + spoken)
    }
    (self.rows, self.spokenRows) = (rows, spokenRows)

    numberWidth = rows.reduce(0) { max($0, $1.number.width) }
    // There is always room for 100%, so that the summaries of a batch have bars of one length.
    let room = labels == .percent ? try style.number(percent(100)).width : 0
    labelWidth = rows.reduce(room) { max($0, $1.label?.width ?? 0) }
    textWidth = numberWidth + style.gap + (labels == .hidden ? 0 : style.gap + labelWidth)
    rowHeight = 2 * (0.78 * style.fontSize).rounded()
    naturalSize = Size(width: textWidth + (9 * style.unit).rounded(), height: Double(rows.count) * rowHeight)
    widths = textWidth + (4 * style.unit).rounded()...Double.infinity
  }

  func draw(at origin: Point, width: Double, into nodes: inout [Node]) {
    let bar = Size(width: width - textWidth, height: min(rowHeight, style.barHeight))
    var bars: [Node] = []
    for (index, row) in rows.enumerated() {
      let middle = origin.y + (Double(index) + 0.5) * rowHeight
      var line = LineCursor(left: origin.x, width: width, isRightToLeft: style.isRightToLeft)
      line.used = numberWidth - row.number.width
      let baseline = row.number.baseline(centeredOn: middle)
      nodes.append(row.number.node(x: line.place(row.number.width, gap: style.gap), baseline: baseline))
      let corner = Point(x: line.place(bar.width, gap: style.gap), y: middle - bar.height / 2)
      if let label = row.label {
        line.used += labelWidth - label.width
        nodes.append(label.node(x: line.place(label.width), baseline: baseline))
      }
      bars += style.bar(filledTo: row.share, in: row.color, at: corner, size: bar)
    }
    nodes += bars
  }
}

import StarGeometry

/// A row for each aspect or entry, in columns: its logo and name, and then either its value, items and count, or a bar
/// and its value.
struct RatedRows: SummaryRows {
  let naturalSize: Size
  let widths: ClosedRange<Double>
  private let parts: [RatedPart]
  private let counts: [TextBox?]
  private let style: SummaryStyle
  private let hasBars: Bool
  /// The widths of the columns. Those that may be absent include their gap.
  private let (logoRoom, nameWidth, valueWidth, countRoom): (Double, Double, Double, Double)
  private let rowHeight: Double

  var spokenRows: [String] { parts.map(\.spoken) }

  init(_ parts: [RatedPart], hasBars: Bool = false, style: SummaryStyle) throws {
    (self.parts, self.hasBars, self.style) = (parts, hasBars, style)
    counts = try parts.map {
      try $0.texts.countLabel(style: $0.texts.countStyle, isBare: true).map { try style.number($0) }
    }
    logoRoom = parts.compactMap(\.logo?.size.width).max().map { $0 + (0.8 * style.gap).rounded() } ?? 0
    nameWidth = parts.reduce(0) { max($0, $1.name.width) }
    valueWidth = parts.reduce(0) { max($0, $1.value.width) }
    countRoom = counts.compactMap { $0?.width }.max().map { $0 + style.gap } ?? 0

    let items = parts.first?.items.grid.size ?? Size(0)
    let reach = parts.reduce(0.85 * style.fontSize) {
      max($0, $1.nameReach(fontSize: style.fontSize), 0.7 * ($1.logo?.size.height ?? 0))
    }
    rowHeight = 2 * max(reach, 0.7 * items.height).rounded(.up)
    let textWidth = logoRoom + nameWidth + valueWidth + countRoom + 2.5 * style.gap
    let middle = hasBars ? 8 * style.unit : items.width
    naturalSize = Size(width: (textWidth + middle).rounded(.up), height: Double(parts.count) * rowHeight)
    widths = (hasBars ? (textWidth + 4 * style.unit).rounded(.up) : naturalSize.width)...Double.infinity
  }

  /// A bar takes up spare width, and otherwise the space after the names does.
  func draw(at origin: Point, width: Double, into nodes: inout [Node]) {
    var marks: [Node] = []
    for (index, part) in parts.enumerated() {
      let middle = origin.y + (Double(index) + 0.5) * rowHeight
      let baseline = part.value.baseline(centeredOn: middle)
      var line = LineCursor(left: origin.x, width: width, isRightToLeft: style.isRightToLeft)
      let corner = { (size: Size, line: inout LineCursor) in
        Point(x: line.place(size.width.rounded(.up)), y: (middle - size.height / 2).rounded(.down))
      }
      if let logo = part.logo { marks += logo.makeNodes(at: corner(logo.size, &line)) }
      line.used = logoRoom
      nodes.append(part.name.node(x: line.place(part.name.width), baseline: baseline))
      if hasBars {
        line.used = logoRoom + nameWidth + (1.25 * style.gap).rounded()
        let size = Size(
          width: (width - line.used - valueWidth - 1.25 * style.gap).rounded(.down),
          height: min(rowHeight, style.barHeight))
        let placed = part.texts.placed
        marks += style.bar(
          filledTo: placed.position.double / Double(placed.itemCount), in: style.color(at: placed),
          at: corner(size, &line), size: size)
        line.used = width - part.value.width
      } else {
        line.used = width - countRoom - part.items.grid.size.width.rounded(.up)
        let valueStart = line.used - style.gap - valueWidth
        part.items.draw(at: corner(part.items.grid.size, &line), into: &marks, layouter: style.layouter)
        line.used = valueStart
      }
      nodes.append(part.value.node(x: line.place(part.value.width), baseline: baseline))
      if let count = counts[index] {
        line.used = width - count.width
        nodes.append(count.node(x: line.place(count.width), baseline: baseline))
      }
    }
    nodes += marks
  }
}

import StarGeometry

/// A comparison's entries in their places: as a list, as a row of columns, or as a strip.
struct ComparisonArrangement {
  private let comparison: Comparison
  private let style: SummaryStyle
  private let parts: [RatedPart]

  private static let mostColumns = 6

  init(_ comparison: Comparison, layouter: Layouter) throws {
    let style = try SummaryStyle(comparison.rating, layouter: layouter)
    (self.comparison, self.style) = (comparison, style)
    let nameWidth = comparison.style == .list && !comparison.isStrip ? 20.0 : 10
    parts = try comparison.entries.map {
      try RatedPart(
        $0, logo: comparison.entryLogos[$0.name],
        scoreLogos: comparison.entryScoreLogos[$0.name] ?? comparison.rating.scoreLogos, noun: "entry",
        nameWidth: nameWidth,
        drawsItems: !comparison.isStrip, style: style)
    }
  }

  func layout() throws -> Layout {
    var nodes: [Node] = []
    let size =
      comparison.isStrip
      ? ComparisonStrip(parts: parts, style: style, isColumn: comparison.style == .list && comparison.isStyleExplicit)
        .draw(into: &nodes)
      : comparison.style == .row ? try arrangeRow(into: &nodes) : try arrangeList(into: &nodes)
    // A comparison has no overall value or count.
    let resolver: Placeholder.Resolver = { [style] in
      $0 == .max ? try style.language.shortest(FixedPoint(style.rating.maximum)) : nil
    }
    let title = try Placeholder.fill(comparison.title, resolve: resolver).visibleText
    let spoken = [title].compactMap { $0 } + parts.map(\.spoken)
    var value = ShownValue(
      number: nil, maximum: FixedPoint(style.rating.maximum), isClamped: parts.contains { $0.texts.placed.isClamped })
    value.isOfSeveral = true
    let scene = try style.scene(
      of: nodes, size: size, logo: nil, title: title, isCentered: comparison.style == .row && !comparison.isStrip,
      spoken: spoken)
    var layout = Layout(scene: scene, value: value)
    layout.placeholderResolver = resolver
    return layout
  }

  private func arrangeList(into nodes: inout [Node]) throws -> Size {
    let rows = try RatedRows(parts, style: style)
    var size = rows.naturalSize
    size.width = max(size.width, style.rating.presentation.stretched(size).width.rounded(.down))
    rows.draw(at: .zero, width: size.width, into: &nodes)
    return size
  }

  /// Equally wide columns, which wrap into even rows.
  private func arrangeRow(into nodes: inout [Node]) throws -> Size {
    let cells = try parts.map(lines)
    let (width, gap) = (cells.joined().reduce(0) { max($0, $1.size.width) }.rounded(.up), (1.2 * style.unit).rounded())
    // Each line is as high in every column, so that the columns line up.
    let heights = cells[0].indices.map { line in cells.reduce(0) { max($0, $1[line].size.height) }.rounded(.up) }
    let height = heights.reduce(0, +)
    let fitting =
      style.rating.maxWidth == nil ? Self.mostColumns : Int(max(1, min(100, (style.widthLimit + gap) / (width + gap))))
    let rowCount = (parts.count + fitting - 1) / fitting
    let columnCount = (parts.count + rowCount - 1) / rowCount
    let size = Size(width: Double(columnCount) * (width + gap) - gap, height: Double(rowCount) * (height + gap) - gap)
    for (index, cell) in cells.enumerated() {
      var cursor = LineCursor(
        left: 0, width: size.width, isRightToLeft: style.isRightToLeft,
        used: Double(index % columnCount) * (width + gap))
      var (x, y) = (cursor.place(width), Double(index / columnCount) * (height + gap))
      for (line, room) in zip(cell, heights) {
        let corner = Point(x: x + ((width - line.size.width) / 2).rounded(.down), y: y)
        nodes += line.nodes.map { $0.moved(by: corner) }
        y += room
      }
    }
    return size
  }

  /// What stands in an entry's column: its logo, value, items, name and count, each with the space under it.
  private func lines(of part: RatedPart) throws -> [(nodes: [Node], size: Size)] {
    let em = style.fontSize
    let words = { (boxes: [TextBox]) -> (nodes: [Node], size: Size) in
      let (width, baseline) = (
        boxes.reduce(0) { $0 + $1.width }, boxes.reduce(0) { max($0, $1.ascent + 0.15 * em) }.rounded(.up)
      )
      var cursor = LineCursor(left: 0, width: width, isRightToLeft: style.isRightToLeft)
      return (
        boxes.map { $0.node(x: cursor.place($0.width), baseline: baseline) },
        Size(width: width, height: baseline + boxes.reduce(0) { max($0, $1.descent) })
      )
    }
    let logo = part.logo.map { logo -> (nodes: [Node], size: Size) in
      let top = max(0, (1.3 * em - logo.size.height) / 2).rounded(.down)
      return (
        logo.makeNodes(at: Point(x: 0, y: top)),
        Size(width: logo.size.width, height: top + logo.size.height + 0.3 * em)
      )
    }
    var items: [Node] = []
    part.items.draw(at: .zero, into: &items, layouter: style.layouter)
    let value = [
      try style.large(part.texts.valueLabel() ?? "–", size: 1.8), try part.texts.scaleSuffix().map(style.words),
    ]
    let count = try part.texts.countLabel(style: style.rating.countStyle ?? .exact).map(style.words)
    return [
      logo ?? ([], Size(0)), words(value.compactMap { $0 }),
      (items, Size(width: part.items.grid.size.width, height: part.items.grid.size.height + 0.3 * em)),
      words([part.name]),
      words([count].compactMap { $0 }),
    ]
  }

}

import StarGeometry

/// A summary's large average, over its items and its captions, all centred.
struct SummaryHead {
  let size: Size
  let texts: RatingTexts
  private let style: SummaryStyle
  private let items: ItemBlock
  private let itemsTop: Double
  /// What follows the average in small text, such as "/10".
  private let suffix: TextBox?
  /// The average comes first.
  private let lines: [(box: TextBox, baseline: Double)]

  init(_ rating: Rating, caption: String?, style: SummaryStyle) throws {
    self.style = style
    (items, texts) = try style.parts(of: rating, drawsItems: true)
    let average = try style.large(texts.valueLabel() ?? "–", size: 3.7)
    suffix = try texts.scaleSuffix().map(style.words)
    // Digits do not reach as high as the room that other text is given.
    var y = (max(0.76, -average.run.ink.minY) * average.size).rounded(.up)
    var lines = [(box: average, baseline: y)]
    itemsTop = y + (max(0.2, average.run.ink.maxY + 0.04) * average.size).rounded(.up)
    y = itemsTop + items.grid.size.height + (0.25 * style.fontSize).rounded()

    let count = texts.placed.value == nil ? style.language.words.noRating : try texts.trailingLabel(of: rating)
    for caption in [caption, count].compactMap({ $0 }) {
      let box = try locating(option: "label") { try style.words(caption) }
      y += (box.ascent + 0.2 * box.size).rounded(.up)
      lines.append((box, y))
      y += box.descent.rounded(.up)
    }
    self.lines = lines
    let widest = max(items.grid.size.width.rounded(.up), average.width + 2 * (suffix?.width ?? 0))
    size = Size(width: lines.reduce(widest) { max($0, $1.box.width) }, height: y)
  }

  func draw(at origin: Point, into nodes: inout [Node]) {
    let centred = { (width: Double) in origin.x + ((size.width - width) / 2).rounded(.down) }
    for (box, baseline) in lines { nodes.append(box.node(x: centred(box.width), baseline: origin.y + baseline)) }
    if let suffix, let (average, baseline) = lines.first {
      let x = centred(average.width) + (style.isRightToLeft ? -suffix.width : average.width)
      nodes.append(suffix.node(x: x, baseline: origin.y + baseline))
    }
    let corner = Point(x: centred(items.grid.size.width), y: origin.y + itemsTop)
    items.draw(at: corner, into: &nodes, layouter: style.layouter)
  }
}

import StarGeometry

/// A summary's average on a coloured chip, with its title and its captions beside that.
struct SummaryChip {
  let scene: Scene
  let texts: RatingTexts

  /// - Parameter width: That of the rows under it, to which the title wraps.
  init(_ rating: Rating, title: String?, caption: String?, width: Double, style: SummaryStyle) throws {
    texts = try style.parts(of: rating, drawsItems: false).texts
    let color = texts.placed.value == nil ? BadgeColors.unrated : style.color(at: texts.placed)
    let ink = color.readableInk
    let average = try style.large(texts.valueLabel() ?? "–", size: 1.8, color: ink)
    let suffix = try texts.scaleSuffix().map { try style.large($0, size: 0.9, color: ink) }
    let textWidth = average.width + (suffix?.width ?? 0)
    let chip = Size(
      width: max(3.9 * style.fontSize, textWidth + 1.2 * style.fontSize), height: 3 * style.fontSize
    ).wholePixels()

    let beside = chip.width + style.gap
    let lines = try style.title(title, width: width - beside)
    let count = texts.placed.value == nil ? style.language.words.noRating : try texts.trailingLabel(of: rating)
    let captions = try locating(option: "label") { try [caption, count].compactMap { $0 }.map(style.words) }
    let widest = (lines.boxes + captions).reduce(0) { max($0, $1.width) }
    var column = Column(width: widest, share: 0, isRightToLeft: style.isRightToLeft)
    column.add(lines, gapAfter: 0.15 * style.fontSize)
    column.add(Paragraph.Lines(boxes: captions, isRightToLeft: style.isRightToLeft))

    let size = Size(
      width: widest > 0 ? beside + widest : chip.width, height: max(chip.height, column.height.rounded(.up)))
    var line = LineCursor(left: 0, width: size.width, isRightToLeft: style.isRightToLeft)
    let corner = Point(x: line.place(chip.width, gap: style.gap), y: ((size.height - chip.height) / 2).rounded(.down))
    let shape = style.layouter.figure("chip", SIMD4(chip.width, chip.height, 0, 0)) {
      .rectangle(Rect(size: chip), radius: 0.2 * chip.height)
    }
    let baseline = average.baseline(centeredOn: corner.y + chip.height / 2)
    var digits = LineCursor(
      left: corner.x + ((chip.width - textWidth) / 2).rounded(), width: textWidth, isRightToLeft: style.isRightToLeft)
    let offset = Point(x: line.place(widest), y: ((size.height - column.height) / 2).rounded(.down))
    let nodes =
      [.fill(shape, at: corner, color)]
      + [average, suffix].compactMap { $0 }.map { $0.node(x: digits.place($0.width), baseline: baseline) }
      + column.scene.nodes.map { $0.moved(by: offset) }
    scene = Scene(size: size, nodes: nodes, accessibleText: "", appearance: .any)
  }
}

extension SummaryChip {
  /// The average without a chip, beside its items over its captions.
  init(inlineHeadOf rating: Rating, caption: String?, style: SummaryStyle) throws {
    let (items, texts) = try style.parts(of: rating, drawsItems: true)
    var itemNodes: [Node] = []
    items.draw(at: .zero, into: &itemNodes, layouter: style.layouter)
    let count = texts.placed.value == nil ? style.language.words.noRating : try texts.trailingLabel(of: rating)
    let captions = try locating(option: "label") { try [caption, count].compactMap { $0 }.map(style.words) }
    let details = Block.makeColumn(
      [Block(nodes: itemNodes, size: items.grid.size)]
        + captions.map { Block($0).spaced(by: (0.5 * style.fontSize).rounded()) },
      alignment: style.isRightToLeft ? 1 : 0)
    let average = Block.makeRow(
      [
        Block(try style.large(texts.valueLabel() ?? "–", size: 3)),
        try texts.scaleSuffix().map { Block(try style.words($0)) },
      ],
      isRightToLeft: style.isRightToLeft, sharesBaseline: true)
    let row = Block.makeRow([average, details?.spaced(by: style.gap)], isRightToLeft: style.isRightToLeft)
    var nodes: [Node] = []
    row?.draw(at: .zero, into: &nodes)
    scene = Scene(size: row?.size ?? Size(0), nodes: nodes, accessibleText: "", appearance: .any)
    self.texts = texts
  }
}

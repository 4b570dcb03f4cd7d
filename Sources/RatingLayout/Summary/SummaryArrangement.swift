import StarGeometry

/// A summary's average and rows in their places.
struct SummaryArrangement {
  private let summary: Summary
  private let style: SummaryStyle
  /// With the value and the count that follow from the rows.
  private var rating: Rating
  private var rows: (any SummaryRows)?
  private var caption: String?
  private var title: String?
  private var aspects: [RatedPart] = []
  private var hasAspectBars = false

  init(_ summary: Summary, layouter: Layouter) throws {
    let style = try SummaryStyle(summary.rating, layouter: layouter)
    let scale = try RatingScale(of: style.rating, limits: layouter.limits)
    (self.summary, self.style, rating) = (summary, style, style.rating)
    if let levels = try SummaryLevels(of: summary, scale: scale) {
      let drawsStars = try summary.averageStyle != .chip && style.parts(of: rating, drawsItems: true).items.isStarShaped
      rows = try DistributionBars(levels, labels: summary.barLabels, scale: scale, drawsStars: drawsStars, style: style)
      // Tints belong to the bars here. On the items they would suggest that the average has several levels.
      (rating.score, rating.reviewCount, rating.tints) = (
        rating.score ?? levels.mean, rating.reviewCount ?? levels.reviewCount, []
      )
    } else if !summary.aspects.isEmpty {
      hasAspectBars = summary.aspectStyle.map { $0 == .bars } ?? (scale.maximum - scale.minimum > 5)
      aspects = try summary.aspects.map { [hasAspectBars] in
        try RatedPart(
          Comparison.Entry($0.name, score: $0.score), noun: "aspect", drawsItems: !hasAspectBars, style: style)
      }
      rows = try RatedRows(aspects, hasBars: hasAspectBars, style: style)
      rating.score = rating.score ?? aspects.mean(of: summary.aspects.map(\.score))
      if rating.label == nil, rating.reviewCount == nil { caption = style.language.words.overall }
    }
    title = summary.title.visibleText
    if rating.label != nil || Placeholder.occurs(in: title) {
      let texts = try style.parts(of: rating, drawsItems: false).texts
      caption = texts.label ?? caption
      title = try texts.fill(title).visibleText
    }
  }

  func layout() throws -> Layout {
    let isChip = summary.averageStyle.map { $0 == .chip } ?? hasAspectBars
    var nodes: [Node] = []
    var isCentered = false
    let (size, texts) =
      isChip || summary.hasInlineHead
      ? try arrangeUnderHeader(isChip: isChip, into: &nodes)
      : try arrangeWithHead(into: &nodes, isCentered: &isCentered)
    let spoken = [title, try texts.accessibleText(label: texts.label)].compactMap { $0 } + (rows?.spokenRows ?? [])
    var layout = Layout(
      scene: try style.scene(
        of: nodes, size: size, logo: texts.selectLogo(of: rating), title: isChip ? nil : title, isCentered: isCentered,
        spoken: spoken),
      texts: texts)
    layout.aspects = zip(summary.aspects, aspects).map { ($0.name, $1.texts.placed.value) }
    return layout
  }

  /// Bars give way to a narrow canvas before everything is scaled down, and they stretch to fill a wide one.
  private func width(of rows: any SummaryRows, beside: Double, height: Double, atLeast least: Double) -> Double {
    let narrowest = Size(width: max(least, beside + rows.widths.lowerBound), height: height)
    let wanted =
      rating.presentation.width == nil
      ? min(rows.naturalSize.width, style.widthLimit) : rating.presentation.stretched(narrowest).width - beside
    return wanted.rounded(.down).clamped(to: rows.widths)
  }

  /// The rows under a chip, or under the average and its items in one line.
  private func arrangeUnderHeader(isChip: Bool, into nodes: inout [Node]) throws -> (Size, RatingTexts) {
    let header =
      isChip
      ? try SummaryChip(rating, title: title, caption: caption, width: rows?.naturalSize.width ?? 0, style: style)
      : try SummaryChip(inlineHeadOf: rating, caption: caption, style: style)
    let headerSize = header.scene.size
    guard let rows else {
      nodes = header.scene.nodes
      return (headerSize, header.texts)
    }
    let top = headerSize.height + (0.6 * style.unit).rounded()
    let height = top + rows.naturalSize.height
    let width = max(headerSize.width, width(of: rows, beside: 0, height: height, atLeast: headerSize.width))
    nodes = header.scene.nodes.map { $0.moved(by: Point(x: style.isRightToLeft ? width - headerSize.width : 0, y: 0)) }
    rows.draw(at: Point(x: 0, y: top), width: width, into: &nodes)
    return (Size(width: width, height: height), header.texts)
  }

  /// Side by side, or one above the other past the maximum width.
  private func arrangeWithHead(into nodes: inout [Node], isCentered: inout Bool) throws -> (Size, RatingTexts) {
    let head = try SummaryHead(rating, caption: caption, style: style)
    guard let rows else {
      head.draw(at: .zero, into: &nodes)
      isCentered = true
      return (head.size, head.texts)
    }
    let gap = (1.5 * style.unit).rounded()
    let isStacked = head.size.width + gap + rows.naturalSize.width > style.widthLimit
    isCentered = isStacked
    let (stackGap, beside) = ((gap / 2).rounded(), isStacked ? 0 : head.size.width + gap)
    let height =
      isStacked ? head.size.height + stackGap + rows.naturalSize.height : max(head.size.height, rows.naturalSize.height)
    let rowsWidth = width(of: rows, beside: beside, height: height, atLeast: head.size.width)
    let size = Size(width: max(head.size.width, beside + rowsWidth), height: height)

    let centred = { (length: Double, room: Double) in ((room - length) / 2).rounded(.down) }
    var line = LineCursor(left: 0, width: size.width, isRightToLeft: style.isRightToLeft)
    let headOrigin =
      isStacked
      ? Point(x: centred(head.size.width, size.width), y: 0)
      : Point(x: line.place(head.size.width, gap: gap), y: centred(head.size.height, height))
    let rowsOrigin =
      isStacked
      ? Point(x: centred(rowsWidth, size.width), y: head.size.height + stackGap)
      : Point(x: line.place(rowsWidth), y: centred(rows.naturalSize.height, height))
    head.draw(at: headOrigin, into: &nodes)
    rows.draw(at: rowsOrigin, width: rowsWidth, into: &nodes)
    return (size, head.texts)
  }
}

import StarGeometry

/// A rating's items and labels in their places.
struct RatingArrangement {
  let scene: Scene
  let items: ItemBlock
  let texts: RatingTexts
  /// The top left corner of the items.
  let itemsOrigin: Point
  /// The label of a count that was set apart, for the caller to draw.
  let separateCount: String?

  /// - Parameters:
  ///   - rating: What to arrange.
  ///   - layouter: Gives the fonts, icons and limits.
  ///   - setsCountApart: Whether the caller draws the count, unless there is no rating. It is still announced.
  init(_ rating: borrowing Rating, layouter: Layouter, setsCountApart: Bool = false) throws {
    let placed = try PlacedValue(rating, limits: layouter.limits)
    let preset = StylePreset.of(rating.style, isLarge: rating.isLarge)
    let language = try layouter.language(for: rating.presentation.locale)
    let isRightToLeft = rating.presentation.isRightToLeft(in: language)
    items = try ItemBlock(rating, preset: preset, placed: placed, isRightToLeft: isRightToLeft, layouter: layouter)
    texts = try RatingTexts(
      rating: rating, placed: placed, drawsStars: items.isStarShaped, language: language,
      chosenPosition: rating.style.isEditable ? items.position : nil)

    let fontSize =
      rating.presentation.text.size
      ?? preset.fontSize(besideItemsOf: items.grid.cell, isInline: rating.presentation.isInline)
    let color = rating.presentation.defaultTextColor(preset.textColor, forAnyPage: preset.anyPageTextColor)
    let shared = rating.presentation.text.falling(backOn: TextStyle(size: fontSize, color: color))
    let leadingStyle = rating.leadingText.falling(backOn: shared)
    let box = { (text: String, style: TextStyle) in
      try TextBox(text, style: style, language: language, layouter: layouter)
    }
    let label = texts.label
    var leading: [TextBox] = []
    if let label {
      leading.append(
        try locating(option: "label") { try box(label.directed(inRightToLeftLayout: isRightToLeft), leadingStyle) })
    }
    let valueStyle = leadingStyle.falling(backOn: TextStyle(weight: preset.valueWeight))
    let isCompact = rating.style == .compact
    if rating.showsLeadingLabel, rating.linesUpWithOthers, !isCompact {
      let slot = try ValueSlot(for: rating, texts: texts, style: valueStyle).box(showing: texts, layouter: layouter)
      if slot.width > 0 { leading.append(slot) }
    } else if rating.showsLeadingLabel, let value = try texts.valueLabel().visibleText {
      // One item does not show the scale, which readers then take to be five.
      let suffix = isCompact ? try texts.scaleSuffix(impliedMaximum: 5) : nil
      leading.append(try box(value + (suffix ?? ""), valueStyle))
    }
    separateCount =
      try setsCountApart && placed.value != nil ? texts.countLabel(style: rating.countStyle ?? .exact) : nil
    let trailing = try texts.trailingLabel(of: rating, withoutCount: separateCount != nil).map {
      try box($0, rating.trailingText.falling(backOn: shared))
    }

    // Fiori's design spaces its labels like its items.
    let gap =
      rating.labelGap
      ?? (rating.style.isFiori ? items.grid.spacing : isCompact ? (fontSize / 4).rounded() : (fontSize / 2).rounded())
    let presentation =
      leading.isEmpty && trailing == nil ? rating.presentation : rating.presentation.padded(forTextOf: fontSize)
    let logoHeight = items.grid.cell.height
    let logo = try texts.selectLogo(of: rating).map {
      try Logo(
        $0, within: Size(width: 6 * logoHeight, height: logoHeight), color: rating.logoColor,
        ink: shared.color ?? color, on: presentation, coloring: rating.iconColoring, layouter: layouter)
    }
    var flow = LabelFlow(
      logo: logo, leading: leading, trailing: trailing, grid: items.grid, gap: gap, padding: presentation.padding)
    if let maxWidth = rating.maxWidth, flow.lineWidth + 2 * flow.padding > maxWidth {
      flow.stack()
    } else {
      flow.lineUp()
    }
    itemsOrigin = flow.itemsOrigin
    var nodes = flow.nodes
    items.draw(at: itemsOrigin, into: &nodes, layouter: layouter)

    // Without a label to say where the baseline is, the items are centred on capitals of a usual height.
    let middle = items.grid.size.height / 2
    let baseline = (leading.first ?? trailing)?.baseline(centeredOn: middle) ?? (middle + 0.36 * fontSize).rounded()
    scene = Scene(
      content: flow.size, nodes: nodes, accessibleText: try texts.accessibleText(label: label),
      metrics: .init(em: fontSize, baseline: itemsOrigin.y + baseline), presentation: presentation)
  }
}

import StarGeometry

/// The texts, items and logo of a website badge, each as a block.
extension WebsiteBadge {
  var isRated: Bool { texts.placed.value != nil }
  /// The alignment of a column whose blocks start in the reading direction.
  var startAlignment: Double { isRightToLeft ? 1 : 0 }

  /// Returns the label of a style that has no line for the grade. By default it is "Customer rating", or the grade if
  /// the user listed grades.
  func getHeading() throws -> String? {
    guard rating.label == nil else { return texts.label }
    return try (rating.grades == nil ? nil : texts.getGrade()) ?? texts.language.badgeWords.customerRating
  }

  /// Returns "1,234 reviews", "Based on 1,234 reviews" if `isSentence`, or "No rating". Nil if no count is shown.
  func getCaption(isSentence: Bool = false) throws -> String? {
    guard isRated else { return try texts.trailingLabel(of: rating) ?? texts.language.words.noRating }
    guard isSentence, rating.reviewCountFormat == nil, let count = texts.shownCount else {
      return try texts.countLabel(style: texts.countStyle)
    }
    return try texts.language.reviews(
      count, ceiling: texts.countCeiling, style: texts.countStyle, patterns: texts.language.badgeWords.basedOn)
  }

  /// Returns "4.8 out of 5", or the value in the user's format. Nil when unrated.
  func getScoreText() throws -> String? {
    guard rating.trailingLabelFormat == nil else { return try texts.scoreLabel() }
    guard let value = try texts.valueLabel().visibleText else { return nil }
    guard texts.wording.format == nil, !texts.wording.isPercentage else { return value }
    return try texts.language.spokenScore(value, of: texts.placed.top, inStars: false)
  }

  func makeStyle(size: Double, weight: Int, color: Color) -> TextStyle {
    let given = rating.presentation.text
    return TextStyle(typeface: given.typeface, size: scale(size), weight: given.weight ?? weight, color: color)
  }

  /// Returns one line of text, in the primary text colour unless `color` is given.
  func makeText(_ text: String?, size: Double, weight: Int, color: Color? = nil) throws -> Block? {
    try text.map { text in
      let style = makeStyle(size: size, weight: weight, color: color ?? palette.text)
      return Block(
        try TextBox(
          text.directed(inRightToLeftLayout: isRightToLeft), style: style, language: texts.language, layouter: layouter)
      )
    }
  }

  /// Returns the user's text, wrapped into even lines of at most `width`.
  func makeParagraph(_ text: String?, size: Double, weight: Int, width: Double, alignment: Double = 0.5) throws
    -> Block?
  {
    try locating(option: "label") {
      guard let text, let line = try makeText(text, size: size, weight: weight) else { return nil }
      guard line.size.width > scale(width) else { return line }
      let style = makeStyle(size: size, weight: weight, color: palette.text)
      let lines = try Paragraph(
        text, typeface: style.typeface, isRightToLeft: text.runsRightToLeft(inRightToLeftLayout: isRightToLeft),
        language: texts.language, layouter: layouter
      ).lines(in: [style], width: scale(width), limit: Limits.textCharacters)
      return Block.makeColumn(lines.boxes.map { Block($0).spaced(by: scale(0.58 * size)) }, alignment: alignment)
    }
  }

  func makeCaption(isSentence: Bool = false, size: Double = 13) throws -> Block? {
    try makeText(getCaption(isSentence: isSentence), size: size, weight: 400, color: palette.secondaryText)
  }

  /// Returns the score as a line of its own, if `show-score` asks for it.
  func makeScoreLine(size: Double = 13) throws -> Block? {
    rating.showsScore ? try makeText(getScoreText(), size: size, weight: 500) : nil
  }

  /// Returns the value, followed by a small "/10" where the items do not show its scale.
  ///
  /// - Parameters:
  ///   - size: The font size.
  ///   - weight: The font weight.
  ///   - unratedText: What stands for a missing value.
  func makeValue(size: Double, weight: Int = 700, unratedText: String? = nil) throws -> Block? {
    guard rating.showsLeadingLabel else { return nil }
    let value = try makeText(
      isRated ? texts.valueLabel().visibleText : unratedText, size: size, weight: weight,
      color: isRated ? nil : palette.secondaryText)
    guard let suffix = try texts.scaleSuffix() else { return value }
    let suffixBlock = try makeText(suffix, size: max(12, 0.42 * size), weight: 500, color: palette.secondaryText)
    return makeRow([value, suffixBlock?.spaced(by: scale(1))], sharesBaseline: true)
  }

  func makeItems(side: Double) throws -> Block {
    var preset = StylePreset(
      itemSide: scale(side), spacing: scale(side / 9), fill: .area, onColor: Color(light: 0xF5A300, dark: 0xFBB724))
    preset.takesBrandColor = badge.style != .seal
    // Items in nearly the face's own colour would vanish.
    let background = palette.presentation.ground
    if preset.onColor.light.contrast(with: background.light) < 1.4 { preset.onColor.light = palette.text.light }
    if preset.onColor.dark.contrast(with: background.dark) < 1.4 { preset.onColor.dark = palette.text.dark }
    let items = try ItemBlock(
      rating, preset: preset, placed: texts.placed, isRightToLeft: isRightToLeft, layouter: layouter)
    var nodes: [Node] = []
    nodes.reserveCapacity(items.grid.count + 2)
    items.draw(at: .zero, into: &nodes, layouter: layouter)
    return Block(nodes: nodes, size: items.grid.size)
  }

  /// Returns the logo, at most `height` high and `width` wide.
  ///
  /// A black icon has no colour of its own, so it takes the accent colour, or lies on a tile of it if `isTiled`.
  func makeLogo(height: Double, width: Double, isTiled: Bool = false) throws -> Block? {
    guard let icon = try texts.selectLogo(of: rating, fallback: badge.logo) else { return nil }
    let artwork = try layouter.resources.artwork(for: icon)
    let givenColor = badge.logoColor ?? rating.logoColor
    let isPlainIcon =
      givenColor == nil && rating.iconColoring == .auto && artwork.isOneColor
      && artwork.flatColors.first == Color.black.light && artwork.inkBounds.width < 1.6 * artwork.inkBounds.height
    let makeLogo = { [self] (room: Size, color: Color?) in
      let logo = try Logo(
        icon, within: room, color: color, ink: palette.text, on: palette.presentation, coloring: rating.iconColoring,
        layouter: layouter)
      return Block(nodes: logo.makeNodes(), size: logo.size)
    }
    guard isPlainIcon, isTiled else {
      let accent = isPlainIcon ? palette.accent.readable(on: palette.presentation.ground) { $0.isDark ? 5 : 3 } : nil
      return try makeLogo(Size(width: scale(width), height: scale(height)), givenColor ?? accent)
    }
    return makeTile(
      around: try makeLogo(Size(2 * scale(0.29 * height)), palette.accentText), size: Size(scale(height)),
      color: palette.accent)
  }

  /// Returns `content` centred on a rounded rectangle.
  func makeTile(around content: Block, size: Size, color: Color) -> Block {
    let tile = layouter.figure("tile", SIMD4(size.width, size.height, 0, 0)) {
      .rectangle(Rect(size: size), radius: 0.24 * size.height)
    }
    return content.centered(over: [.fill(tile, at: .zero, color)], size: size)
  }

  func makeRow(_ blocks: [Block?], sharesBaseline: Bool = false) -> Block? {
    Block.makeRow(blocks, isRightToLeft: isRightToLeft, sharesBaseline: sharesBaseline)
  }

  /// Returns the gap between the items and a text beside them.
  func getLabelGap(default length: Double) -> Double { rating.labelGap ?? scale(length) }
}

import StarGeometry

/// A badge: a segment with a logo and a label, then one with a rating's items, its value and its count.
struct BadgeArrangement {
  let scene: Scene
  let texts: RatingTexts

  private struct PlacedText {
    let box: TextBox
    let x: Double
  }

  init(_ badge: Badge, preset: BadgePreset, layouter: Layouter) throws {
    let rating = badge.rating
    let placed = try PlacedValue(rating, limits: layouter.limits)
    let language = try layouter.language(for: rating.presentation.locale)
    let isRightToLeft = rating.presentation.isRightToLeft(in: language)
    let isSocial = badge.style == .social

    let (text, brand) = (rating.presentation.text, rating.presentation.brandColor)
    let labelBackground =
      badge.labelColor ?? (isSocial ? BadgeColors.socialFace : BadgeColors.label).orGround(forText: text.color)
    let graded = placed.value == nil ? BadgeColors.unrated : BadgeColors.forScore(placed.outOfFive)
    let given = badge.color ?? placed.color(from: rating.scoreColors)
    let branded = isSocial || placed.value == nil ? nil : brand
    let usual =
      isSocial
      ? BadgeColors.socialFace.orGround(forText: text.color)
      : graded.orGround(forText: text.color, items: rating.onColor)
    let background = given ?? branded ?? usual
    let ink = given == nil ? background.readableInk : BadgeColors.ink(on: background)

    var stars = StylePreset(
      itemSide: preset.starSide, spacing: 1, fill: .area, onColor: ink, takesBrandColor: false,
      solidOffColor: ink.opacity(ink.light.isDark ? 0.25 : 0.35))
    if isSocial, badge.color == nil, rating.scoreColors.isEmpty {
      let classic = StylePreset.of(.classic, isLarge: false)
      (stars.onColor, stars.solidOffColor) = (
        brand?.readable(on: background) { _ in 3 } ?? classic.onColor, classic.solidOffColor
      )
    }
    let items = try ItemBlock(
      rating, preset: stars, placed: placed, isRightToLeft: isRightToLeft, isInBadge: true, layouter: layouter)
    let texts = try RatingTexts(rating: rating, placed: placed, drawsStars: items.isStarShaped, language: language)
    self.texts = texts

    let isUppercased = badge.style == .forTheBadge
    let box = { (string: String, weight: Int, ink: Color) in
      let size = text.size ?? preset.fontSize
      var font = FontRequest(text.falling(backOn: TextStyle(weight: weight)), language: language)
      (font.defaultFamily, font.letterSpacing) = ("DejaVu Sans", preset.letterSpacing / size)
      let cased = isUppercased ? try language.numbers.uppercased(string) : string
      return try TextBox(cased, font: font, size: size, color: text.color ?? ink, layouter: layouter)
    }
    let defaultLabel = isSocial ? language.words.rating.capitalized : language.words.rating
    let label = rating.label == nil ? defaultLabel : texts.label
    let labelInk = BadgeColors.ink(on: labelBackground)
    let labelBox = try label.map { label in
      try locating(option: "label") {
        try box(label.directed(inRightToLeftLayout: isRightToLeft), preset.labelWeight, labelInk)
      }
    }
    var messages: [TextBox] = []
    messages.reserveCapacity(3)
    try texts.forEachBadgeMessage(of: rating) { messages.append(try box($0, preset.valueWeight, ink)) }
    // As on shields.io, a logo with no label and no label colour is in the message segment, except on a social button.
    let isLogoInMessage = label == nil && badge.labelColor == nil && !isSocial
    var logoSegment = Presentation()
    logoSegment.appearance = rating.presentation.drawnAppearance
    logoSegment.backdrop = isLogoInMessage ? background : labelBackground
    let logo = try texts.selectLogo(of: rating, fallback: badge.logo).map {
      try Logo(
        $0, within: BadgePreset.largestLogo, color: badge.logoColor ?? rating.logoColor,
        ink: isLogoInMessage ? ink : labelInk,
        on: logoSegment, coloring: rating.iconColoring, layouter: layouter)
    }

    // Larger items or text make the badge taller, so that they are never clipped.
    let textHeight = (labelBox ?? messages.first).map { $0.size * 1.25 + 2 } ?? 0
    let gap = rating.labelGap ?? preset.gap
    let logoGap = logo != nil && (labelBox != nil || isLogoInMessage) ? preset.gap : 0
    let logoWidth = (logo?.size.width ?? 0) + logoGap
    let labelContent = (isLogoInMessage ? 0 : logoWidth) + (labelBox?.width ?? 0)
    let messageLogoWidth = isLogoInMessage ? logoWidth : 0
    let itemsWidth = items.grid.size.width.rounded(.up)
    var segments = BadgeSegments(
      style: badge.style, preset: preset,
      height: max(preset.height, items.grid.size.height + 4, textHeight).rounded(.up),
      labelWidth: labelContent > 0 ? labelContent + 2 * preset.padding : 0,
      messageWidth: messages.reduce(messageLogoWidth + itemsWidth + 2 * preset.padding) { $0 + gap + $1.width },
      isRightToLeft: isRightToLeft)
    // Only the second segment takes up spare width, so that a column of badges has its joints in line.
    let stretched = rating.presentation.stretched(Size(width: segments.width, height: segments.height))
    let (spareWidth, height) = (stretched.width - segments.width, stretched.height)
    (segments.messageWidth, segments.height) = (segments.messageWidth + spareWidth, height)

    let padding = rating.presentation.padding
    var nodes: [Node] = []
    nodes.reserveCapacity(items.grid.count + 12)
    segments.draw(
      labelColor: labelBackground, color: background, at: Point(x: padding, y: padding), into: &nodes,
      layouter: layouter)

    var line = LineCursor(left: padding, width: segments.width, isRightToLeft: isRightToLeft, used: preset.padding)
    var lines: [PlacedText] = []
    lines.reserveCapacity(4)
    let alignmentOffset = (spareWidth * (rating.presentation.alignment ?? .start).shares.x).rounded(.down)
    if let logo {
      if isLogoInMessage { line.used += alignmentOffset }
      let x = line.place(logo.size.width, gap: logoGap)
      let y = padding + ((height - logo.size.height) / 2).rounded(.down)
      nodes += logo.makeNodes(at: Point(x: x, y: y))
    }
    if let labelBox { lines.append(PlacedText(box: labelBox, x: line.place(labelBox.width))) }
    line.used = segments.width - segments.messageWidth + preset.padding + alignmentOffset + messageLogoWidth
    let itemsX = line.place(itemsWidth, gap: gap)
    for message in messages { lines.append(PlacedText(box: message, x: line.place(message.width, gap: gap))) }

    let baseline =
      padding
      + (text.size == nil
        ? preset.baseline + ((height - preset.height) / 2).rounded(.down)
        : lines.first?.box.baseline(centeredOn: height / 2) ?? 0)
    if preset.hasShadow {
      for text in lines {
        nodes.append(text.box.node(x: text.x, baseline: baseline + 1, color: BadgeColors.shadow(of: text.box.color)))
      }
    }
    for text in lines { nodes.append(text.box.node(x: text.x, baseline: baseline)) }
    let itemsY = padding + ((height - items.grid.size.height) / 2).rounded(.down)
    items.draw(at: Point(x: itemsX, y: itemsY), into: &nodes, layouter: layouter)

    scene = Scene(
      content: Size(width: segments.width, height: height), nodes: nodes,
      accessibleText: try texts.accessibleText(label: label), metrics: .init(em: 16, baseline: baseline),
      presentation: rating.presentation)
  }
}

extension RatingTexts {
  /// What follows a badge's items: "4.3", then "(1.2K)" or "4.3 of 5".
  fileprivate func forEachBadgeMessage(of rating: borrowing Rating, _ add: (String) throws -> Void) throws {
    let (showsScore, hasFormat) = (rating.showsScore, rating.leadingLabelFormat != nil)
    let showsValue = rating.explicitLeadingLabel ?? (!showsScore || hasFormat)
    if let value = try valueLabel() {
      if showsValue, !value.isEmpty { try add(value + (scaleSuffix() ?? "")) }
      if showsScore, let score = try scoreLabel() { try add(score) }
    } else if showsValue || showsScore {
      try add(language.words.noRating)
    }
    if let count = try countLabel(style: rating.countStyle ?? .compact, isBare: true) { try add(count) }
  }
}

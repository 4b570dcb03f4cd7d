import StarGeometry

extension WebsiteBadge {
  /// The label and the count on a scalloped ring, around the logo, the value and the items.
  func arrangeSeal() throws -> Arrangement {
    let label = try getHeading()
    let fontSize = scale(11)
    let top = try locating(option: "label") { try makeArcText(label, isOnTop: true) }
    let bottom = try makeArcText(getCaption() ?? (rating.showsLeadingLabel ? getScoreText() : nil), isOnTop: false)
    let topLength = (top?.advance ?? 0) * fontSize
    let bottomLength = (bottom?.advance ?? 0) * fontSize
    let ringWidth = scale(31)
    let textOffset = 0.44 * ringWidth
    // The texts leave two gaps of three ems for the dots, and neither goes so far round that it reads upside down.
    let textRadius = max(
      (topLength + bottomLength + 6 * fontSize) / (2 * .pi), topLength / (1.25 * .pi), bottomLength / .pi)
    let minimumRadius = max(scale(50), (textRadius - textOffset).rounded(.up))

    // The content grows with a disc that long texts have enlarged.
    let ringUnit = unit
    unit *= minimumRadius / scale(50)
    let center = try makeSealCenter()
    unit = ringUnit
    let contentRadius = center.map { $0.getRadius(around: $0.size.center) + scale(4) } ?? 0
    let discRadius = max(minimumRadius, contentRadius.rounded(.up))

    let size = Size(2 * (discRadius + ringWidth))
    var nodes = makeSealFills(size: size, discRadius: discRadius)
    let recurringNodeCount = nodes.count + (top == nil ? 0 : 1)
    let radius = discRadius + textOffset
    for case let text? in [top, bottom] {
      nodes.append(
        .text(
          text.bend(toRadius: radius / fontSize, layouter: layouter), at: size.center, size: fontSize,
          palette.accentText))
    }
    if top != nil || bottom != nil {
      // The dots are level with the centre unless a text comes close, and then in the middle of the gaps.
      let isCrowded = max(topLength, bottomLength) + 3 * fontSize > .pi * radius
      let angle = isCrowded ? (topLength - bottomLength) / (4 * radius) : 0
      let dotRadius = scale(2)
      let dot = layouter.figure("dot", SIMD4(dotRadius, 0, 0, 0)) {
        .circle(in: Rect(size: Size(0)).inset(by: -dotRadius))
      }
      for angle in [angle, .pi - angle] {
        nodes.append(.fill(dot, at: size.center + Point(length: radius, angle: angle), palette.accentText))
      }
    }
    return Arrangement(
      content: center?.centered(over: nodes, size: size), label: label, recurringNodeCount: recurringNodeCount)
  }

  private func makeSealCenter() throws -> Block? {
    let logo = try makeLogo(height: 18, width: 52)
    let isLong = try (texts.valueLabel()?.count ?? 0) + (texts.scaleSuffix()?.count ?? 0) > 4
    return Block.makeColumn([
      logo,
      try makeValue(size: logo != nil || isLong ? 28 : 36, unratedText: "–")?.spaced(by: scale(7)),
      try makeItems(side: logo == nil ? 13 : 11).spaced(by: getLabelGap(default: logo == nil ? 8 : 6)),
      try makeScoreLine(size: 10)?.spaced(by: scale(7)),
    ])
  }

  /// Returns the ring, the disc, and a thin line around the disc.
  private func makeSealFills(size: Size, discRadius: Double) -> [Node] {
    let face = palette.face ?? .clear
    let makeCircle = { (radius: Double) in Region.circle(in: Rect(size: size).inset(by: size.width / 2 - radius)) }
    let key = SIMD4(size.width, discRadius, unit, face.isOpaque ? 1 : 0)
    let ring = layouter.figure("seal", key) {
      let edge = Region.seal(in: Rect(size: size), lobeCount: 4 * Int(min(16, size.width / (18 * unit)).rounded()))
      // The ring reaches under an opaque disc, so that no seam shows.
      return edge.subtracting(makeCircle(discRadius - (face.isOpaque ? 1 : 0)))
    }
    var nodes: [Node] = [
      .fill(ring, at: .zero, palette.accent),
      .fill(layouter.figure("seal disc", key) { makeCircle(discRadius) }, at: .zero, face),
    ]
    if let border = badge.borderColor {
      let line = layouter.figure("seal border", key) {
        makeCircle(discRadius + scale(1)).subtracting(makeCircle(discRadius - scale(1)))
      }
      nodes.append(.fill(line, at: .zero, border))
    }
    return nodes
  }

  private func makeArcText(_ text: String?, isOnTop: Bool) throws -> ArcText? {
    guard let text else { return nil }
    // With tabular digits, the glyphs of all counts of one length have the same positions, and so are bent only once.
    let font = FontRequest(
      makeStyle(size: 11, weight: 600, color: palette.accentText), language: texts.language, hasTabularDigits: true)
    let uppercased = try texts.language.numbers.uppercased(text).directed(inRightToLeftLayout: isRightToLeft)
    return try ArcText(uppercased, font: font, isOnTop: isOnTop, layouter: layouter)
  }
}

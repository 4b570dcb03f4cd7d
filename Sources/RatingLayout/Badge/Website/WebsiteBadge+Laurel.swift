import StarGeometry

extension WebsiteBadge {
  private static let branchSize = Region.laurelBranch(in: Rect(size: Size(1)), side: .left).bounds.size

  /// The logo, value, items and count between two branches, over the label.
  func arrangeLaurel() throws -> Arrangement {
    let label = rating.label == nil && rating.grades != nil ? try texts.getGrade() : texts.label
    let center = Block.makeColumn([
      try makeLogo(height: 22, width: 84),
      try makeValue(size: 40, unratedText: "–")?.spaced(by: scale(10)),
      try makeItems(side: 16).spaced(by: getLabelGap(default: 10)),
      try makeScoreLine(size: 12)?.spaced(by: scale(9)),
      try makeCaption(size: 12)?.spaced(by: scale(9)),
    ])
    let wreath = center.map(makeWreath)
    let width = max(220, (wreath?.size.width ?? 0) / unit)
    let content = Block.makeColumn([
      wreath, try makeParagraph(label, size: 14, weight: 600, width: width)?.spaced(by: scale(10)),
    ])
    return Arrangement(content: content, label: label, inset: Size(width: scale(18), height: scale(16)))
  }

  private func makeWreath(around center: Block) -> Block {
    let height = max(scale(116), center.size.height + scale(42), (0.8 * center.size.width).rounded())
    let branch = Size(width: (height * Self.branchSize.width / Self.branchSize.height).rounded(.up), height: height)
    // The stems curve in under the content, which the leaves above them must clear.
    let size = Size(width: center.size.width + 2 * (0.88 * branch.width + scale(5)).rounded(), height: height)
    let gold = Color(light: 0xE9A008, dark: 0xF5B82E).readable(on: palette.presentation.ground) { _ in 1.6 }
    let color =
      !isRated
      ? Color(hex: 0x8E8E93, alpha: 0x59)
      : palette.givenAccent?.readable(on: palette.presentation.ground) { $0.isDark ? 3 : 1.4 } ?? gold
    let nodes = [Side.left, .right].map { side in
      let figure = layouter.figure("laurel", SIMD4(branch.width, height, side == .left ? 0 : 1, 0)) {
        .laurelBranch(in: Rect(size: branch), side: side)
      }
      return Node.fill(figure, at: Point(x: side == .left ? 0 : size.width - branch.width, y: 0), color)
    }
    return center.centered(over: nodes, size: size)
  }
}

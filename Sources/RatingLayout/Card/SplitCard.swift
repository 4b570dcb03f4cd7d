import StarGeometry

/// A card with a column of words and the rating beside its image.
struct SplitCard {
  private let card: Card
  private let frame: SplitFrame

  init(_ card: Card, layouter: Layouter) throws {
    self.card = card
    frame = try SplitFrame(card, usualFrame: .link, imageShare: 0.55, layouter: layouter)
  }

  func layout() throws -> Layout {
    // Lengths in the column are for a room of 720×630, which is what a standard card leaves beside its image.
    let hasWords = card.title.visibleText != nil || card.subtitle.visibleText != nil
    let isWide = frame.room.width > 1.6 * frame.room.height
    let scale = min(frame.room.width / 720, frame.room.height / (isWide ? 480 : 630))
    let room = frame.room.inset(by: (64 * scale).rounded(.down))
    let alignment = frame.presentation.alignment ?? (hasWords ? .start : .center)
    let fill = { (scale: Double) -> (column: Column, rating: Layout) in
      var column = Column(width: room.width, share: alignment.shares.x, isRightToLeft: frame.isRightToLeft)
      try addWords(to: &column, scale: scale)
      let available = Size(width: room.width, height: room.height - column.height - column.gap)
      let (content, itemSide) = try fitContent(in: available, largestItemSide: (hasWords ? 58 : 80) * scale)
      let rating = try add(content, to: &column, itemSide: itemSide)
      return (column, rating)
    }
    // On a small card, text in proportion would be too small to read, so it grows as far as it still fits.
    var (column, rating) = try fill(scale)
    for larger in [1.25, 1.5, 1.9].map({ $0 * scale }) where larger <= 0.4 {
      let attempt = try fill(larger)
      if attempt.column.height <= room.height { (column, rating) = attempt }
    }
    return frame.layout(
      of: column.scene.nodes(in: room, alignment: alignment, isRightToLeft: frame.isRightToLeft), around: rating,
      spoken: [card.title, card.subtitle, rating.scene.accessibleText])
  }

  private func addWords(to column: inout Column, scale: Double) throws {
    if let logo = try frame.logo(within: Size(width: min(column.width, 320 * scale), height: 52 * scale)) {
      column.add(logo.makeNodes(), size: logo.size, gapAfter: 32 * scale)
    }
    let titleSize = frame.presentation.text.size ?? 60 * scale
    let paragraphs: [(text: String?, option: String, styles: [TextStyle], limit: Int)] = [
      (card.title, "title", [1, 0.88, 0.78].map { frame.style(size: $0 * titleSize, weight: 600) }, 3),
      (card.subtitle, "subtitle", [frame.style(size: 0.52 * titleSize, weight: 400, color: frame.secondaryInk)], 2),
    ]
    for (text, option, styles, limit) in paragraphs {
      guard let text = text.visibleText else { continue }
      let lines = try locating(option: option) {
        try frame.paragraph(text).lines(in: styles, width: column.width, limit: limit)
      }
      column.add(lines, gapAfter: 14 * scale)
    }
    if column.height > 0 { column.gap = 40 * scale }
  }

  /// Returns the form of the card's content that can have the largest items within `available`, and their side.
  private func fitContent(in available: Size, largestItemSide: Double) throws -> (any CardContent, Double) {
    guard !(card.content is Rating), card.rating.itemSize == nil else { return (card.content, largestItemSide) }
    let measure = { (content: any CardContent) -> Double in
      let size = try content.layout(
        as: frame.rating(itemSide: largestItemSide), isOnPlate: false, layouter: frame.layouter
      ).scene.size
      // Under a long title it keeps a legible size, and the whole column is scaled down instead.
      let factor = min(1, available.width / size.width, max(0.5, available.height / size.height))
      return (largestItemSide * factor).rounded(.down)
    }
    let itemSide = try measure(card.content)
    guard var summary = card.content as? Summary else { return (card.content, itemSide) }
    summary.hasInlineHead = true
    let inlineItemSide = try measure(summary)
    return inlineItemSide > 1.1 * itemSide ? (summary, inlineItemSide) : (card.content, itemSide)
  }

  private func add(_ content: any CardContent, to column: inout Column, itemSide: Double) throws -> Layout {
    let rating = frame.rating(itemSide: itemSide)
    let layout = try content.layout(as: rating, isOnPlate: false, layouter: frame.layouter)
    try frame.add(layout, styledAs: rating, to: &column)
    return layout
  }
}

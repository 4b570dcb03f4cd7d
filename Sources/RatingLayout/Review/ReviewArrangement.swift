import StarGeometry

/// A review's items, heading and text, as large as the room allows, over its footer.
///
/// Lengths are in pixels of a 1080×1080 frame, times `scale`.
struct ReviewArrangement {
  /// One way to set the text.
  private struct Setting {
    let style: TextStyle
    let leading: Double
    /// Large letters are for a few words, and would shout in a long paragraph.
    let mostLines: Int
  }

  private let review: Review
  /// Nil in the split style.
  private let overlay: ReviewOverlay?
  private let frame: SplitFrame
  private let scale: Double
  private let room: Rect
  private let alignment: Presentation.Alignment

  private static let textSizes: [Double] = [104, 96, 88, 80, 72, 66, 60, 56, 52, 48, 45, 42, 40, 38, 36, 34]

  /// `extraImageHeight` is the number of pixels that an image on top takes beyond its usual share.
  init(_ given: Review, extraImageHeight: Double = 0, layouter: Layouter) throws {
    var review = given
    // The text is most of the card, so the stars and the footer run in its direction too.
    if review.direction == nil, let words = review.text.visibleText ?? review.title.visibleText {
      let isLocaleRightToLeft = try layouter.language(for: review.locale).isRightToLeft
      review.direction = words.runsRightToLeft(inRightToLeftLayout: isLocaleRightToLeft) ? .rtl : .ltr
    }
    self.review = review
    let fullHeight = review.contentFrame(in: review.size(withoutFrame: Frame.square.size)).height
    overlay = review.style == .overlay ? try ReviewOverlay(review, layouter: layouter) : nil
    frame =
      try overlay?.frame
      ?? SplitFrame(
        review, usualFrame: .square, imageShare: 0.45 + extraImageHeight / fullHeight, layouter: layouter)
    let (width, height) = (frame.room.width, frame.room.height + extraImageHeight)
    // A story is read at a phone's width, so an image above the text must not make that smaller.
    let areaScale = review.frame == .story ? .infinity : (width * height).squareRoot() / 1_080
    scale = min(areaScale, width / 1_000, height / 700)
    let (side, end) = ((96 * scale).rounded(.down), (review.frame == .story ? 56 : 80) * scale)
    room = Rect(
      minX: frame.room.minX + side, minY: (frame.room.minY + end).rounded(.down), maxX: frame.room.maxX - side,
      maxY: frame.room.maxY - (review.frame == .story && review.image != nil ? 0 : end))
    let share = (review.alignment ?? .start).shares.x
    let bottomAlignment: Presentation.Alignment = share == 0 ? .bottomStart : share == 1 ? .bottomEnd : .bottomCenter
    alignment = overlay != nil && review.image != nil ? bottomAlignment : review.alignment ?? .start
  }

  /// `spareHeight` is the part of the height for the words that they leave blank.
  func layout() throws -> (layout: Layout, spareHeight: Double) {
    var rating = frame.rating(itemSide: 60 * scale)
    rating.showsLeadingLabel = review.rating.showsLeadingLabel
    rating.text.size = max(1, (0.75 * (rating.itemSize?.shorterSide ?? 0)).rounded())
    // The usual off colour is too faint to be seen on a picture.
    if overlay != nil, review.image != nil { rating.offColor = rating.offColor ?? frame.ink.opacity(0.4) }
    let items = try RatingArrangement(rating, layouter: frame.layouter)
    let footer = try ReviewFooter(
      review, in: frame, width: room.width, share: alignment.shares.x,
      scale: review.frame == .story ? 1.25 * scale : scale)
    let footerRoom = footer.scene.size.height > 0 ? footer.scene.size.height + 44 * scale : 0

    var column = Column(width: room.width, share: alignment.shares.x, isRightToLeft: frame.isRightToLeft)
    if rating.isRated { column.add(items.scene, gapAfter: 44 * scale) }
    let words = try addWords(to: &column, height: room.height - footerRoom)

    var (body, nodes): (Rect, [Node]) = (room, [])
    // In a tall frame, or beside a picture, a footer at the bottom would be far from a short text.
    if review.image != nil || review.frame == .story || footerRoom > room.height / 2 {
      column.gap = footerRoom > 0 ? 44 * scale : 0
      column.add(footer.scene)
    } else if footerRoom > 0 {
      body.maxY -= footerRoom
      nodes = footer.scene.nodes(in: room, alignment: .bottomStart, isRightToLeft: frame.isRightToLeft)
    }
    nodes += column.scene.nodes(in: body, alignment: alignment, isRightToLeft: frame.isRightToLeft)
    let spoken = [rating.isRated ? items.scene.accessibleText : nil, review.title, words.text, footer.spoken]
    let content = Layout(scene: items.scene, texts: items.texts)
    let textTop = review.image == nil ? 0 : body.maxY - min(body.height, column.height)
    var layout =
      try overlay?.makeLayout(of: nodes, textTop: textTop, around: content, spoken: spoken)
      ?? frame.layout(of: nodes, around: content, spoken: spoken)
    layout.anonymousText = frame.layout(of: [], around: layout, spoken: spoken.dropLast()).scene.accessibleText
    layout.review = PrintedReview(
      itemName: review.subtitle.visibleText, author: review.shownAuthor, title: review.title.visibleText,
      text: words.isShortened ? nil : review.text.visibleText, date: review.date)
    if words.isShortened { layout.omissions.insert(.endOfText) }
    // The margin keeps the same text setting within a room that is `spareHeight` lower.
    return (layout, (body.height - column.height - 24 * scale).rounded(.down))
  }

  /// Adds the heading and the text in the largest setting in which the column stays within `height`.
  private func addWords(to column: inout Column, height: Double) throws -> Paragraph.Lines {
    let title = try review.title.visibleText.map { try frame.paragraph($0) }
    let text = try frame.paragraph(Self.unquoted(review.text.visibleText ?? ""), isQuoted: true)
    let settings = settings(hasTitle: title != nil)
    for (index, setting) in settings.enumerated() {
      let (size, isLast) = (setting.style.size ?? 1, index == settings.count - 1)
      let roughLimit = min(setting.mostLines, Int(max(0, height) / size))
      let count = try locating(option: "text") {
        try text.lineCount(in: setting.style, width: room.width, limit: roughLimit)
      }
      guard count != nil || isLast else { continue }

      var attempt = column
      if let title {
        let styles = [1, 0.88].map { frame.style(size: $0 * max(46 * scale, 1.15 * size), weight: 700) }
        let lines = try locating(option: "title") { try title.lines(in: styles, width: room.width, limit: 2) }
        guard !lines.isShortened || isLast || size <= 40 * scale else { continue }
        attempt.add(lines, gapAfter: 0.55 * size)
      }
      let leading = try locating(option: "text") { try text.leading(atLeast: setting.leading, in: setting.style) }
      // The first line takes about 1.1 ems, and each further one its leading.
      let limit = 1 + Int((max(-1, (height - attempt.height - attempt.gap) / size - 1.1) / leading).rounded(.down))
      guard count.map({ $0 <= limit }) == true || isLast else { continue }
      let lines = try locating(option: "text") {
        try text.lines(in: setting.style, width: room.width, limit: max(1, limit), isBalanced: count != nil)
      }
      let hang = try text.hang(in: setting.style).rounded(.down)
      attempt.add(
        lines, leading: try text.leading(atLeast: leading, in: setting.style), hang: hang < 90 * scale ? hang : 0)
      column = attempt
      return lines
    }
    return Paragraph.Lines()
  }

  /// The largest first. `font-size` leaves only one.
  private func settings(hasTitle: Bool) -> [Setting] {
    let sizes = review.presentation.text.size.map { [$0 / scale] } ?? Self.textSizes.filter { !hasTitle || $0 <= 66 }
    return sizes.map { size in
      let (weight, leading, mostLines) = size >= 72 ? (700, 1.18, 4) : size >= 52 ? (500, 1.3, 7) : (400, 1.4, 1_000)
      return Setting(
        style: frame.style(size: size * scale, weight: hasTitle ? 400 : weight), leading: leading,
        mostLines: sizes.count == 1 ? 1_000 : mostLines)
    }
  }

  /// Without quotation marks of its own around the whole, which would be doubled.
  private static func unquoted(_ text: String) -> String {
    let isMark = { (character: Character?) in character.map("\"“”„«»「」".contains) == true }
    let inner = text.dropFirst().dropLast()
    return isMark(text.first) && isMark(text.last) && !inner.contains(where: isMark) ? String(inner) : text
  }
}

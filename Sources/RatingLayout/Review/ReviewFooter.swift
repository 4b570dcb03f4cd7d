import StarGeometry

/// Who wrote a review, of what and when, with the logo across from that.
struct ReviewFooter {
  let scene: Scene
  /// Nil if it has no words.
  let spoken: String?

  /// Lengths are in pixels of a 1080×1080 frame, times `scale`.
  init(_ review: Review, in frame: SplitFrame, width: Double, share: Double, scale: Double) throws {
    let logo = try frame.logo(within: Size(width: min(0.3 * width, 260 * scale), height: 60 * scale))
    // Centred words would not be centred beside a logo, so there it goes under them.
    let logoRoom = logo.map { share == 0.5 ? 0 : $0.size.width + 32 * scale } ?? 0
    var column = Column(width: width - logoRoom, share: share, isRightToLeft: frame.isRightToLeft)
    let small = frame.style(size: 29 * scale, weight: 400, color: frame.secondaryInk)
    let date = try review.date.map(frame.language.numbers.date) ?? review.dateText.visibleText
    let (verified, product) = (review.isVerified ? frame.language.words.verified : nil, review.subtitle.visibleText)

    if let author = review.shownAuthor {
      let style = frame.style(size: 34 * scale, weight: 600)
      let lines = try locating(option: "author") {
        try Self.paragraph(of: [author], in: frame).lines(in: [style], width: column.width, limit: 1)
      }
      column.add(lines, gapAfter: 8 * scale)
    }
    let markRoom = verified == nil ? 0 : (1.3 * (small.size ?? 0)).rounded()
    var rows = [[verified, product, date]]
    try locating(option: "subtitle") {
      if try Self.paragraph(of: rows[0], in: frame).lineCount(in: small, width: column.width - markRoom, limit: 1)
        == nil
      {
        rows = [[product], [verified, date]]
      }
      for (index, row) in rows.enumerated() {
        let indent = index == rows.count - 1 ? markRoom : 0
        let lines = try Self.paragraph(of: row, in: frame).lines(in: [small], width: column.width - indent, limit: 1)
        for box in lines.boxes { column.add(Self.line(box, markRoom: indent, in: frame), gapAfter: 8 * scale) }
      }
    }
    let words = [review.shownAuthor, verified, product, date].compactMap { $0 }
    spoken = words.isEmpty ? nil : words.joined(separator: frame.language.words.separator)

    if let logo, logoRoom == 0 {
      column.gap = column.height > 0 ? 28 * scale : 0
      column.add(logo.makeNodes(), size: logo.size)
    }
    var scene = column.scene
    if let logo, logoRoom > 0 {
      let size = Size(width: scene.size.width + logoRoom, height: max(scene.size.height, logo.size.height))
      let isLogoLeft = frame.isRightToLeft != (share == 1)
      let bottom = { (height: Double) in (size.height - height).rounded(.down) }
      let offset = Point(x: isLogoLeft ? logoRoom.rounded(.down) : 0, y: bottom(scene.size.height))
      let corner = Point(x: isLogoLeft ? 0 : (size.width - logo.size.width).rounded(.down), y: bottom(logo.size.height))
      scene.nodes = scene.nodes.map { $0.moved(by: offset) } + logo.makeNodes(at: corner)
      scene.size = size
    }
    self.scene = scene
  }

  /// Each part keeps its own direction, within a line that runs as the layout does.
  private static func paragraph(of parts: [String?], in frame: SplitFrame) throws -> Paragraph {
    let isolated = parts.compactMap { $0 }.map { part in
      let line = part.split(whereSeparator: \.isNewline).joined(separator: " ")
      let isRightToLeft = line.runsRightToLeft(inRightToLeftLayout: frame.isRightToLeft)
      return isRightToLeft == frame.isRightToLeft ? line : (isRightToLeft ? "\u{2067}" : "\u{2066}") + line + "\u{2069}"
    }
    return try frame.paragraph(isolated.joined(separator: " · "), followsLayout: true)
  }

  /// A line of details, after the verified mark if there is room for one.
  private static func line(_ box: TextBox, markRoom: Double, in frame: SplitFrame) -> Scene {
    let baseline = max(box.ascent, 0.94 * box.size).rounded(.up)
    var cursor = LineCursor(left: 0, width: markRoom + box.width, isRightToLeft: frame.isRightToLeft)
    var nodes: [Node] = []
    if markRoom > 0 {
      let corner = Point(x: cursor.place(box.size, gap: markRoom - box.size), y: baseline - (0.86 * box.size).rounded())
      let (disc, tick) = (Region.circle(in: Rect(size: Size(box.size))), tick.transformed(scale: box.size / 24))
      nodes = [.fill(Figure(disc), at: corner, Color(hex: 0x1A8745)), .fill(Figure(tick), at: corner, .white)]
    }
    nodes.append(box.node(x: cursor.place(box.width), baseline: baseline))
    let size = Size(width: cursor.width, height: baseline + box.descent)
    return Scene(size: size, nodes: nodes, accessibleText: "", appearance: .any)
  }

  /// On a disc of 24×24.
  private static let tick = Region.polygon(
    [(5.4, 12.6), (7.4, 10.6), (10.3, 13.5), (16.6, 7.2), (18.6, 9.2), (10.3, 17.5)].map { Point(x: $0, y: $1) },
    radii: [1, 1, 0, 1, 1, 1])
}

import StarGeometry

/// What a split card and a review share: the image on one side, or on top if the frame is not wide, and the colours and
/// text of the room that it leaves.
struct SplitFrame {
  let subject: any Framed
  let layouter: Layouter
  let language: Language
  let isRightToLeft: Bool
  let size: Size
  let ink: Color
  let presentation: Presentation
  /// Where the words may go.
  private(set) var room: Rect
  private(set) var imageNodes: [Node] = []

  /// - Parameters:
  ///   - subject: What is drawn.
  ///   - usualFrame: For a subject that names none.
  ///   - imageShare: The part of the height that an image on top takes.
  ///   - layouter: Measures the image, and shapes text.
  init(_ subject: any Framed, usualFrame: Frame, imageShare: Double, layouter: Layouter) throws {
    var presentation = subject.presentation
    presentation.background =
      presentation.background ?? Color.defaultPage.orGround(forText: presentation.text.color)
    let size = subject.size(withoutFrame: usualFrame.size)
    try self.init(
      subject, presentation: presentation, size: size, room: subject.contentFrame(in: size), layouter: layouter)
    if let photograph = try subject.photograph(using: layouter) { place(photograph, share: imageShare) }
    room = subject.uncovered(room, in: size)
  }

  /// Creates a frame without an image, for the rectangle `room` and the background and text of `presentation`.
  init(_ subject: any Framed, presentation: Presentation, size: Size, room: Rect, layouter: Layouter) throws {
    self.subject = subject
    self.presentation = presentation
    self.size = size
    self.room = room
    self.layouter = layouter
    language = try layouter.language(for: presentation.locale)
    isRightToLeft = presentation.isRightToLeft(in: language)
    ink =
      presentation.text.color
      ?? presentation.defaultTextColor(Color(light: 0x111827, dark: 0xF9FAFB), forAnyPage: .anyPageText)
  }

  private mutating func place(_ photograph: Photograph, share: Double) {
    var (frame, rest, edge) = (room, room, room)
    if room.width < 1.3 * room.height {
      frame.maxY = (room.minY + share * room.height).rounded()
      (rest.minY, edge.minY, edge.maxY) = (frame.maxY, frame.maxY - 1, frame.maxY)
    } else {
      let width = min(0.4 * room.width, 1.3 * room.height)
      let x = (isRightToLeft ? room.maxX - width : room.minX + width).rounded()
      if isRightToLeft { (frame.minX, rest.maxX) = (x, x) } else { (frame.maxX, rest.minX) = (x, x) }
      (edge.minX, edge.maxX) = isRightToLeft ? (x, x + 1) : (x - 1, x)
    }
    guard frame.size.shorterSide >= 1, rest.size.shorterSide >= 1 else { return }
    let fill = { [ink] (rect: Rect, opacity: Double) in
      Node.fill(Figure(.rectangle(Rect(size: rect.size))), at: rect.origin, ink.opacity(opacity))
    }
    // A faint panel shows where a transparent picture's side ends. One that fills its side gets only a hairline, since
    // a product on white would stand on the panel as a white box.
    if photograph.mayHaveAlpha { imageNodes.append(fill(frame, 0.05)) }
    let isContained = subject.imageFit == .contain
    let margin = isContained ? (0.08 * frame.size.shorterSide).rounded(.down) : 0
    imageNodes.append(.photograph(subject.place(photograph, in: frame.inset(by: margin), isRightToLeft: isRightToLeft)))
    if !isContained { imageNodes.append(fill(edge, 0.1)) }
    room = rest
  }

  /// The ink, faded towards the background as far as it still reads well.
  var secondaryInk: Color {
    guard presentation.text.color == nil, let background = presentation.background, background.isOpaque else {
      return ink
    }
    let fade = { (ink: RGBA, background: RGBA) in
      let faded = ink.withAlpha(0xA8).over(background)
      return Color(faded.contrast(with: background) >= 4.5 ? faded : ink)
    }
    let darkBackground = presentation.appearance == .any ? background.light : background.dark
    return Color(light: fade(ink.light, background.light), dark: fade(ink.dark, darkBackground))
  }

  func style(size: Double, weight: Int, color: Color? = nil) -> TextStyle {
    TextStyle(
      typeface: presentation.text.typeface, size: max(1, size.rounded()), weight: presentation.text.weight ?? weight,
      color: color ?? ink)
  }

  /// - Parameter followsLayout: Whether it runs in the layout's direction, whatever its own letters are.
  func paragraph(_ text: String, isQuoted: Bool = false, followsLayout: Bool = false) throws -> Paragraph {
    try Paragraph(
      text, typeface: presentation.text.typeface,
      isRightToLeft: followsLayout ? isRightToLeft : text.runsRightToLeft(inRightToLeftLayout: isRightToLeft),
      isQuoted: isQuoted, language: language, layouter: layouter)
  }

  func logo(within largest: Size) throws -> Logo? {
    try (subject.logo ?? subject.rating.logo).map {
      try Logo(
        $0, within: largest, color: subject.logoColor ?? subject.rating.logoColor, ink: ink, on: presentation,
        coloring: subject.rating.iconColoring,
        layouter: layouter)
    }
  }

  /// The subject's rating, with items and labels that suit the frame.
  func rating(itemSide: Double) -> Rating {
    var rating = subject.nestedRating(itemSide: itemSide)
    let side = rating.itemSize?.shorterSide ?? itemSide
    rating.text = TextStyle(typeface: presentation.text.typeface, weight: presentation.text.weight, color: ink)
    rating.presentation.backdrop = presentation.ground
    rating.trailingText = rating.trailingText.falling(
      backOn: style(size: 0.53 * side, weight: 400, color: secondaryInk))
    // Items in nearly the background's own colour would vanish.
    let standardColor = StylePreset.of(rating.style, isLarge: false).onColor.light
    if let background = presentation.background, background.isOpaque, presentation.brandColor == nil,
      background.light.contrast(with: standardColor) < 1.3
    {
      rating.onColor = rating.onColor ?? ink
    }
    return rating
  }

  /// Adds a rating, a summary or a comparison to `column`, with any caption under it in the style of `rating`.
  func add(_ layout: Layout, styledAs rating: Rating, to column: inout Column) throws {
    column.add(layout.scene, gapAfter: 0.2 * (rating.itemSize?.shorterSide ?? 0))
    guard let caption = layout.caption else { return }
    let words = try paragraph(caption, followsLayout: true)
    column.add(try words.lines(in: [rating.trailingText], width: column.width, limit: 2))
  }

  func layout(of nodes: [Node], around content: Layout, spoken: [String?]) -> Layout {
    subject.layout(of: imageNodes + nodes, size: size, around: content, spoken: spoken, presentation: presentation)
  }
}

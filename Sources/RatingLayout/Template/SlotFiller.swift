import StarGeometry

/// Fits one kind of content into one slot of a template.
struct SlotFiller {
  /// The item size at which a rating is measured.
  private static let referenceItemSide = 48.0

  /// The subject's settings for this slot.
  let settings: SlotSettings
  private let slot: TemplateSlot
  private let page: Rect
  /// Image pixels for each pixel of the template.
  private let scale: Double
  private let alignment: Presentation.Alignment
  /// Has the slot's rectangle, colours and font.
  private let area: SplitFrame

  init(_ slot: TemplateSlot, of subject: any Framed, template: CardTemplate, page: Rect, layouter: Layouter) throws {
    self.slot = slot
    self.page = page
    let names = subject.slots.keys.filter { $0.foldedKey == slot.key }
    settings = names.min().flatMap { subject.slots[$0] } ?? SlotSettings()
    scale = page.width / template.size.width
    var presentation = subject.presentation
    alignment = settings.alignment ?? presentation.alignment ?? slot.settings.alignment ?? template.defaultAlignment
    presentation.text = settings.textStyle.falling(backOn: presentation.text).falling(backOn: slot.settings.textStyle)
    presentation.text.size = presentation.text.size.map { [scale] in $0 * scale }
    presentation.text.color = slot.fillColor.map(Color.init) ?? presentation.text.color
    presentation.background = Color(slot.backgroundColor)
    presentation.appearance = slot.backgroundColor.isDark ? .dark : .light
    area = try SplitFrame(
      subject, presentation: presentation, size: page.size,
      room: slot.frame.transformed(scale: scale, offset: page.origin),
      layouter: layouter)
  }

  func makeImageNodes() throws -> [Node] {
    try area.subject.photograph(using: area.layouter).map(makeClippedNodes) ?? []
  }

  /// Returns the node of `photograph`, clipped to the slot's shape.
  private func makeClippedNodes(of photograph: Photograph) -> [Node] {
    var placed = area.subject.place(photograph, in: area.room, isRightToLeft: area.isRightToLeft)
    placed.mask = slot.mask.map { PlacedLayer(layer: $0, page: page) }
    return [.photograph(placed)]
  }

  func makeLogoNodes() throws -> [Node] {
    guard slot.mask != nil, let file = area.subject.logo else {
      guard area.room.size.shorterSide >= 1, let logo = try area.logo(within: area.room.size) else { return [] }
      return position(Scene(size: logo.size, nodes: logo.makeNodes(), accessibleText: "", appearance: .light))
    }
    // In a shape such as a circle, a logo is clipped like an image.
    return makeClippedNodes(of: try locating(option: "logo") { try area.layouter.resources.photograph(for: file) })
  }

  /// Returns the nodes of the subject's QR code and the side of its modules, or nil if it has none.
  func makeQRCodeNodes() throws -> (nodes: [Node], moduleSize: Double?)? {
    guard let text = area.subject.qrText.visibleText else { return nil }
    let code = try locating(option: "qr") { try area.layouter.resources.encodeQRCode(text) }
    let scene = code.makeScene(side: area.room.size.shorterSide, color: slot.fillColor)
    return (position(scene), scene.qrModuleSize)
  }

  /// Returns the nodes of a rating, a summary or a comparison, with the largest items that fit.
  func makeNodes(of content: any CardContent) throws -> [Node] {
    let size = try makeScene(of: content, itemSide: Self.referenceItemSide).size
    let factor = min(area.room.width / size.width, area.room.height / size.height)
    let itemSide = min(1_024, (factor * Self.referenceItemSide).rounded(.down))
    return position(try makeScene(of: content, itemSide: itemSide))
  }

  /// Returns the nodes of `text` at the largest font size at which it fits. At the smallest, it ends in an ellipsis.
  func makeTextNodes(_ text: String) throws -> (nodes: [Node], lines: Paragraph.Lines) {
    let paragraph = try area.paragraph(text)
    let weight = slot.role == .title ? 700 : slot.role == .author ? 600 : 400
    let fontSizes = listFontSizes()
    var column = makeColumn(width: area.room.width)
    var lines = Paragraph.Lines()
    for fontSize in fontSizes {
      var style = area.style(size: fontSize, weight: weight)
      style.size = fontSize
      let usualLeading = slot.role == .title ? 1.15 : 1.32
      // The first line takes 1.18 em, and each further one its leading.
      let countLines = { (leading: Double) in 1 + Int(max(0, area.room.height / fontSize - 1.18) / leading + 1e-6) }
      let lineCount = try paragraph.lineCount(in: style, width: area.room.width, limit: countLines(usualLeading))
      let leading = try paragraph.leading(atLeast: usualLeading, in: style)
      let lineLimit = countLines(leading)
      guard lineCount.map({ $0 <= lineLimit }) == true || fontSize == fontSizes.last else { continue }
      lines = try paragraph.lines(in: style, width: area.room.width, limit: lineLimit, isBalanced: lineCount != nil)
      // A single line keeps the side that the design gives it, whatever its script.
      if lines.boxes.count == 1 { lines.isRightToLeft = area.isRightToLeft }
      column.add(lines, leading: leading)
      break
    }
    return (position(column.scene), lines)
  }

  /// Returns the font sizes to try, largest first.
  private func listFontSizes() -> [Double] {
    let oneLineSize = area.room.height / 1.22
    // Without a limit, a word in a box that is meant for a paragraph would be as high as the box.
    let defaultLimit = [.title, .subtitle, .text].contains(slot.role) ? 0.07 * page.width : .infinity
    let largest = min(oneLineSize, area.presentation.text.size ?? defaultLimit).clamped(to: 1...4_096)
    let smallest = min(0.75 * largest, max(11 * scale, 0.026 * (page.width * page.height).squareRoot()))
    // Quarters of a pixel let images share their glyph stamps.
    return sequence(first: largest) { 0.93 * $0 >= max(1, smallest) ? 0.93 * $0 : nil }.map {
      (4 * $0).rounded(.down) / 4
    }
  }

  /// The slot's proportions alone decide whether a count or a summary's rows go under the value, so that all the images
  /// of a batch have the same form.
  private func makeScene(of content: any CardContent, itemSide: Double) throws -> Scene {
    let aspectRatio = area.room.width / area.room.height
    var rating = area.rating(itemSide: itemSide)
    rating.appearance = area.presentation.appearance
    var content = content
    if var summary = content as? Summary {
      rating.showsCountByDefault = true
      summary.hasInlineHead = aspectRatio < 1.8
      content = summary
    } else if content is Rating, aspectRatio >= 6 {
      rating.text.size = max(1, (0.85 * (rating.itemSize?.shorterSide ?? itemSide)).rounded())
      return try area.layouter.layout(rating).scene
    }
    let layout = try content.layout(as: rating, isOnPlate: false, layouter: area.layouter)
    guard layout.caption != nil else { return layout.scene }
    var column = makeColumn(width: layout.scene.size.width)
    try area.add(layout, styledAs: rating, to: &column)
    return column.scene
  }

  private func makeColumn(width: Double) -> Column {
    Column(width: width, share: alignment.shares.x, isRightToLeft: area.isRightToLeft)
  }

  /// Returns the scene's nodes aligned in the slot, scaled down if necessary, with the colours for its background.
  private func position(_ scene: Scene) -> [Node] {
    let exact = area.room
    // Text is sharper on whole pixels, so the origin moves inwards to one if the slot is large enough.
    let whole = Rect(minX: exact.minX.rounded(.up), minY: exact.minY.rounded(.up), maxX: exact.maxX, maxY: exact.maxY)
    let frame = whole.width >= scene.size.width && whole.height >= scene.size.height ? whole : exact
    return scene.nodes(in: frame, alignment: alignment, isRightToLeft: area.isRightToLeft).map {
      $0.resolvingColors(for: area.presentation.appearance)
    }
  }
}

extension Node {
  /// Returns the node with only the variant of each colour that `appearance` selects.
  fileprivate func resolvingColors(for appearance: Appearance) -> Node {
    let resolve = { (picture: Picture) -> Picture in
      var picture = picture
      if case .tinted(let color) = picture.treatment { picture.treatment = .tinted(appearance.resolve(color)) }
      return picture
    }
    return switch self {
    case .fill(let figure, let origin, let color): .fill(figure, at: origin, appearance.resolve(color))
    case .text(let run, let origin, let size, let color): .text(run, at: origin, size: size, appearance.resolve(color))
    case .picture(let picture): .picture(resolve(picture))
    case .split(let x, let left, let right): .split(x: x, left: left.map(resolve), right: right.map(resolve))
    case .gradient, .photograph, .layer: self
    }
  }
}

import StarGeometry

/// Arranges a card or a review in a template: the static layers, with each slot's content at its index between them.
struct TemplateArrangement {
  typealias Role = TemplateSlot.Role

  private let subject: any Framed
  private let template: CardTemplate
  private let layouter: Layouter
  private let size: Size
  /// The rectangle that the template's page occupies in the image.
  private let page: Rect
  private var nodes: [Node] = []
  private var qrModuleSize: Double?
  /// By slot key: the text that is drawn, and whether it ends in an ellipsis.
  private var drawnTexts: [String: Paragraph.Lines] = [:]
  /// The keys of `drawnTexts`, in paint order.
  private var drawnKeys: [String] = []

  /// - Parameters:
  ///   - subject: Has no computed placeholder left in its texts.
  ///   - template: The subject's template.
  ///   - texts: The text of each built-in text slot.
  ///   - contents: What the `rating`, `summary` and `comparison` slots hold.
  ///   - layouter: Shapes text and decodes pictures.
  init(
    _ subject: any Framed, template: CardTemplate, texts: [Role: String?], contents: [Role: any CardContent],
    layouter: Layouter
  ) throws {
    self.subject = subject
    self.template = template
    self.layouter = layouter
    let width = subject.presentation.width
    let height = subject.presentation.height
    let scale = width.map { $0 / template.size.width } ?? height.map { $0 / template.size.height } ?? 1
    size = Size(width: width ?? scale * template.size.width, height: height ?? scale * template.size.height)
    page = Rect(size: size).fitting(template.size)
    for part in template.parts {
      switch part {
      case .layer(let layer): nodes.append(.layer(PlacedLayer(layer: layer, page: page)))
      case .slot(let slot):
        try fill(slot, text: slot.role.flatMap { texts[$0] ?? nil }, content: slot.role.flatMap { contents[$0] })
      }
    }
  }

  /// Returns the text that the slot for `role` shows, or nil if there is no such slot or it is empty.
  func getLines(of role: Role) -> Paragraph.Lines? { drawnTexts[role.rawValue] }

  /// Returns the finished layout. Its alt text has only the texts that are drawn.
  ///
  /// - Parameters:
  ///   - content: The layout that gives the value and the count.
  ///   - ratingText: The rating's alt text.
  func makeLayout(around content: Layout, ratingText: String?) -> Layout {
    var presentation = subject.presentation
    // Each slot's colours are already resolved against its own background.
    presentation.appearance = presentation.appearance == .dark ? .dark : .light
    let headingKeys = [Role.title.rawValue, Role.subtitle.rawValue]
    let makeLayout = { (keys: [String]) -> Layout in
      let headings = headingKeys.filter(keys.contains).map { drawnTexts[$0]?.text }
      let others = keys.filter { !headingKeys.contains($0) }.map { drawnTexts[$0]?.text }
      return subject.layout(
        of: nodes, size: size, around: content, spoken: headings + [ratingText] + others, presentation: presentation)
    }
    var layout = makeLayout(drawnKeys)
    layout.scene.roundsToNearestPixel = true
    layout.scene.qrModuleSize = qrModuleSize
    if subject is Review {
      // A custom slot may also hold the author's name.
      let anonymousKeys = drawnKeys.filter { Role(rawValue: $0) != nil && $0 != Role.author.rawValue }
      layout.anonymousText = makeLayout(anonymousKeys).scene.accessibleText
    }
    if drawnTexts.values.contains(where: \.isShortened) { layout.omissions.insert(.endOfText) }
    return layout
  }

  private mutating func fill(_ slot: TemplateSlot, text: String?, content: (any CardContent)?) throws {
    let filler = try SlotFiller(slot, of: subject, template: template, page: page, layouter: layouter)
    switch slot.role {
    case .image: nodes += try filler.makeImageNodes()
    case .logo: nodes += try filler.makeLogoNodes()
    case .qr:
      guard let code = try filler.makeQRCodeNodes() else { return }
      nodes += code.nodes
      qrModuleSize = [qrModuleSize, code.moduleSize].compactMap { $0 }.min()
    case .rating, .summary, .comparison: nodes += try content.map(filler.makeNodes(of:)) ?? []
    case .title, .subtitle, .text, .author, .date, nil:
      guard let text = (filler.settings.text ?? text).visibleText else { return }
      let option = filler.settings.text == nil ? slot.key : "slot"
      let (textNodes, lines) = try locating(option: option) { try filler.makeTextNodes(text) }
      nodes += textNodes
      if drawnTexts.updateValue(lines, forKey: slot.key) == nil { drawnKeys.append(slot.key) }
    }
  }
}

extension Card {
  /// - Parameter content: A layout of what the card holds, which gives the value and the count.
  func layout(in template: CardTemplate, content: Layout, layouter: Layouter) throws -> Layout {
    var card = self
    // A summary's rows give the value and the count, if the card has none of its own.
    card.rating.score = rating.score ?? content.value.number.map { Score(value: $0.double) }
    card.rating.reviewCount = rating.reviewCount ?? content.texts?.reviewCount
    var contents: [TemplateSlot.Role: any CardContent] = [:]
    if !entries.isEmpty { contents[.comparison] = comparison }
    if entries.isEmpty || card.rating.isRated {
      contents[.rating] = card.rating
      contents[.summary] = summary
    }
    let texts: [TemplateSlot.Role: String?] = [.title: title, .subtitle: subtitle]
    return try TemplateArrangement(card, template: template, texts: texts, contents: contents, layouter: layouter)
      .makeLayout(around: content, ratingText: content.scene.accessibleText)
  }
}

extension Review {
  /// - Parameter content: A layout of the review's rating.
  func layout(in template: CardTemplate, content: Layout, layouter: Layouter) throws -> Layout {
    var review = self
    review.rating.showsLeadingLabel = rating.showsLeadingLabel
    let formattedDate = try date.map(layouter.language(for: presentation.locale).numbers.date) ?? dateText
    let arrangement = try TemplateArrangement(
      review, template: template,
      texts: [.title: title, .subtitle: subtitle, .text: text, .author: shownAuthor, .date: formattedDate],
      contents: rating.isRated ? [.rating: review.rating] : [:], layouter: layouter)
    var layout = arrangement.makeLayout(
      around: content, ratingText: rating.isRated ? content.scene.accessibleText : nil)
    let getWholeText = { (role: TemplateSlot.Role) in
      arrangement.getLines(of: role).flatMap { $0.isShortened ? nil : $0.text }
    }
    layout.review = PrintedReview(
      itemName: subtitle.visibleText, author: getWholeText(.author), title: getWholeText(.title),
      text: getWholeText(.text), date: arrangement.getLines(of: .date) == nil ? nil : date)
    return layout
  }
}

import StarGeometry

/// A picture of a set size with a photograph, words and a rating in it: a card or a review.
package protocol Framed: Subject {
  var rating: Rating { get set }
  var frame: Frame? { get set }
  var title: String? { get set }
  var subtitle: String? { get set }
  var image: Icon? { get set }
  var imageFit: Card.ImageFit { get set }
  var imageAlignment: ImageAlignment { get set }
  var logo: Icon? { get set }
  var logoColor: Color? { get set }
  var template: CardTemplate? { get set }
  var slots: [String: SlotSettings] { get set }
  var qrText: String? { get set }
}

extension Framed {
  /// Its many pixels, and any photograph, take milliseconds.
  package var mayBeSlow: Bool { true }

  func validateSharedParts() throws {
    try rating.validate()
    try Placeholder.validate(title, option: "title")
    try Placeholder.validate(subtitle, option: "subtitle")
    try validateSlots()
  }

  /// Returns the subject with the computed placeholders of its shared texts filled, and its logo chosen by score.
  ///
  /// - Parameter content: A layout of what it holds, which gives the value and the count.
  func resolvingComputedParts(from content: Layout) throws -> Self {
    var resolved = self
    resolved.title = try content.fill(title)
    resolved.subtitle = try content.fill(subtitle)
    resolved.qrText = try content.fill(qrText)
    // A text that needs a missing value is empty, so that it still replaces the subject's own.
    for (name, settings) in slots where settings.text != nil {
      resolved.slots[name]?.text = try content.fill(settings.text) ?? ""
    }
    resolved.logo = try content.texts?.selectLogo(of: rating, fallback: logo) ?? logo
    return resolved
  }

  /// The texts of cards and reviews that may have computed placeholders.
  var sharedTemplateTexts: [String?] { rating.templateTexts + [title, subtitle, qrText] + slots.values.map(\.text) }

  /// Whether a text has a computed placeholder, or the logo depends on the score.
  var hasComputedParts: Bool { !rating.scoreLogos.isEmpty || templateTexts.contains(where: Placeholder.occurs) }

  func photograph(using layouter: Layouter) throws -> Photograph? {
    try locating(option: "image") { try image.map(layouter.resources.photograph(for:)) }
  }

  /// The card's size. A side that is not given follows from the other, in the proportions of its frame.
  func size(withoutFrame: Size) -> Size {
    let standard = frame?.size ?? withoutFrame
    let scale = presentation.width.map { $0 / standard.width } ?? presentation.height.map { $0 / standard.height } ?? 1
    return Size(
      width: presentation.width ?? max(1, (standard.width * scale).rounded()),
      height: presentation.height ?? max(1, (standard.height * scale).rounded()))
  }

  /// The part of the card inside its padding. Rounded corners would cut an image's own, so they move it in too.
  func contentFrame(in size: Size) -> Rect {
    let inset = max(presentation.padding, (0.3 * min(presentation.backgroundRadius, size.shorterSide / 2)).rounded(.up))
    return Rect(size: size).inset(by: min(inset, 0.45 * size.shorterSide))
  }

  /// The part of `room` that no app covers.
  func uncovered(_ room: Rect, in size: Size) -> Rect {
    guard frame == .story else { return room }
    var clear = room
    (clear.minY, clear.maxY) = (max(room.minY, 0.14 * size.height), min(room.maxY, 0.86 * size.height))
    return clear.height >= 1 ? clear : room
  }

  func place(_ photograph: Photograph, in frame: Rect, isRightToLeft: Bool) -> PlacedPhotograph {
    let whole = Rect(size: photograph.size)
    guard imageFit == .cover else {
      return PlacedPhotograph(photograph: photograph, crop: whole, frame: frame.fitting(whole.size))
    }
    let centred = whole.fitting(frame.size)
    let shift: Point =
      switch imageAlignment {
      case .center: .zero
      case .top: Point(x: 0, y: -centred.minY)
      case .bottom: Point(x: 0, y: centred.minY)
      case .start, .end: Point(x: (imageAlignment == .end) == isRightToLeft ? -centred.minX : centred.minX, y: 0)
      }
    return PlacedPhotograph(photograph: photograph, crop: centred.transformed(offset: shift), frame: frame)
  }

  /// The card's rating by itself, with its value showing and items of this size unless it has its own.
  func nestedRating(itemSide: Double) -> Rating {
    var nested = rating.withFewItems
    let preset = StylePreset.of(rating.style, isLarge: rating.isLarge)
    let side = rating.itemSize?.shorterSide ?? max(1, itemSide.rounded())
    nested.itemSize = rating.itemSize ?? Size(side)
    nested.interItemSpacing = rating.interItemSpacing ?? (side * min(0.12, preset.spacing / preset.itemSide)).rounded()
    nested.labelGap = rating.labelGap ?? (0.35 * side).rounded()
    nested.showsLeadingLabel = rating.explicitLeadingLabel ?? true
    nested.linesUpWithOthers = false
    nested.logo = nil
    nested.scoreLogos = [:]
    nested.presentation = Presentation()
    (nested.locale, nested.direction, nested.text) = (presentation.locale, presentation.direction, presentation.text)
    nested.brandColor = presentation.brandColor
    return nested
  }

  /// The finished layout of a card whose nodes have been placed within `size`.
  func layout(of nodes: [Node], size: Size, around content: Layout, spoken: [String?], presentation given: Presentation)
    -> Layout
  {
    var presentation = given
    presentation.padding = 0
    let sentences = spoken.compactMap(\.visibleText).map { text in
      text.allBytes { $0 >= 0x20 && $0 < 0x80 } ? text : text.split(whereSeparator: \.isNewline).joined(separator: " ")
    }
    var scene = Scene(
      content: size, nodes: nodes, accessibleText: sentences.joined(separator: ". "),
      metrics: .init(em: 16, baseline: size.height), presentation: presentation)
    scene.hasCanvas = true
    var layout = content
    layout.scene = scene
    return layout
  }
}

extension Scene {
  /// The nodes, aligned in `frame` and scaled down if they would not fit.
  func nodes(in frame: Rect, alignment: Presentation.Alignment, isRightToLeft: Bool) -> [Node] {
    var room = Presentation()
    (room.width, room.height, room.alignment) = (frame.width, frame.height, alignment)
    return Placement(of: size, in: room, isRightToLeft: isRightToLeft).place(self, backgroundRadius: 0).nodes.map {
      $0.moved(by: frame.origin)
    }
  }
}

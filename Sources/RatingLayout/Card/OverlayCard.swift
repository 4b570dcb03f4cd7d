/// A photograph with a card's content on a plate over it.
struct OverlayCard {
  let card: Card
  let layouter: Layouter

  private static let darkPlate = Color(hex: 0x111827)

  func layout() throws -> Layout {
    guard let photograph = try card.photograph(using: layouter) else {
      throw RatingsmithError("an overlay needs a picture to lie on", hint: "Add \(option: "image").", option: "style")
    }
    let (presentation, size) = (card.presentation, card.size(withoutFrame: photograph.size.wholePixels()))
    let isRightToLeft = presentation.isRightToLeft(in: try layouter.language(for: presentation.locale))
    let frame = card.contentFrame(in: size)
    let unit = max(12, 0.05 * (frame.width * frame.height).squareRoot())
    let room = card.uncovered(frame, in: size).inset(by: min(0.7 * unit, 0.1 * frame.size.shorterSide).rounded(.down))

    var rating = card.nestedRating(itemSide: unit)
    let side = rating.itemSize?.shorterSide ?? unit
    // Cutouts and tiles have plates of their own, and then `plate-color` colours those and not the overlay's.
    let hasOwnPlates = rating.style == .cutout || rating.style == .tiles || rating.cutout != nil
    let usual = (presentation.appearance == .light ? .white : Self.darkPlate)
      .orGround(forText: presentation.text.color, items: rating.onColor ?? presentation.brandColor)
    let ground = Color((hasOwnPlates ? usual : rating.plateColor ?? usual).light)
    rating.background = ground
    rating.appearance = ground.light.isDark ? .dark : .light
    rating.text = rating.text.falling(
      backOn: TextStyle(size: max(11, (0.75 * side).rounded()), color: ground.readableInk))
    rating.padding = (0.45 * side).rounded()
    rating.backgroundRadius = 0.5 * side
    // Content that is too wide wraps, since scaling it down would give cards of one size different sizes of text.
    rating.maxWidth = max(1, room.width)
    let plate = try card.content.layout(as: rating, isOnPlate: true, layouter: layouter)

    let nodes = plate.scene.nodes(
      in: room, alignment: presentation.alignment ?? .bottomStart, isRightToLeft: isRightToLeft)
    var layout = card.layout(
      of: [.photograph(card.place(photograph, in: frame, isRightToLeft: isRightToLeft))] + nodes, size: size,
      around: plate,
      spoken: [card.title, card.subtitle, plate.scene.accessibleText], presentation: presentation)
    // The items are seen against the plate, whatever the page is.
    layout.scene.appearance = plate.scene.appearance
    return layout
  }
}

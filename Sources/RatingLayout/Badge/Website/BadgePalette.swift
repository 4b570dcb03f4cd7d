/// The colours of a website badge. Every text colour that it chooses has a contrast of 4.5:1.
struct BadgePalette {
  /// The badge's presentation, with the face as its background.
  let presentation: Presentation
  /// Nil if the badge lies directly on the page.
  let face: Color?
  let border: Color
  let text: Color
  let secondaryText: Color
  /// The opaque fill of the score's square, the seal's ring and a logo's tile.
  let accent: Color
  /// Text on `accent`.
  let accentText: Color
  /// The colour that the user chose for `accent`, if any.
  let givenAccent: Color?

  init(for badge: Badge, placed: PlacedValue) {
    var presentation = badge.presentation
    let hasFace = badge.style != .score && badge.style != .laurel || badge.borderColor != nil
    let defaultFace = Color(light: 0xFFFFFF, dark: 0x171C24).orGround(forText: presentation.text.color)
    // With `any`, the face's light variant decides the appearance, so that variant must be the one that is drawn.
    face = (presentation.background ?? (hasFace ? defaultFace : nil)).map {
      presentation.appearance == .any ? Color($0.light) : $0
    }
    presentation.background = face
    presentation.padding = presentation.givenPadding ?? 0
    self.presentation = presentation

    let background = presentation.ground
    let isPageUnknown = presentation.drawnAppearance == .any
    let chooseText = { (onLight: UInt32, onDark: UInt32) -> Color in
      if let color = presentation.text.color { return color }
      let color =
        isPageUnknown
        ? Color.anyPageText
        : background.map { Color(hex: $0.isDark ? onDark : onLight).light }.readable(on: background) { _ in 4.5 }
      return presentation.isInline && presentation.background == nil ? color.withRole(.text) : color
    }
    text = chooseText(0x111827, 0xF3F4F6)
    secondaryText = chooseText(0x5B6472, 0xA3ACB9)
    let hairline = background.map { Color(hex: $0.isDark ? 0xFFFFFF : 0x111827, alpha: 0x29).light.over($0) }
    border = badge.borderColor ?? (isPageUnknown ? Color(hex: 0x8E8E93, alpha: 0x59) : hairline)

    givenAccent = badge.color ?? placed.color(from: badge.rating.scoreColors) ?? presentation.brandColor
    let fill = givenAccent ?? Color(light: isPageUnknown ? 0x2F5AA8 : 0x1F3A68, dark: 0x3563B5)
    let opaque = Color(light: Color(fill.light.over(background.light)), dark: Color(fill.dark.over(background.dark)))
    accent = opaque.readable(on: background) { $0.isDark ? 1.5 : 1.15 }
    accentText = accent.readableInk
  }
}

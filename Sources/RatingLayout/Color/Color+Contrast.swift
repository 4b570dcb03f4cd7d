/// Colours that the product chooses so that they suit those that the user gave. Contrasts are WCAG's ratios.
extension Color {
  /// White or near-black, whichever reads better on this colour, or black where neither reaches 4.5:1.
  var readableInk: Color {
    func ink(on ground: RGBA, page: Color) -> Color {
      let (seen, dark) = (ground.alpha == 255 ? ground : ground.over(page.light), Color(hex: 0x111111))
      let (onWhite, onDark) = (seen.contrast(with: Color.white.light), seen.contrast(with: dark.light))
      return max(onWhite, onDark) < 4.5 ? (seen.isDark ? .white : .black) : onWhite >= onDark ? .white : dark
    }
    if isOpaque, light == dark { return ink(on: light, page: .white) }
    return Color(light: ink(on: light, page: .white), dark: ink(on: dark, page: Color(hex: 0x111111)))
  }

  /// The same colour, mixed with just enough white or black to reach a contrast with `ground`.
  func readable(on ground: Color, contrast least: (RGBA) -> Double) -> Color {
    func adjusted(_ color: RGBA, on ground: RGBA) -> RGBA {
      let pole = ground.isDark ? Color.white.light : Color.black.light
      let mixes = (0...20).lazy.map { $0 == 0 ? color : pole.withAlpha(UInt8(255 * $0 / 20)).over(color) }
      return mixes.first { $0.contrast(with: ground) >= least(ground) } ?? pole
    }
    var result = self
    (result.light, result.dark) = (adjusted(light, on: ground.light), adjusted(dark, on: ground.dark))
    return result
  }

  /// This ground if the user's text and items can be read on it, and otherwise a dark or a light one.
  func orGround(forText text: Color?, items: Color? = nil) -> Color {
    guard text != nil || items != nil else { return self }
    func best(_ usual: RGBA, variant: @escaping (Color) -> RGBA) -> Color {
      // The fitness is 1 where both the text and the items have enough contrast, and less otherwise.
      let fitness = { (ground: RGBA) in
        min(
          1, text.map { variant($0).contrast(with: ground) / 4.5 } ?? 1,
          items.map { variant($0).contrast(with: ground) / 3 } ?? 1)
      }
      let grounds = [usual] + [0x111827, 0xFFFFFF, 0x000000].map { Color(hex: $0).light }
      return Color(grounds.max { fitness($0) < fitness($1) } ?? usual)
    }
    return Color(light: best(light, variant: \.light), dark: best(dark, variant: \.dark))
  }
}

import StarGeometry

/// A logo, sized by its ink so that a blank margin in the file does not shrink it.
struct Logo {
  /// The size of the ink and its backing, in whole pixels.
  let size: Size
  /// Placed so that the top left corner of `size` is the origin.
  private let picture: Picture
  /// A plate behind a logo of several colours that lacks contrast with the background.
  private let backing: Node?

  /// How many times as long as the room's height the whole file may become. It stops a speck on a blank sheet from being
  /// enlarged without end.
  private static let largestZoom = 24.0

  /// - Parameters:
  ///   - icon: The file.
  ///   - room: The most that the ink may take.
  ///   - color: Paints all of it.
  ///   - textInk: Otherwise a logo of one colour takes this where its own cannot be read, as black cannot on dark.
  ///   - page: Says what it is seen against.
  ///   - coloring: Overrides that choice.
  ///   - layouter: Decodes the file.
  init(
    _ icon: Icon, within room: Size, color: Color?, ink textInk: Color, on page: Presentation, coloring: Icon.Coloring,
    layouter: Layouter
  )
    throws
  {
    // Padding can leave a tiny card no area. The caller then scales the whole column down.
    let maximumSize = Size(width: max(1, room.width), height: max(1, room.height))
    let artwork = try layouter.resources.artwork(for: icon)
    let ink = artwork.inkBounds
    let keepsColors = color == nil && coloring == .auto && !artwork.isOneColor
    let backingColor = keepsColors ? Self.chooseBacking(for: artwork.edgeColors, on: page) : nil
    let verticalMargin = backingColor == nil ? 0 : (0.12 * maximumSize.shorterSide).rounded(.down)
    let margin = Point(x: ink.width > 2 * ink.height ? 2 * verticalMargin : verticalMargin, y: verticalMargin)
    let scale = min(
      (maximumSize.width - 2 * margin.x) / ink.width, (maximumSize.height - 2 * margin.y) / ink.height,
      Self.largestZoom * maximumSize.height / max(artwork.size.width, artwork.size.height))
    var tint = color ?? (coloring == .tint || coloring == .auto && artwork.isOneColor ? textInk.withRole(.fixed) : nil)
    if color == nil, coloring == .auto, artwork.isOneColor, let own = artwork.flatColors.first {
      if page.lightGrounds.allSatisfy({ own.contrast(with: $0) >= 3 }) { tint?.light = own }
      if own.contrast(with: page.ground.dark) >= 3 { tint?.dark = own }
    }
    // Stamps are placed to 1/256 of a device pixel. Sixteenths fall on those exactly, so a PNG agrees with the vectors.
    let offset = Point(x: (-16 * scale * ink.minX).rounded() / 16, y: (-16 * scale * ink.minY).rounded() / 16)
    picture = Picture(
      artwork: artwork, frame: Rect(size: artwork.size), treatment: tint.map { .tinted($0) } ?? .original
    )
    .moved(by: offset + margin, scale: scale)
    let size = Size(width: ink.width * scale + 2 * margin.x, height: ink.height * scale + 2 * margin.y).wholePixels()
    self.size = size
    backing = backingColor.map { color in
      let plate = layouter.figure("logo backing", SIMD4(size.width, size.height, 0, 0)) {
        .rectangle(Rect(size: size), radius: 0.2 * size.shorterSide)
      }
      return .fill(plate, at: .zero, color)
    }
  }

  /// Returns the nodes that draw it with its top left corner at `corner`.
  func makeNodes(at corner: Point = .zero) -> [Node] {
    let node = Node.picture(picture.moved(by: corner))
    return backing.map { [$0.moved(by: corner), node] } ?? [node]
  }

  /// Returns a colour that is clear in an appearance that needs no backing, or nil if none does.
  private static func chooseBacking(for edgeColors: [RGBA], on page: Presentation) -> Color? {
    let choose = { (background: RGBA) -> Color? in
      // A bright colour on white is legible at a far lower contrast ratio than a dark one is on a dark background.
      let isLost = { (color: RGBA) in
        let isDarker = color.contrast(with: Color.white.light) > background.contrast(with: Color.white.light)
        let difference = color.fractions - background.fractions
        // A very different hue, such as red on green, is legible at any ratio.
        let hasSimilarHue = max(difference.max(), -difference.min()) < 0.6
        return hasSimilarHue && color.contrast(with: background) < (background.isDark ? (isDarker ? 3 : 2) : 1.2)
      }
      guard let lost = edgeColors.first(where: isLost) else { return nil }
      return lost.isDark ? .white : Color(hex: 0x111827)
    }
    let light = page.drawnAppearance == .dark ? nil : page.lightGrounds.lazy.compactMap(choose).first
    let dark = page.drawnAppearance == .light ? nil : choose(page.ground.dark)
    return light == nil && dark == nil ? nil : Color(light: light ?? .clear, dark: dark ?? .clear)
  }
}

import StarGeometry

/// A rating's items without its labels: the part that a badge nests.
struct ItemBlock {
  enum Art {
    case shapes(ItemFigures)
    case icons(IconSet)
  }

  let grid: ItemGrid
  let cutRule: CutRule
  /// The position that is drawn, after the step.
  let position: FixedPoint
  let level: FillLevel
  let colors: ItemColors
  let showsOffItems: Bool
  let coverColor: Color
  let art: Art
  /// False for hearts, circles and icons.
  let isStarShaped: Bool

  /// In a badge the items never wrap, and the colour for the score goes to the badge's background instead of the items.
  init(
    _ rating: borrowing Rating, preset: StylePreset, placed: PlacedValue, isRightToLeft: Bool, isInBadge: Bool = false,
    layouter: Layouter
  ) throws {
    let cell = rating.itemSize ?? Size(preset.itemSide)
    let count = preset.hasSingleItem ? 1 : placed.itemCount
    grid = ItemGrid(
      count: count, columns: rating.wrapsRatingItems && !isInBadge ? min(rating.maxItemsPerWrapRow, count) : count,
      cell: cell, spacing: rating.interItemSpacing ?? preset.spacing, isRightToLeft: isRightToLeft)
    _ = try Limits(megapixels: .max).pixelSize(of: grid.size, scale: 1)

    let fill = rating.fill ?? (rating.halfIcon == nil ? preset.fill : .half)
    position = placed.position(step: rating.step ?? (rating.fill == nil && rating.halfIcon == nil ? preset.step : nil))
    level = FillLevel(position: preset.hasSingleItem ? FixedPoint(placed.value == nil ? 0 : 1) : position, fill: fill)

    let icons = try IconSet(rating, cell: cell, resources: layouter.resources)
    let cutout = rating.cutout ?? preset.cutout
    let isTiled = preset.isTiled && cutout == .noPlate
    // The cutout style shows an off item as an empty plate. Without plates, off items must be drawn instead.
    let hasLostPlate = preset.offStyle == .hidden && (icons != nil || cutout == .noPlate)
    let offStyle = rating.offStyle ?? (hasLostPlate ? .solid : preset.offStyle)
    showsOffItems = offStyle != .hidden
    let tile = isTiled ? rating.onColor ?? rating.presentation.brandColor : nil
    let isTilePale = tile.map { $0.light.contrast(with: Color.white.light) < 1.7 } ?? false
    coverColor = rating.plateColor ?? (isTiled ? (isTilePale ? Color(hex: 0x111111) : .white) : preset.plateColor)
    colors = ItemColors(
      rating, preset: preset, placed: placed, scoreColor: isInBadge ? nil : placed.color(from: rating.scoreColors),
      offIsDistinctInForm: offStyle == .outline && (icons == nil || rating.offIcon != nil))

    if let icons {
      art = .icons(icons)
      isStarShaped = false
      cutRule = CutRule(
        fill: fill, cellWidth: cell.width, isRightToLeft: isRightToLeft, ink: icons.inkSpan,
        profile: fill == .area ? icons.on.artwork.profile : nil)
      return
    }
    let shape = rating.shape ?? preset.shape
    isStarShaped = shape == .star || shape == .softStar
    let outlineWidth = rating.outlineWidth?.resolved(itemWidth: cell.width)
    let figures = layouter.itemFigures(
      for: ItemGeometry(
        cell: cell, shape: ItemShape(shape, of: rating, itemWidth: cell.width), cutout: cutout, isTiled: isTiled,
        outlineWidth: offStyle == .outline ? outlineWidth ?? cell.shorterSide / (shape == .star ? 24 : 16) : nil,
        hasOpaquePlate: coverColor.isOpaque,
        hasHollowOffTiles: isTiled && offStyle == .solid && rating.offColor == nil && rating.plateColor == nil))
    art = .shapes(figures)
    cutRule = CutRule(
      fill: fill, cellWidth: cell.width, isRightToLeft: isRightToLeft, ink: figures.inkSpan,
      profile: fill == .area ? figures.profile : nil)
  }

  /// The index of the first item that is wholly off.
  var firstOffItem: Int { level.wholeItems + (level.fraction > 0 ? 1 : 0) }

  func draw(at origin: Point, into nodes: inout [Node], layouter: Layouter) {
    switch art {
    case .shapes(let figures): draw(figures, at: origin, into: &nodes, layouter: layouter)
    case .icons(let icons): draw(icons, at: origin, into: &nodes)
    }
  }
}

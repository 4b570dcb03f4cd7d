import StarGeometry

extension ItemBlock {
  /// Draws the off items first and the on items last. That keeps nodes of one colour together, so SVG can group them.
  func draw(_ figures: ItemFigures, at origin: Point, into nodes: inout [Node], layouter: Layouter) {
    let corner = { (index: Int) in origin + grid.origin(ofItem: index) }
    if figures.geometry.isTiled, grid.spacing < 1 { drawJointStrips(at: origin, into: &nodes, layouter: layouter) }
    if showsOffItems {
      for index in firstOffItem..<grid.count { nodes.append(.fill(figures.off, at: corner(index), colors[index].off)) }
    }
    if level.fraction > 0 { drawCutItem(figures, at: corner(level.wholeItems), into: &nodes) }
    for index in 0..<level.wholeItems { nodes.append(.fill(figures.on, at: corner(index), colors[index].on)) }

    guard let cover = figures.cover else { return }
    if figures.geometry.cutout == .square, grid.spacing == 0 {
      nodes.append(.fill(figures.joinedPlate(for: grid), at: origin, coverColor))
    } else if figures.geometry.hasHollowOffTiles {
      for index in 0..<level.wholeItems { nodes.append(.fill(cover, at: corner(index), coverColor)) }
      if level.fraction > 0, let part = figures.coverPart(at: cut(of: figures)) {
        nodes.append(.fill(part, at: corner(level.wholeItems), coverColor))
      }
    } else {
      let coveredCount = showsOffItems || !figures.geometry.isTiled ? grid.count : firstOffItem
      for index in 0..<coveredCount { nodes.append(.fill(cover, at: corner(index), coverColor)) }
    }
  }

  private func cut(of figures: ItemFigures) -> ItemFigures.Cut {
    let item = colors[level.wholeItems]
    let onSide: Side = grid.isRightToLeft ? .right : .left
    let underSide = item.half.isOpaque || item.half == item.off ? onSide.opposite : item.off.isOpaque ? onSide : nil
    let isOutlined = figures.geometry.outlineWidth != nil
    return ItemFigures.Cut(
      steps: Int((cutRule.x(atFraction: level.fraction) / figures.cutPrecision).rounded()), onSide: onSide,
      // An outline is too thin to hide the overlap of a solid part, so none is added under it.
      underSide: !showsOffItems || isOutlined && underSide == onSide ? nil : underSide)
  }

  private func drawCutItem(_ figures: ItemFigures, at corner: Point, into nodes: inout [Node]) {
    let (item, cut) = (colors[level.wholeItems], cut(of: figures))
    if showsOffItems, item.half == item.off, !item.half.isOpaque {
      if let joined = figures.joinedParts(at: cut) { nodes.append(.fill(joined, at: corner, item.half)) }
      return
    }
    let parts = figures.parts(at: cut)
    let on = parts.on.map { Node.fill($0, at: corner, item.half) }
    let off = showsOffItems ? parts.off.map { Node.fill($0, at: corner, item.off) } : nil
    if let under = cut.underSide == cut.onSide ? on : off { nodes.append(under) }
    if let over = cut.underSide == cut.onSide ? off : on { nodes.append(over) }
  }

  /// Paints a strip under each joint between touching tiles. Without it, the background would show as a seam wherever a
  /// joint falls inside a pixel.
  private func drawJointStrips(at origin: Point, into nodes: inout [Node], layouter: Layouter) {
    guard grid.spacing == 0, case .shapes(let figures) = art, figures.geometry.outlineWidth == nil else { return }
    let (cell, reach) = (grid.cell, min(1, grid.cell.shorterSide / 4))
    let strip = { (size: Size) in
      layouter.figure("joint strip", SIMD4(size.width, size.height, 0, 0)) { .rectangle(Rect(size: size)) }
    }
    for index in 1..<(showsOffItems ? grid.count : max(1, level.wholeItems)) {
      let isOn = index < level.wholeItems
      let (item, corner) = (colors[index], origin + grid.origin(ofItem: index))
      // The strip that hides the seam between two tiles would show through a translucent one.
      let isOnAtJoint = isOn || index == level.wholeItems && grid.rows == 1 && level.fraction * cell.width >= reach
      guard item.on.isOpaque, item.half.isOpaque, item.off.isOpaque || isOnAtJoint else { continue }
      // The strip takes the colour of the tile that is painted first, so the shared pixel mixes only the two tiles'
      // colours.
      let color = isOn ? item.on : index < firstOffItem ? item.half : item.off
      if index % grid.columns > 0 {
        let x = (grid.isRightToLeft ? cell.width : 0) - reach
        nodes.append(.fill(strip(Size(width: 2 * reach, height: cell.height)), at: corner + Point(x: x, y: 0), color))
      }
      if index >= grid.columns {
        nodes.append(
          .fill(strip(Size(width: cell.width, height: 2 * reach)), at: corner - Point(x: 0, y: reach), color))
      }
    }
  }
}

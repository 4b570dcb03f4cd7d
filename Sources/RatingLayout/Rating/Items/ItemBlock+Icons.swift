import StarGeometry

extension ItemBlock {
  func draw(_ icons: IconSet, at origin: Point, into nodes: inout [Node]) {
    for index in 0..<grid.count {
      let (item, corner) = (colors[index], origin + grid.origin(ofItem: index))
      let off = showsOffItems ? icons.colored(icons.off, item.off, isOff: true).moved(by: corner) : nil
      if index < level.wholeItems {
        nodes.append(.picture(icons.colored(icons.on, item.on).moved(by: corner)))
      } else if index >= firstOffItem {
        if let off { nodes.append(.picture(off)) }
      } else if let half = icons.half, level.fraction == 0.5, !grid.isRightToLeft {
        // A half icon is filled on its left, and icons are never mirrored. A right-to-left rating therefore cannot use
        // it, and cuts the on and off icons instead.
        nodes.append(.picture(icons.colored(half, item.half).moved(by: corner)))
      } else {
        let on = icons.colored(icons.on, item.half).moved(by: corner)
        let x = corner.x + cutRule.x(atFraction: level.fraction)
        nodes.append(grid.isRightToLeft ? .split(x: x, left: off, right: on) : .split(x: x, left: on, right: off))
      }
    }
  }
}

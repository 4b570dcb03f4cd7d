import StarGeometry

/// The values that a rating can be set to, and the part of its image that picks each.
package struct RatingControl {
  package struct Zone {
    /// An index into `choices`.
    package let choice: Int
    /// The area, in pixels. The zones cover the whole plane so that any point picks a value, which gives the outer ones
    /// infinite sides.
    package let area: Rect
  }

  /// One state of the control.
  package struct Frame {
    package let scene: Scene
    package let spokenValue: String
    /// The top left corner of the items, which stay in place while the labels change.
    package let itemsOrigin: Point
  }

  /// The values that can be picked, ascending from the minimum to the maximum.
  package let choices: [FixedPoint]
  /// The areas that pick each choice, in the coordinates of the initial frame.
  package let zones: [Zone]
  package let initial: Frame
  /// The value within the rating's bounds, which need not be a choice. Nil when unrated.
  package let initialValue: FixedPoint?
  package let items: Rect
  package let isRightToLeft: Bool
  package let rating: Rating
  /// The accessible name: the alt text, or else the label.
  package let name: String?

  package init(_ rating: Rating, layouter: Layouter) throws {
    try self.init(rating, arrangement: RatingArrangement(rating, layouter: layouter))
  }

  init(_ rating: Rating, arrangement: RatingArrangement) throws {
    let (grid, placed) = (arrangement.items.grid, arrangement.texts.placed)
    let step = FixedPoint(rating.step ?? (rating.style == .cutout ? 0.1 : 1))
    let lowest = FixedPoint(rating.lowestValue ?? Double(rating.minimum))
    let positions = try Limits.steps(from: .zero, to: FixedPoint(grid.count), by: step, of: "control").filter {
      placed.value(at: $0) >= lowest
    }
    self.rating = rating
    name = try arrangement.texts.fill(rating.accessibilityLabel) ?? arrangement.texts.label
    choices = positions.map(placed.value(at:))
    initial = try Frame(arrangement)
    initialValue = placed.value.map { _ in placed.value(at: arrangement.items.position) }
    items = Rect(origin: arrangement.itemsOrigin, size: grid.size)
    isRightToLeft = grid.isRightToLeft
    zones = Self.zones(of: positions, in: arrangement.items, frame: items)
  }

  /// The smallest choice whose fill reaches a point of the finished image.
  package func value(at imagePoint: Point) -> FixedPoint? {
    let point = Placement(of: initial.scene.size, in: rating.presentation, isRightToLeft: isRightToLeft)
      .contentPoint(at: imagePoint)
    let zone = zones.first { zone in
      point.y < zone.area.maxY && (isRightToLeft ? point.x >= zone.area.minX : point.x <= zone.area.maxX)
    }
    return zone.map { choices[$0.choice] }
  }

  /// The control at a value, or unrated for nil.
  package func frame(showing value: FixedPoint?, layouter: Layouter) throws -> Frame {
    var rating = rating
    let isWhole = rating.score?.isWhole == true
    rating.score = value.map { Score(value: $0.double, isWhole: isWhole && $0.placesNeeded == 0) }
    return try Frame(RatingArrangement(rating, layouter: layouter))
  }

  private static func zones(of positions: [FixedPoint], in block: ItemBlock, frame: Rect) -> [Zone] {
    let grid = block.grid
    let pitch = Size(width: grid.cell.width + grid.spacing, height: grid.cell.height + grid.spacing)
    // How many pixels along its row a position's fill reaches. A full item includes the gap after it.
    let reach = { (position: FixedPoint, row: Int) -> Double in
      let whole = Double(position.wholePart - row * grid.columns) * pitch.width
      guard position.fractionalPart > .zero else { return whole }
      let x = block.cutRule.x(atFraction: position.fractionalPart.double)
      return whole + (grid.isRightToLeft ? grid.cell.width - x : x)
    }
    var zones: [Zone] = []
    var choice = 0
    for row in 0..<grid.rows {
      let rowEnd = FixedPoint(min((row + 1) * grid.columns, grid.count))
      let top = row == 0 ? -.infinity : frame.minY + Double(row) * pitch.height
      let bottom = row == grid.rows - 1 ? .infinity : frame.minY + Double(row + 1) * pitch.height
      var start = -Double.infinity
      while start < .infinity {
        let isLast = positions[choice] >= rowEnd
        // The zone before the first item stops just short of it, so that a point exactly on the item's edge picks the
        // item.
        let end = isLast ? .infinity : reach(positions[choice], row) - (start.isFinite ? 0 : 1e-9)
        let (left, right) =
          grid.isRightToLeft ? (frame.maxX - end, frame.maxX - start) : (frame.minX + start, frame.minX + end)
        zones.append(Zone(choice: choice, area: Rect(minX: left, minY: top, maxX: right, maxY: bottom)))
        start = end
        if !isLast { choice += 1 }
      }
    }
    return zones
  }
}

extension RatingControl.Frame {
  fileprivate init(_ arrangement: RatingArrangement) throws {
    self.init(
      scene: arrangement.scene, spokenValue: try arrangement.texts.spokenValue(), itemsOrigin: arrangement.itemsOrigin)
  }
}

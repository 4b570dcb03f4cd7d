import StarGeometry

/// Everything that decides the outlines within one cell.
struct ItemGeometry: Hashable {
  var cell: Size
  var shape: ItemShape
  var cutout: Rating.Cutout
  var isTiled: Bool
  /// Nil unless off items are outlines.
  var outlineWidth: Double?
  /// Whether colour can be tucked under the plate without showing through.
  var hasOpaquePlate: Bool
  /// Whether the shape on an off tile is a hole. A white one would be the brightest thing on a dark page.
  var hasHollowOffTiles: Bool

  var plate: Region? {
    switch cutout {
    case .noPlate: nil
    case .square: .rectangle(Rect(size: cell))
    case .circle: .circle(in: Rect(size: cell))
    }
  }

  /// The star, heart or circle.
  var outline: Region {
    let margin = cutout == .circle ? 0.16 : cutout == .square ? 0.08 : isTiled ? 0.14 : 0
    let frame = Rect(size: cell).inset(by: margin * cell.shorterSide)
    let inPlate = cutout == .circle ? frame.fitting(Size(1)) : frame
    switch shape {
    case .arcStar(let points, let cornerRadius, let innerRadius):
      let star = Star(
        points: points, cornerRadius: cornerRadius, innerRadius: innerRadius, isInCircle: cutout == .circle)
      return isTiled ? star.region(in: cell).fitted(to: frame) : shrunk(star)
    case .filletStar(let points, let cornerRadius, let innerRadius, let ownMargin):
      return SoftStar(points: points, cornerRadius: cornerRadius, innerRadius: innerRadius)
        .region(in: margin > 0 ? inPlate : frame.inset(by: ownMargin * cell.shorterSide))
    case .heart: return .heart(in: inPlate)
    case .circle: return .circle(in: frame)
    }
  }

  /// The star at its natural size, shrunk about its centre only if it would leave the cell or break the plate.
  private func shrunk(_ star: Star) -> Region {
    let (region, center) = (star.region(in: cell), star.center(in: cell))
    let room = Rect(size: cell).inset(by: cutout == .noPlate ? 0 : 0.01 * cell.shorterSide)
    let bounds = region.bounds
    let scale =
      cutout == .circle
      ? room.size.shorterSide / 2 / (center.y - bounds.minY)
      : min(
        (center.x - room.minX) / (center.x - bounds.minX), (center.y - room.minY) / (center.y - bounds.minY),
        (room.maxY - center.y) / (bounds.maxY - center.y))
    return scale >= 1 ? region : region.transformed(scale: scale, offset: center * (1 - scale))
  }
}

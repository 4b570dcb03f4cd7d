/// An item's shape, with all of its measurements settled. Radii are in pixels.
enum ItemShape: Hashable {
  /// A `Star`, whose corners are arcs about its vertices.
  case arcStar(points: Int, cornerRadius: Double, innerRadius: Double)
  /// A `SoftStar`, whose corners are fillets. The margin is a share of the cell.
  case filletStar(points: Int, cornerRadius: Double, innerRadius: Double, margin: Double)
  case heart
  case circle

  private static let starCornerRadius = Rating.Length.percent(3.33)

  init(_ shape: Rating.Shape, of rating: borrowing Rating, itemWidth: Double) {
    let (points, givenRadius) = (rating.points, rating.cornerRadius)
    let radius = { (standard: Rating.Length) in (givenRadius ?? standard).resolved(itemWidth: itemWidth) }
    switch shape {
    case .heart: self = .heart
    case .circle: self = .circle
    case .softStar:
      self = .filletStar(
        points: points, cornerRadius: radius(.percent(6)), innerRadius: rating.innerRadius ?? 0.5, margin: 0)
    case .star where rating.style == .cutout || rating.innerRadius != nil:
      self = .arcStar(points: points, cornerRadius: radius(.percent(1)), innerRadius: rating.innerRadius ?? 0.4)
    case .star where points == 5 && (givenRadius ?? Self.starCornerRadius) == Self.starCornerRadius:
      self = .arcStar(points: 5, cornerRadius: radius(Self.starCornerRadius), innerRadius: 0.6)
    case .star:
      // With larger corners or more points, arcs about the vertices turn the arms into rods. Fillets never do, so they
      // take over, in the proportions of the default star. More arms are thinner, and so have less room for a radius.
      let armShare = min(1, 5 / Double(points))
      let corner = min(radius(.percent(3.33 * armShare)), 0.09 * armShare * armShare.squareRoot() * itemWidth)
      // More points look best with shallower valleys. Rounding fills the valleys in, so they deepen with the radius.
      let valley = points == 3 ? 0.28 : min(0.65, 0.85 - 2 / Double(points))
      self = .filletStar(
        points: points, cornerRadius: corner, innerRadius: valley * (1.07 - 2 * corner / itemWidth), margin: 0.037)
    }
  }
}

import StarGeometry

/// Where in its cell an item is cut.
struct CutRule {
  let fill: Rating.Fill
  let cellWidth: Double
  let isRightToLeft: Bool
  /// The ink's left and right ends in the cell.
  let ink: ClosedRange<Double>
  /// How the ink is spread across the item. It is nil unless the fill is `area`, because it takes time to compute.
  let profile: InkProfile?

  /// The cut's distance from the cell's left edge.
  func x(atFraction fraction: Double) -> Double {
    let share = isRightToLeft ? 1 - fraction : fraction
    if fill == .cell { return share * cellWidth }
    return ink.lowerBound + (profile?.widthShare(holding: share) ?? share) * (ink.upperBound - ink.lowerBound)
  }
}

extension Region {
  /// A disc with a scalloped edge, as large as `frame` allows. One lobe points up.
  ///
  /// - Parameters:
  ///   - frame: The bounds to fit.
  ///   - lobeCount: The number of lobes. It is raised to 8 if it is lower.
  public static func seal(in frame: Rect, lobeCount: Int = 36) -> Region {
    let cornerCount = 2 * max(8, lobeCount)
    let step = 2 * Double.pi / Double(cornerCount)
    let corners = (0..<cornerCount).map { index in
      Point(length: index.isMultiple(of: 2) ? 1 : 1 - 1.05 * step, angle: Double(index) * step - .pi / 2)
    }
    // `polygon` shrinks the radii until neighbouring arcs touch, which leaves no straight edge.
    return polygon(corners, radii: corners.map { _ in 1 }).fitted(to: frame)
  }
}

import StarGeometry

/// A rating's icons, each fitted to the cell.
struct IconSet {
  let on: Picture
  let off: Picture
  let half: Picture?
  private let coloring: Icon.Coloring
  private let hasOffIcon: Bool

  /// Nil if the rating has no icons.
  init?(_ rating: borrowing Rating, cell: Size, resources: any LayoutResources) throws {
    guard let onIcon = rating.onIcon else {
      if rating.offIcon == nil, rating.halfIcon == nil { return nil }
      throw RatingsmithError(
        "requires an on icon", hint: "Add \(option: "on-icon").",
        option: rating.offIcon == nil ? "half-icon" : "off-icon")
    }
    guard rating.cutout ?? .noPlate == .noPlate else {
      throw RatingsmithError(
        "an icon cannot be cut out of a plate", hint: "Use a \(option: "shape") instead.", option: "cutout")
    }
    guard rating.offStyle != .outline || rating.offIcon != nil else {
      throw RatingsmithError(
        "an icon has no outline", hint: "Give an outlined one with \(option: "off-icon").", option: "off")
    }
    let fit = { (icon: Icon) in
      let artwork = try resources.artwork(for: icon)
      return Picture(artwork: artwork, frame: Rect(size: cell).fitting(artwork.size))
    }
    on = try fit(onIcon)
    off = try rating.offIcon.map(fit) ?? on
    half = try rating.halfIcon.map(fit)
    coloring = rating.iconColoring
    hasOffIcon = off.artwork.id != on.artwork.id
  }

  var inkSpan: ClosedRange<Double> {
    let (frame, profile) = (on.frame, on.artwork.profile)
    return frame.minX + profile.minX * frame.width...frame.minX + profile.maxX * frame.width
  }

  func colored(_ picture: Picture, _ color: Color, isOff: Bool = false) -> Picture {
    var picture = picture
    if coloring == .tint || coloring == .auto && picture.artwork.isOneColor {
      picture.treatment = .tinted(color)
    } else if isOff, !hasOffIcon || coloring == .auto {
      picture.treatment = .greyed
    }
    return picture
  }
}

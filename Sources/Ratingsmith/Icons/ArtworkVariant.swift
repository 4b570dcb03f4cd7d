import RatingLayout

/// A picture's treatment, for one appearance.
enum ArtworkVariant: Hashable {
  case original
  case greyed
  case tinted(RGBA)

  init(_ treatment: Picture.Treatment, appearance: Appearance) {
    self =
      switch treatment {
      case .original: .original
      case .greyed: .greyed
      case .tinted(let color): .tinted(appearance.resolve(color).light)
      }
  }

  /// A hash of the artwork in this variant.
  func id(of artwork: Artwork) -> UInt64 {
    var hash = ContentHash()
    hash.combine(artwork.id)
    switch self {
    case .original: hash.combine(UInt64(1) << 32)
    case .greyed: hash.combine(UInt64(2) << 32)
    case .tinted(let color): hash.combine(UInt64(color.packed))
    }
    return hash.value
  }

  /// An opaque colour of the artwork, as it is drawn before `opacity` applies.
  func recolor(_ color: RGBA) -> RGBA {
    switch self {
    case .original: color
    case .greyed: color.grey
    case .tinted(let tint): tint.withAlpha(color.alpha)
    }
  }

  var opacity: Double {
    switch self {
    case .original: 1
    case .greyed: Picture.greyOpacity
    case .tinted(let color): color.fractions.w
    }
  }

  func recolor(_ bitmap: Bitmap) -> Bitmap {
    self == .original ? bitmap : bitmap.recolored { recolor($0.unpremultiplied).premultiplied }
  }
}

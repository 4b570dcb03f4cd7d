import StarGeometry

/// The measurements of a badge style, in pixels.
struct BadgePreset {
  var height = 20.0
  var cornerRadius = 0.0
  var padding = 5.0
  /// Between the logo and the label, and between the stars and the value.
  var gap = 4.0
  var baseline = 14.0
  var fontSize = 11.0
  var letterSpacing = 0.0
  var labelWeight = 400
  var valueWeight = 400
  var starSide = 12.0
  var hasShadow = false
  var gloss: Gradient?

  static let largestLogo = Size(width: 84, height: 14)

  static let flat = BadgePreset(cornerRadius: 3, hasShadow: true, gloss: flatGloss)

  /// Nil for a website badge.
  static func of(_ style: Badge.Style) -> BadgePreset? {
    switch style {
    case .pill, .score, .panel, .stack, .seal, .laurel: nil
    case .flat: flat
    case .flatSquare: BadgePreset()
    case .plastic: BadgePreset(height: 18, cornerRadius: 4, baseline: 13, hasShadow: true, gloss: plasticGloss)
    case .forTheBadge:
      BadgePreset(
        height: 28, padding: 12, gap: 6, baseline: 18, fontSize: 10, letterSpacing: 1.25, valueWeight: 700, starSide: 14
      )
    case .social: BadgePreset(cornerRadius: 2, padding: 6, labelWeight: 700, valueWeight: 700, gloss: socialGloss)
    }
  }

  private static let flatGloss = Gradient([(0, 0xBBBB_BB1A), (1, 0x0000_001A)])
  private static let plasticGloss = Gradient([
    (0, 0xFFFF_FFB3), (0.1, 0xAAAA_AA1A), (0.9, 0x0000_004D), (1, 0x0000_0080),
  ])
  private static let socialGloss = Gradient([(0, 0xFCFC_FC00), (1, 0x0000_001A)])
}

/// The colours of badges.
package enum BadgeColors {
  static let label = Color(hex: 0x555555)
  static let unrated = Color(hex: 0x6B6B6B)

  /// The background for a score out of five. Each has a contrast of 4.5:1 with its text. Orange and yellow that are deep
  /// enough for white text look brown, so the middle colours are bright and take dark text.
  static func forScore(_ outOfFive: FixedPoint) -> Color {
    switch outOfFive.rounded(places: 1).double {
    case ..<2: Color(hex: 0xCF222E)
    case ..<3: Color(hex: 0xFB9436)
    case ..<3.5: Color(hex: 0xFAD02C)
    case ..<4: Color(hex: 0xA3D939)
    default: Color(hex: 0x12813A)
    }
  }

  static let socialFace = Color(hex: 0xFCFCFC)
  static let socialBorder = Color(hex: 0xD5D5D5)

  /// The colours that shields.io's names stand for.
  package static let named: [String: UInt32] = [
    "brightgreen": 0x44BB00, "green": 0x67AC09, "yellowgreen": 0x95991A, "yellow": 0xD8B800, "orange": 0xEA7233,
    "red": 0xDD4343, "blue": 0x007EC6, "grey": 0x555555, "gray": 0x555555, "lightgrey": 0x939393, "lightgray": 0x939393,
    "success": 0x44BB00, "important": 0xEA7233, "critical": 0xDD4343, "informational": 0x007EC6, "inactive": 0x939393,
  ]
  private static let namedColors = named.values.map { Color(hex: $0).light }

  /// White or near-black, whichever contrasts more with `background` on the page. On shields.io's own colours it is
  /// white, to match the badges beside it.
  static func ink(on background: Color) -> Color {
    background.light == background.dark && namedColors.contains(background.light) ? .white : background.readableInk
  }

  /// The colour of the shadow under text whose colour is `ink`.
  static func shadow(of ink: Color) -> Color {
    ink.map { RGBA(packed: $0.grey.red > 127 ? 0x0101_014D : 0xCCCC_CC4D) }
  }
}

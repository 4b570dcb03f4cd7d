import StarGeometry

/// What a style gives to each property that the rating leaves unset.
struct StylePreset {
  var shape = Rating.Shape.softStar
  var itemSide: Double
  var spacing: Double
  var cutout = Rating.Cutout.noPlate
  var isTiled = false
  /// Whether one item, which is full unless there is no rating, stands for the whole scale.
  var hasSingleItem = false
  var fill = Rating.Fill.precise
  var step: Double?
  var onColor: Color
  /// False for a badge's items, which lie on that colour, and for disabled ones.
  var takesBrandColor = true
  var offStyle = Rating.OffStyle.solid
  /// For solid off items. Outlines take the on colour.
  var solidOffColor = Color(hex: 0x8E8E93, alpha: 0x59)
  var plateColor = Color(hex: 0x8E8E93)
  /// The labels' size beside items of `itemSide`.
  var fontSize = 15.0
  var valueWeight = 600
  var textColor = Color(light: 0x374151, dark: 0xE5E7EB)
  var anyPageTextColor = Color.anyPageText

  private static let smallestFontSize = 11.0

  /// The labels' size beside items of this size. In a sentence, the items are only a little taller than the text.
  func fontSize(besideItemsOf cell: Size, isInline: Bool) -> Double {
    let size = cell.shorterSide * (isInline ? 0.875 : fontSize / itemSide)
    return max(isInline ? 1 : Self.smallestFontSize, size.rounded())
  }

  /// A tile's colour, from the lowest fifth of the scale to the highest.
  static let tileColors = [0xE5392F, 0xF57C1F, 0xF2B600, 0x6DBE1F, 0x0FA968].map { Color(hex: $0) }

  static func of(_ style: Rating.Style, isLarge: Bool) -> StylePreset {
    let yellow = Color(light: 0xFFCC00, dark: 0xFFD60A)
    switch style {
    case .classic:
      return StylePreset(shape: .star, itemSide: 24, spacing: 4, fill: .area, onColor: Color(hex: 0xF5A300))
    case .compact:
      return StylePreset(itemSide: 18, spacing: 4, hasSingleItem: true, onColor: Color(hex: 0xF5A300))
    case .cutout:
      return StylePreset(
        shape: .star, itemSide: 50, spacing: 0, cutout: .square, fill: .cell, onColor: yellow, offStyle: .hidden,
        fontSize: 24)
    case .simple:
      return StylePreset(
        itemSide: 20, spacing: 8, step: 1, onColor: yellow, solidOffColor: Color(hex: 0x8E8E93), fontSize: 14)
    case .tiles:
      return StylePreset(
        itemSide: 24, spacing: 2, isTiled: true, fill: .cell, onColor: tileColors[4],
        solidOffColor: Color(hex: 0x8E8EA0, alpha: 0x59))
    case .editable, .editableDisabled:
      let faded = Color(light: Color(hex: 0x8396A8, alpha: 0x75), dark: Color(hex: 0xA9B4BE, alpha: 0x4D))
      let text = style == .editable ? FioriColors.primaryLabel : faded
      return StylePreset(
        itemSide: 28, spacing: 8, step: 1, onColor: style == .editable ? FioriColors.tint : faded,
        takesBrandColor: style == .editable, offStyle: .outline,
        fontSize: 17, valueWeight: 400, textColor: text, anyPageTextColor: text)
    case .standard, .accented:
      return StylePreset(
        itemSide: isLarge ? 20 : 16, spacing: isLarge ? 8 : 6, fill: .half,
        onColor: style == .standard ? FioriColors.tertiaryLabel : Color(light: 0xA93E00, dark: 0xFFC933),
        offStyle: .outline,
        fontSize: isLarge ? 17 : 15, valueWeight: 400, textColor: FioriColors.tertiaryLabel,
        anyPageTextColor: FioriColors.tertiaryLabel)
    }
  }
}

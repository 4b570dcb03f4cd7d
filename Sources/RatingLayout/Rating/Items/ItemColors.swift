/// The colours of a rating's items, once the style, the score colours and the tints have all been applied.
struct ItemColors {
  struct Item {
    var on: Color
    var half: Color
    var off: Color
  }

  private let untinted: Item
  private let tints: [Tint]
  private let minimum: Int
  private let offIsDistinctInForm: Bool

  /// - Parameter offIsDistinctInForm: Whether off items are outlines or another icon, and so may share the on colour.
  init(
    _ rating: borrowing Rating, preset: StylePreset, placed: PlacedValue, scoreColor: Color?, offIsDistinctInForm: Bool
  ) {
    let styleColor = preset.isTiled ? StylePreset.tileColors[placed.grade] : preset.onColor
    let on =
      scoreColor ?? rating.onColor ?? (preset.takesBrandColor ? rating.presentation.brandMark() : nil) ?? styleColor
    let off = rating.offColor ?? (offIsDistinctInForm && !preset.isTiled ? on : preset.solidOffColor)
    untinted =
      rating.presentation.isInline
      ? Item(on: on.withRole(.onItem), half: rating.halfColor ?? on.withRole(.onItem), off: off.withRole(.offItem))
      : Item(on: on, half: rating.halfColor ?? on, off: off)
    tints = rating.tints
    minimum = rating.minimum
    self.offIsDistinctInForm = offIsDistinctInForm
  }

  subscript(index: Int) -> Item {
    guard let tint = tints.last(where: { $0.items.contains($0.countsFromMinimum ? minimum + index : index) })?.color
    else { return untinted }
    return Item(on: tint, half: tint, off: offIsDistinctInForm ? tint : tint.opacity(0.25))
  }
}

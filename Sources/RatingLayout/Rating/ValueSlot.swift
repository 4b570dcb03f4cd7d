/// The room for the value label. It is as wide as the widest label of the scale, so that the items of a list of ratings
/// start at the same place. Its properties are all that the width depends on.
struct ValueSlot: Hashable {
  private let wording: ValueWording
  private let bottom: FixedPoint
  private let locale: String
  private let style: TextStyle

  init(for rating: borrowing Rating, texts: RatingTexts, style: TextStyle) {
    var wording = texts.wording
    // A chosen value is shown with no more decimal places than its step has: 3.5 for a step of 0.5.
    if rating.style.isEditable {
      let step = texts.placed.value(at: FixedPoint(rating.step ?? 1))
      wording.places = min(wording.places, step.placesNeeded)
    }
    self.wording = wording
    bottom = FixedPoint(min(0, rating.minimum))
    locale = rating.presentation.locale
    self.style = style
  }

  /// The value, set against the items' side of the slot. The slot of an unrated rating is blank.
  func box(showing texts: RatingTexts, layouter: Layouter) throws -> TextBox {
    let language = texts.language
    let box = { (text: String) in
      try TextBox(text, style: style, language: language, tabular: true, layouter: layouter)
    }
    let width = try layouter.valueSlotWidths.value(for: self) {
      try samples.reduce(0) { max($0, try box(wording.label(for: $1, in: language)).width) }
    }
    return try box(texts.valueLabel() ?? "").widened(to: width)
  }

  /// The ends of the scale, and numbers such as 4.44 in which one digit repeats, since a font's digits may differ in
  /// width.
  private var samples: [FixedPoint] {
    let top = wording.top
    let wholeDigits = String(abs((top - FixedPoint(0.001)).wholePart)).count
    let ones = Double(FixedPoint.powerOfTen(wholeDigits)) / 9
    let repeating = (1...8).map { FixedPoint(Double($0) * ones) }.filter { $0 < top }
    return [top, top - FixedPoint(0.000_001), bottom, bottom + FixedPoint(0.11)] + repeating
  }
}

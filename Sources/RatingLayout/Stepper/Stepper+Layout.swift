extension Stepper: Subject {
  package func layout(using layouter: Layouter, withControl: Bool) throws -> Layout {
    try validate()
    try validateValue()
    let language = try layouter.language(for: presentation.locale)
    let resolver: Placeholder.Resolver = { try resolve($0, in: language) }
    var filled = self
    filled.title = try Placeholder.fill(title, resolve: resolver)
    filled.hintText = try Placeholder.fill(hintText, resolve: resolver)
    filled.accessibilityLabel = try Placeholder.fill(presentation.accessibilityLabel, resolve: resolver)
    let arrangement = try StepperArrangement(filled, layouter: layouter)
    let isClamped = givenValue.map { !Limits.isNearly($0, in: minimumValue...maximumValue) } ?? false
    var layout = Layout(
      scene: arrangement.scene,
      value: ShownValue(number: FixedPoint(value), maximum: FixedPoint(maximumValue), isClamped: isClamped),
      control: withControl ? .stepper(filled, arrangement) : nil)
    layout.placeholderResolver = resolver
    return layout
  }

  private func resolve(_ placeholder: Placeholder, in language: Language) throws -> String? {
    switch placeholder {
    case .value: try language.shortest(FixedPoint(value), places: FixedPoint.places)
    case .max: try language.shortest(FixedPoint(maximumValue), places: FixedPoint.places)
    case .percent where maximumValue > minimumValue:
      try language.percentage(FixedPoint(100 * (value - minimumValue) / (maximumValue - minimumValue)))
    case .percent, .count, .reviews, .grade: nil
    }
  }

  package var templateTexts: [String?] { [] }

  package var mayBeSlow: Bool {
    presentation.text.typeface != nil || title.mayNeedOtherFonts || hintText.mayNeedOtherFonts
  }
}

import RatingLayout

extension Stepper: Configurable {
  package static var kind: Kind { .stepper }

  package static let manual = KindManual(
    summary: "Draw a number between a minus and a plus button.",
    examples: ["ratingsmith stepper 5 --title Quantity -o stepper.svg"], sampleValue: "5", needsValue: false)

  package static let options = OptionTable<Stepper>([
    "Value": [
      .number("value", "The number in the field (the lowest).") { $0.givenValue = $1 },
      .number("min", "The lowest value (0).") { $0.minimumValue = $1 },
      .number("max", "The highest value (100).") { $0.maximumValue = $1 },
      .number("step", "What a button adds or takes away (1).") { $0.stepValue = $1 },
      .flag("clamp", "Clamp a value outside the bounds, which is otherwise an error.") { $0.clampsValue = $1 },
    ],
    "Look": [
      .text("title", "TEXT", "The text before the field.") { $0.title = $1 },
      .text("hint", "TEXT", "The text below.") { $0.hintText = $1 },
      .choice("state", State.self, "The state that is drawn.") { $0.state = $1 },
    ],
    "Colour": pageOptions,
    "Text": textOptions,
    "Layout": canvasOptions,
    "Files": themeOptions,
    "HTML control": controlOptions + [
      .flag("live", "Commit typed text at each key, not only on Enter or blur.") { $0.isTrackingLiveChanges = $1 }
    ],
  ])

  package static var blank: Stepper {
    var stepper = Stepper()
    stepper.clampsValue = false
    return stepper
  }

  package var valueRange: ValueRange { .quantity(largest: max(abs(minimumValue), abs(maximumValue))) }

  package mutating func show(_ value: RatedValue) throws {
    guard value.score?.scale == nil else { throw RatingsmithError("a stepper's value is a plain number") }
    givenValue = value.score?.value
  }

  package mutating func apply(_ sheet: StyleSheet, assets: any AssetSource) throws {
    try sheet.style(&self, assets: assets)
  }

  /// No setting of a stepper hides another.
  package func yieldTheme(toOption key: String) {}
}

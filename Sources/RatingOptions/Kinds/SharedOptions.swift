import RatingLayout

/// The options that every kind has, which set its presentation.
extension Configurable {
  static var pageOptions: [Option<Self>] {
    [
      .color("brand-color", "One colour for items, bars, chips, a badge's second segment and a stepper's buttons.") {
        $0.presentation.brandColor = $1
      },
      .choice("appearance", Appearance.self, "The page to colour for (any). Auto follows the viewer in SVG and HTML.") {
        $0.presentation.appearance = $1
      },
      .color("background", "Behind everything (none).") { $0.presentation.background = $1 },
      .length("background-radius", "Round the background's corners, in pixels.") {
        $0.presentation.backgroundRadius = $1
      },
      .color("text-color", "All text.") { subject, color in subject.setForAllText(\.color, color) },
    ]
  }

  static var textOptions: [Option<Self>] {
    [
      .parsed(
        "locale", .text("TAG"), "The language of words and numbers, such as de or pt-BR (en).", parse: { $0 },
        store: {
          $0.presentation.locale = $1
        }),
      Option("font", .asset(.font), "An installed family or a font file (Inter; DejaVu Sans in a badge).") {
        subject, name, assets in
        subject.setForAllText(\.typeface, try assets.typeface(named: name.trimmed))
      },
      .length("font-size", "In pixels. A rating's follows its item size.") { subject, size in
        subject.setForAllText(\.size, size)
      },
      .parsed("font-weight", .text("WEIGHT"), "100 to 900, or a name such as bold.", parse: OptionValue.fontWeight) {
        $0.setForAllText(\.weight, $1)
      },
      .text("alt", "TEXT", "Replace the text that screen readers announce.") {
        $0.presentation.accessibilityLabel = $1
      },
    ]
  }

  static var canvasOptions: [Option<Self>] {
    [
      Option(
        "width", .text("N"),
        "The image's exact width, such as 600 or 105mm. In a batch or kit, max is the widest image's."
      ) {
        subject, text, _ in
        let isWidest = text.trimmed.lowercased() == "max"
        subject.presentation.takesWidestWidth = isWidest
        subject.presentation.width = isWidest ? nil : try OptionValue.parsePixels(text.trimmed)
      },
      .length("height", "The image's exact height. Content that is too large is scaled down.") {
        $0.presentation.height = $1
      },
      .choice("align", Presentation.Alignment.self, "Where the content sits in that size (start).") {
        $0.presentation.alignment = $1
      },
      .flag("inline", "Write SVG to paste into text, whose size, colour and baseline it follows.") {
        $0.presentation.isInline = $1
      },
      .whole("quality", "From 1 to 100, for JPEG and for a photograph in WebP, SVG or PDF (85).") {
        $0.presentation.quality = $1
      },
      .number("dpi", "The resolution of PNG, JPEG and WebP (96), and of a PDF's photographs (300).") {
        $0.presentation.dpi = $1
      },
      .length("padding", "Pixels on all four sides (0, or what a background needs).") {
        $0.presentation.padding = $1
      },
      .choice("direction", Presentation.Direction.self, "The reading direction (the locale's).") {
        $0.presentation.direction = $1
      },
    ]
  }

  static var themeOptions: [Option<Self>] {
    [
      Option("theme", .asset(.theme), "A JSON object of these options, or an SAP Fiori .nss style sheet.") {
        subject, name, assets in
        try subject.take(assets.theme(named: name))
      }
    ]
  }

  static var controlOptions: [Option<Self>] {
    [
      .text("field-name", "NAME", "The form field that the control submits (rating, or value).") {
        $0.presentation.fieldName = $1
      },
      .flag("required", "Block the form while the control has no value.") { $0.presentation.isRequired = $1 },
      .flag("linked", "Leave the script and styles to ratingsmith.js and ratingsmith.css.") {
        $0.presentation.isLinked = $1
      },
    ]
  }

  /// Sets a property for all text. It also clears that property on individual texts, where a theme may have set it,
  /// since options take precedence over themes.
  private mutating func setForAllText<Value>(_ property: WritableKeyPath<TextStyle, Value?>, _ value: Value) {
    presentation.text[keyPath: property] = value
    changeOwnTextStyles { $0[keyPath: property] = nil }
  }
}

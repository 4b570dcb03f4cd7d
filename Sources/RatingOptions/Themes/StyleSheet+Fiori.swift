import RatingLayout

/// What Fiori's class paths and variables mean for a rating and a stepper.
extension StyleSheet {
  func style(_ rating: inout Rating, assets: any AssetSource) throws {
    let style = rating.style
    if style.isFiori {
      if style == .editable, let tint = try palette("tintColor", FioriColors.tint) { rating.onColor = tint }
      if style == .editable, let label = try palette("primaryLabel", FioriColors.primaryLabel) {
        rating.presentation.text.color = label
      }
      if !style.isEditable, let label = try palette("tertiaryLabel", FioriColors.tertiaryLabel) {
        rating.presentation.text.color = label
        if style == .standard { rating.onColor = label }
      }
    }

    let control = "fdlFUIRatingControl"
    let suffixes = style.isFiori ? ["-\(style.rawValue)", ""] : [""]
    let color = { (name: String) in try read(suffixes.map { name + $0 }, of: control, as: Color.init(nss:)) }
    rating.onColor = try color("on-color") ?? rating.onColor
    rating.offColor = try color("off-color") ?? rating.offColor
    rating.halfColor = try color("half-color") ?? rating.halfColor

    let imageSuffixes = style.isFiori ? [style.isEditable ? "-editable" : "-standard", ""] : [""]
    let image = { (name: String) in
      try read(imageSuffixes.map { name + $0 }, of: control) { try Self.image($0, in: assets) }
    }
    rating.onIcon = try image("on-image") ?? rating.onIcon
    rating.offIcon = try image("off-image") ?? rating.offIcon
    rating.halfIcon = try image("half-image") ?? rating.halfIcon

    let label = { (path: String) in try textStyle(of: control + path, suffixes: suffixes, assets: assets) }
    rating.leadingText = try label("_leading_label").falling(backOn: rating.leadingText)
    rating.trailingText = try label("_trailing_label").falling(backOn: rating.trailingText)
  }

  func style(_ stepper: inout Stepper, assets: any AssetSource) throws {
    let parts: [(Stepper.Part, path: String, variable: String, Color)] = [
      (.title, "keyText", "primaryLabel", FioriColors.primaryLabel),
      (.valueText, "valueText", "primaryLabel", FioriColors.primaryLabel),
      (.hint, "hintText", "tertiaryLabel", FioriColors.tertiaryLabel),
      (.increaseButton, "increaseButton", "tintColor", FioriColors.tint),
      (.decreaseButton, "decreaseButton", "tintColor", FioriColors.tint),
    ]
    for state in Stepper.State.allCases {
      let suffix = state == .normal ? "" : "-\(state.rawValue)"
      for (part, path, variable, standard) in parts {
        var style = try textStyle(of: "fdlFUIStepperFormCell_" + path, suffixes: [suffix], assets: assets)
        if state == .normal { style.color = try style.color ?? palette(variable, standard) }
        stepper.setAttributes(style, for: part, state: state)
      }
      let border = try read(["border-color" + suffix], of: "fdlFUIStepperFormCell_valueText", as: Color.init(nss:))
      stepper.setAttributes(TextStyle(color: border), for: .border, state: state)
    }
  }

  /// A palette colour, if the sheet redefines it for light or dark pages.
  private func palette(_ name: String, _ standard: Color) throws -> Color? {
    let light = try color(ofVariable: name + "_lightBackground") ?? color(ofVariable: name)
    let dark = try color(ofVariable: name + "_darkBackground")
    return light == nil && dark == nil ? nil : Color(light: light ?? standard, dark: dark ?? standard)
  }

  /// Reads the font and colour that the sheet gives a class. Of `suffixes`, an earlier one takes precedence over a
  /// later one.
  private func textStyle(of className: String, suffixes: [String], assets: any AssetSource) throws -> TextStyle {
    try suffixes.reduce(TextStyle()) { stronger, suffix in
      let size = try read(["font-size" + suffix], of: className) { text in
        let size = try OptionValue.number(text)
        try TextStyle(size: size).validate()
        return size
      }
      let own = TextStyle(
        typeface: try read(["font-name" + suffix], of: className) { try Self.typeface($0, in: assets) } ?? nil,
        size: size,
        weight: try read(["font-name" + suffix], of: className) { $0.foldedKey == "boldsystem" ? 700 : nil } ?? nil,
        color: try read(["font-color" + suffix], of: className, as: Color.init(nss:)))
      let named = try read(["font-style" + suffix], of: className, as: Self.namedStyle) ?? TextStyle()
      return stronger.falling(backOn: own.falling(backOn: named))
    }
  }

  /// Returns nil if the sheet names the system's font, so that the default font is used.
  private static func typeface(_ name: String, in assets: any AssetSource) throws -> Typeface? {
    ["system", "boldsystem"].contains(name.foldedKey) ? nil : try assets.typeface(named: name)
  }

  /// Sheets name images as an app's bundle does, often without the extension.
  private static func image(_ name: String, in assets: any AssetSource) throws -> Icon {
    let guesses = name.fileExtension.isEmpty ? [name + ".svg", name + ".png"] : []
    return try guesses.lazy.compactMap { try? assets.icon(named: $0, directories: []) }.first
      ?? assets.icon(named: name, directories: [])
  }

  private static func namedStyle(_ text: String) throws -> TextStyle {
    let sizes: KeyValuePairs<String, Double> = [
      "largeTitle": 34, "title1": 28, "title2": 22, "title3": 20, "headline": 17, "body": 17, "callout": 16,
      "subheadline": 15, "footnote": 13, "caption1": 12, "caption2": 11,
    ]
    guard
      let (name, size) = sizes.first(where: { name, _ in
        ["", "uifonttextstyle", "."].contains { $0 + name.foldedKey == text.foldedKey }
      })
    else { throw RatingsmithError("\(text.quoted) is not a text style", hint: "Use \(sizes.map(\.key).listed()).") }
    return TextStyle(size: size, weight: name == "headline" ? 600 : 400)
  }
}

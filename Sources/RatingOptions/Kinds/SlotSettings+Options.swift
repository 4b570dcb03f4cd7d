import RatingLayout

extension SlotSettings {
  /// The keys of one slot, in the `slots` option and in a template's `data-` attributes.
  package static let options = OptionTable<SlotSettings>([
    "Slot": [
      .text("text", "TEXT", "The slot's text.") { $0.text = $1 },
      .choice("align", Presentation.Alignment.self, "The position of its content.") { $0.alignment = $1 },
      Option("font", .asset(.font), "An installed family or a font file.") { settings, name, assets in
        settings.typeface = try assets.typeface(named: name.trimmed)
      },
      .length("font-size", "The largest font size.") { $0.fontSize = $1 },
      .parsed("font-weight", .text("WEIGHT"), "100 to 900, or a name such as bold.", parse: OptionValue.fontWeight) {
        $0.fontWeight = $1
      },
    ]
  ])

  /// Sets the property that `setting` names, and checks its value.
  package mutating func apply(_ setting: Setting, assets: any AssetSource) throws {
    guard let (option, text) = try Self.options.resolve(setting) else {
      throw RatingsmithError(
        "expected \(Self.options.descriptions.map(\.key).listed()) as a slot's key, got \(setting.key.quoted)")
    }
    do {
      try option.set(&self, text, assets)
      try validate()
    } catch var error as RatingsmithError {
      error.message = "\(option.key): \(error.message)"
      error.option = nil
      throw error
    }
  }

  /// Returns the value of the `slots` option for one key of a nested mapping such as `title: { align: center }`.
  package static func formatOption(slotName: String, key: String, value: String) -> String {
    "\(slotName).\(key):\(value)"
  }
}

extension RatingsmithError {
  /// The error for a slot in a `slots` mapping whose value is not a mapping.
  package static var missingSlotKey: RatingsmithError {
    RatingsmithError(
      "expected a mapping for each slot", hint: "Write it like title: { align: center }.", option: "slots")
  }
}

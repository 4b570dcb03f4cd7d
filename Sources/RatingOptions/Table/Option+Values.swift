import RatingLayout

/// Options for the common kinds of value, so that each kind is read in one place.
extension Option {
  package typealias Store<Value> = @Sendable (inout Target, Value) -> Void

  package static func parsed<Value>(
    _ key: String, _ syntax: OptionSyntax, _ help: String, parse: @escaping @Sendable (String) throws -> Value,
    store: @escaping Store<Value>
  ) -> Option {
    Option(key, syntax, help) { target, text, _ in store(&target, try parse(text.trimmed)) }
  }

  package static func flag(_ key: String, _ help: String, store: @escaping Store<Bool>) -> Option {
    parsed(key, .flag, help, parse: OptionValue.boolean, store: store)
  }

  package static func number(_ key: String, _ help: String, store: @escaping Store<Double>) -> Option {
    parsed(key, .number, help, parse: OptionValue.number, store: store)
  }

  /// A length in pixels, `mm`, `cm`, `in` or `pt`. `store` is given pixels.
  package static func length(_ key: String, _ help: String, store: @escaping Store<Double>) -> Option {
    parsed(key, .number, help, parse: OptionValue.parsePixels, store: store)
  }

  package static func whole(_ key: String, _ help: String, store: @escaping Store<Int>) -> Option {
    parsed(key, .number, help, parse: OptionValue.whole, store: store)
  }

  /// A whole number that is checked against `range` at once, for options that no model validates later.
  package static func whole(_ key: String, in range: ClosedRange<Int>, _ help: String, store: @escaping Store<Int>)
    -> Option
  {
    Option(key, .number, help) { target, text, _ in
      let number = try OptionValue.whole(text.trimmed)
      try Limits.check(number, in: range, option: key)
      store(&target, number)
    }
  }

  package static func color(_ key: String, _ help: String, store: @escaping Store<Color>) -> Option {
    parsed(key, .color, help, parse: { try Color($0) }, store: store)
  }

  package static func text(_ key: String, _ word: String = "TEXT", _ help: String, store: @escaping Store<String>)
    -> Option
  {
    Option(key, .text(word), help) { target, text, _ in store(&target, text) }
  }

  package static func choice<Choice: CaseIterable & RawRepresentable<String> & SendableMetatype>(
    _ key: String, _ type: Choice.Type, _ help: String, store: @escaping Store<Choice>
  ) -> Option {
    parsed(key, .choice(Choice.allCases.map(\.rawValue)), help, parse: { try OptionValue.choice($0) }, store: store)
  }

  static func image(_ key: String, _ help: String, store: @escaping Store<Icon>) -> Option {
    Option(key, .asset(.image), help) { target, name, assets in store(&target, try assets.image(named: name)) }
  }
}

extension Option where Target: ShowsRating {
  static func icon(_ key: String, _ help: String, store: @escaping Store<Icon>) -> Option {
    Option(key, .asset(.icon), help) { target, name, assets in
      store(&target, try assets.icon(named: name, directories: target.shownRating.iconDirectories))
    }
  }
}

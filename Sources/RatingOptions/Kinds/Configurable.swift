import RatingLayout

/// The model of one kind of image, in a form that options, themes and tables can set.
package protocol Configurable: Subject, SendableMetatype {
  static var kind: Kind { get }
  static var manual: KindManual { get }
  /// This kind's options. List the common ones first, since the help shows them in this order.
  static var options: OptionTable<Self> { get }
  /// What options start from. Unlike a model that is made in Swift, it refuses a value outside its bounds.
  static var blank: Self { get }

  /// Whether this kind reads a table's values as ratings or as plain numbers, and within what range.
  var valueRange: ValueRange { get }
  /// Whether it draws a table's count unasked, so that a table without one is no error.
  var showsKnownCount: Bool { get }
  mutating func show(_ value: RatedValue) throws
  /// Applies the rules of an SAP Fiori style sheet that concern this kind.
  mutating func apply(_ sheet: StyleSheet, assets: any AssetSource) throws
  /// Calls `change` on the style of each individual text, such as a rating's leading label. The shared style in
  /// `presentation` is left alone.
  mutating func changeOwnTextStyles(_ change: (inout TextStyle) -> Void)
  /// Clears any theme setting that would override the option with this key. For example, a theme's score colours would
  /// hide `on-color`.
  mutating func yieldTheme(toOption key: String)

  // The extension implements this for every kind. It is a requirement so that the compiler specialises it for each.
  mutating func apply(_ settings: [Setting], assets: any AssetSource) throws
}

package enum ValueRange {
  /// Ratings on this one's scale.
  case rating(Rating)
  /// The same, each with its count and distribution if the table has them. The value may then follow from the rows.
  case ratingWithRows(Rating)
  /// Plain numbers, up to this magnitude.
  case quantity(largest: Double)
}

extension Configurable {
  package static var optionKeys: OptionKeys { options.keys }

  package var showsKnownCount: Bool { false }

  /// Applies the style, then the theme, then the other settings in their order, so that each overrides the ones before.
  package mutating func apply(_ settings: [Setting], assets: any AssetSource) throws {
    let table = Self.options
    let resolved = try settings.map { setting in
      guard let found = try table.resolve(setting) else {
        throw RatingsmithError.unknownOption(setting, known: table.descriptions, for: "a \(Self.kind)")
      }
      return (option: found.option, text: found.text, place: setting.place)
    }
    func apply(where isDue: (String) -> Bool) throws {
      for (option, text, place) in resolved where isDue(option.key) {
        try locating(place) { try option.apply(text, to: &self, assets: assets) }
      }
    }
    // A style sheet's rules depend on the style, so that is set before it, and again after it with the rest.
    // Named icons depend on `icon-directory` in the same way.
    if resolved.contains(where: { $0.option.key == "theme" }) {
      try apply { $0 == "style" || $0 == "icon-directory" }
      try apply { $0 == "theme" }
      for (option, _, _) in resolved { yieldTheme(toOption: option.key) }
    }
    try apply { $0 == "icon-directory" }
    try apply { $0 != "theme" && $0 != "show-count" && $0 != "icon-directory" }
    // Setting `count` also shows the count. `show-count` is applied last, so that it wins wherever it was written.
    try apply { $0 == "show-count" }
  }
}

/// A kind that shows a rating, and so takes its options, its tables and its kits.
package protocol ShowsRating: Configurable {
  var shownRating: Rating { get }
  mutating func changeRating(_ change: (inout Rating) throws -> Void) rethrows
}

extension ShowsRating {
  package var valueRange: ValueRange { .rating(shownRating) }

  package mutating func show(_ value: RatedValue) {
    changeRating { ($0.score, $0.reviewCount) = (value.score, value.count) }
  }

  package mutating func apply(_ sheet: StyleSheet, assets: any AssetSource) throws {
    try changeRating { try sheet.style(&$0, assets: assets) }
  }

  package mutating func changeOwnTextStyles(_ change: (inout TextStyle) -> Void) {
    changeRating {
      change(&$0.leadingText)
      change(&$0.trailingText)
    }
  }

  package mutating func yieldTheme(toOption key: String) {
    if key == "on-color" { changeRating { $0.scoreColors = [:] } }
    if key == "logo" { changeRating { $0.scoreLogos = [:] } }
  }

  /// `style` for a kind that has layouts of its own, and also takes the styles of its rating.
  static func styleOption(
    _ help: String, among layouts: [String], store: @escaping @Sendable (inout Self, String) -> Void
  ) -> Option<Self> {
    let names = layouts + Rating.Style.allCases.map(\.rawValue)
    return Option("style", .choice(names), "\(help), or the items' style. Give it twice for both.") {
      subject, text, _ in
      let name = try OptionValue.choice(text.trimmed, among: names)
      store(&subject, name)
      subject.changeRating { $0.style = Rating.Style(rawValue: name) ?? $0.style }
    }
  }

  /// Wraps a rating's options so that they apply to the rating inside this kind.
  static func nested(_ lists: [Option<Rating>]...) -> [Option<Self>] {
    lists.joined().map { $0.within { subject, change in try subject.changeRating(change) } }
  }
}

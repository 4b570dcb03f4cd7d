import RatingLayout

/// A stored look: a JSON object of option keys with a section for any kind, or an SAP Fiori `.nss` style sheet.
///
/// ```swift
/// var rating = Rating(4.3, style: .accented)
/// try rating.apply(Theme(contentsOf: "brand.nss"))
/// ```
public struct Theme: Sendable {
  package enum Content: Sendable {
    /// The top level, and the sections that beat it.
    case settings([Setting], sections: [Kind: [Setting]])
    case sheet(StyleSheet)
  }

  package let content: Content
  /// Finds the files that the theme names, relative to it.
  package let assets: any AssetSource

  package init(content: Content, assets: any AssetSource) {
    self.content = content
    self.assets = assets
  }
}

extension Drawable {
  /// Sets the properties that `theme` names. A style sheet's rules depend on the style, so choose that first.
  public mutating func apply(_ theme: Theme) throws {
    guard var subject = self as? any Configurable else { throw notDrawable }
    try subject.take(theme)
    self = subject as? Self ?? self
  }
}

extension Configurable {
  mutating func take(_ theme: Theme) throws {
    switch theme.content {
    case .sheet(let sheet):
      try apply(sheet, assets: theme.assets)
    case .settings(let shared, let sections):
      // Keys and styles of the other kinds are passed over, so that one theme can serve them all.
      try take(shared.filter(Self.kind.takesFromTopLevel), assets: theme.assets)
      let own = sections[Self.kind] ?? []
      for setting in own where setting.has(key: "oncolor") { yieldTheme(toOption: "on-color") }
      try take(own, assets: theme.assets)
    }
  }

  private mutating func take(_ settings: [Setting], assets: any AssetSource) throws {
    // Named icons depend on `icon-directory`, wherever it was written.
    let isDirectory = { (setting: Setting) in setting.has(key: "icondirectory") }
    for setting in settings.filter(isDirectory) + settings.filter({ !isDirectory($0) }) {
      guard let (option, text) = try Self.options.resolve(setting) else { continue }
      try locating(setting.place) {
        try option.apply(text, to: &self, assets: assets)
        try validate()
      }
    }
  }
}

extension Kind {
  /// Whether a key at the top level of a theme or a project applies to this kind, given that the kind has it.
  package func takesFromTopLevel(_ setting: Setting) -> Bool {
    switch (self, setting.foldedKey) {
    // At the top level, `overlay` is the style of cards.
    case (.review, "style") where setting.value.foldedKey == Review.Style.overlay.rawValue: false
    case (_, "style"): hasStyle(setting.value) || !Kind.allCases.contains { $0.hasStyle(setting.value) }
    // At a theme's top level, `title` is only for cards and steppers, `aspect` and `distribution` only for summaries,
    // `value` only for kinds that show one rating, and `logo` only for badges, cards and reviews.
    case (.rating, "logo"), (.summary, "logo"), (.summary, "title"), (.card, "aspect"), (.card, "distribution"),
      (.comparison, "value"),
      (.comparison, "count"):
      false
    default: true
    }
  }

  private func hasStyle(_ name: String) -> Bool {
    options.descriptions.contains { $0.key == "style" && $0.choices.contains { $0.foldedKey == name.foldedKey } }
  }
}

/// A rating in a badge: one for a website, or one that sits well in a row of shields.io badges.
///
/// ```swift
/// var badge = Badge(4.3, style: .flatSquare)
/// badge.label = "App Store"
/// badge.rating.reviewCount = 1_234
/// ```
public struct Badge: Hashable, Sendable, Drawable {
  /// The five looks of shields.io, and six for websites.
  public enum Style: String, CaseIterable, Sendable {
    /// Rounded, with a faint gradient.
    case flat
    /// Square and plain.
    case flatSquare = "flat-square"
    /// Glossy.
    case plastic
    /// Tall, in spaced capitals.
    case forTheBadge = "for-the-badge"
    /// A light button with the value in a bubble.
    case social
    /// One line in a rounded outline. `width` stretches it into a banner.
    case pill
    /// The value on a coloured square, beside the grade and the count.
    case score
    /// A card with the logo beside the label, the value and the count.
    case panel
    /// A card with the grade, the items, the value and the count centred.
    case stack
    /// A scalloped disc, with the label and the count around the value.
    case seal
    /// The value between two laurel branches.
    case laurel

    /// Whether it is a website badge, and not one of the looks of shields.io.
    package var isForWebsites: Bool { BadgePreset.of(self) == nil }
  }

  /// The look.
  public var style: Style
  /// The first segment's colour.
  public var labelColor: Color?
  /// The second segment's colour, or nil to follow the score. Text and stars turn dark or light to suit it. In a website
  /// badge it colours the score's square, the seal's ring and the laurel's branches.
  public var color: Color?
  /// The outline of a website badge. Setting it gives `score` and `laurel` one.
  public var borderColor: Color?
  /// An image that is sized by its ink, which is 14 pixels high in the looks of shields.io.
  public var logo: Icon?
  /// Paints the whole logo in one colour.
  public var logoColor: Color?
  /// The value, count, fill, shape and icons. Its own style and wrapping are not used.
  public var rating: Rating

  /// Creates a badge for a rating.
  public init(_ rating: Rating, style: Style = .flat) {
    self.rating = rating
    self.style = style
  }

  /// Creates a badge for a value out of five, or for no rating if `value` is nil.
  public init(_ value: Double?, style: Style = .flat) {
    self.init(Rating(value), style: style)
  }

  /// The first segment's text, or a website badge's label. Nil gives the style's default in the locale's language, and
  /// an empty string drops it.
  public var label: String? {
    get { rating.label }
    set { rating.label = newValue }
  }

  /// The settings that every kind of image has, such as `locale`.
  public var presentation: Presentation {
    get { rating.presentation }
    set { rating.presentation = newValue }
  }
}

extension Badge: Subject {
  package func validate() throws { try rating.validate() }

  package func layout(using layouter: Layouter, withControl: Bool) throws -> Layout {
    guard let preset = BadgePreset.of(style) else { return try WebsiteBadge(self, layouter: layouter).makeLayout() }
    let arrangement = try BadgeArrangement(self, preset: preset, layouter: layouter)
    return Layout(scene: arrangement.scene, texts: arrangement.texts)
  }

  package var mayBeSlow: Bool { rating.mayBeSlow || logo.isHeavy }
  package var templateTexts: [String?] { rating.templateTexts }
}

/// The settings that ratings, badges and steppers share.
public struct Presentation: Hashable, Sendable {
  /// The order in which things are laid out. Text and icons are never mirrored.
  public enum Direction: String, CaseIterable, Sendable {
    /// From left to right.
    case ltr
    /// From right to left.
    case rtl
  }

  /// Where content sits on a larger canvas. Start and end follow the reading direction.
  public enum Alignment: String, CaseIterable, Sendable {
    /// At the start, halfway down.
    case start
    /// In the middle.
    case center
    /// At the end, halfway down.
    case end
    /// The same as ``topStart``.
    case top
    /// The same as ``bottomStart``.
    case bottom
    /// In the top corner at the start.
    case topStart = "top-start"
    /// In the middle of the top.
    case topCenter = "top-center"
    /// In the top corner at the end.
    case topEnd = "top-end"
    /// In the bottom corner at the start.
    case bottomStart = "bottom-start"
    /// In the middle of the bottom.
    case bottomCenter = "bottom-center"
    /// In the bottom corner at the end.
    case bottomEnd = "bottom-end"
  }

  /// The kind of page to choose colours for.
  public var appearance = Appearance.any
  /// One colour for items, bars, chips, a badge's second segment and a stepper's buttons. Any more exact colour beats it.
  public var brandColor: Color?
  /// The colour behind everything, or nil for none.
  public var background: Color?
  /// The radius of the background's corners, in pixels.
  public var backgroundRadius = 0.0
  /// The image's exact width, or nil for that of its content. Wider content is scaled down.
  public var width: Double?
  /// The image's exact height, or nil for that of its content. Taller content is scaled down.
  public var height: Double?
  /// Whether a batch or a kit sets ``width`` to that of its widest image.
  package var takesWidestWidth = false
  /// Where the content sits if ``width`` or ``height`` leaves room. Nil is `start`, except on a card.
  public var alignment: Alignment?
  /// Whether the SVG is made for pasting into text, whose size, colour and baseline it then follows.
  public var isInline = false
  /// Space on all four sides, in pixels. By default there is none, or enough to keep text and corners off a background's edge.
  public var padding: Double {
    get {
      givenPadding ?? (background != nil && backgroundRadius > 0 ? (0.6 * min(backgroundRadius, 24)).rounded(.up) : 0)
    }
    set { givenPadding = newValue }
  }
  private(set) var givenPadding: Double?
  /// What it will be placed on, if it is part of a larger image.
  var backdrop: Color?
  /// A language tag such as `de` or `pt-BR`. The environment's locale is never used.
  public var locale = "en"
  /// The reading direction, or nil for that of the locale.
  public var direction: Direction?
  /// The font and colour of all text.
  public var text = TextStyle()
  /// Replaces the text that screen readers announce.
  public var accessibilityLabel: String?
  /// The name under which the HTML control submits its value.
  public var fieldName: String?
  /// Whether the HTML control blocks its form while it has no value. A rating then cannot be cleared.
  public var isRequired = false
  /// Whether the HTML control leaves its script and styles to `ratingsmith.js` and `ratingsmith.css`.
  public var isLinked = false
  /// From 1 to 100: how faithfully JPEG is compressed, and a photograph in WebP, SVG or PDF.
  public var quality = Presentation.defaultQuality
  /// The resolution of a PNG, JPEG or WebP file, and of the photographs in an SVG or a PDF. A length of 96 is one inch.
  /// Nil is 300 in a PDF, and otherwise 96.
  public var dpi: Double?

  package static let defaultQuality = 85

  package init() {}

  /// The appearance that is drawn. Unless light or dark was asked for, a background that hides the page decides it.
  var drawnAppearance: Appearance {
    guard let background, appearance == .any || appearance == .auto && background.light == background.dark else {
      return appearance
    }
    let isDark = background.light.over(Color.white.light).isDark
    return isDark != background.light.over(Color.black.light).isDark ? appearance : isDark ? .dark : .light
  }

  /// What its marks are seen against, in a light and in a dark appearance.
  var ground: Color {
    let page = backdrop ?? Color.defaultPage
    guard let background else { return page }
    let dark = appearance == .any ? background.light : background.dark
    return Color(light: Color(background.light.over(page.light)), dark: Color(dark.over(page.dark)))
  }

  /// The grounds on which the light variant of a colour may be seen. An unknown page may be light or dark.
  var lightGrounds: [RGBA] {
    drawnAppearance == .any && backdrop == nil ? [ground.light, ground.dark] : [ground.light]
  }

  /// The brand's colour, made just lighter or darker where it would vanish. Stars in a bright yellow show well enough on
  /// white, so on a light ground they are allowed less contrast.
  func brandMark(leastOnLight: Double = 1.4) -> Color? {
    brandColor?.readable(on: ground) { $0.isDark ? 3 : leastOnLight }
  }

  /// The same presentation, with room around text of this size if there is a background and no padding was given.
  func padded(forTextOf size: Double) -> Presentation {
    guard givenPadding == nil, background?.isClear == false else { return self }
    var padded = self
    padded.padding = max(padding, (0.6 * size).rounded())
    return padded
  }

  /// The colour of text that has none of its own.
  ///
  /// - Parameters:
  ///   - adaptive: The colour for light and for dark pages.
  ///   - forAnyPage: The colour for a page that could be either.
  func defaultTextColor(_ adaptive: Color, forAnyPage: Color) -> Color {
    var color = drawnAppearance == .any ? forAnyPage : adaptive
    if background?.isOpaque == true { color = color.readable(on: ground) { _ in 4.5 } }
    return isInline && background == nil ? color.withRole(.text) : color
  }

  func validate() throws {
    try Limits.check(width, in: 1...Double(Limits.imageSide), option: "width")
    try Limits.check(height, in: 1...Double(Limits.imageSide), option: "height")
    try Limits.check(backgroundRadius, in: 0...Double(Limits.imageSide), option: "background-radius")
    try Limits.check(padding, in: 0...Double(Limits.imageSide), option: "padding")
    try Limits.check(quality, in: 1...100, option: "quality")
    try Limits.check(dpi, in: 10...2_400, option: "dpi")
    try Placeholder.validate(accessibilityLabel, option: "alt")
    try Limits.check(fieldName, option: "field-name")
    try Limits.check(locale, option: "locale")
    try text.validate()
  }
}

extension Color {
  /// The background of a page or a card for which none is given.
  static var defaultPage: Color { Color(light: 0xFFFFFF, dark: 0x111827) }
}

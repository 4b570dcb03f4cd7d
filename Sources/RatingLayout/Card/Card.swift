/// A picture with a rating on it, for a shared link or a product feed.
///
/// ```swift
/// var card = Card(4.3)
/// card.title = "The Salt Road"
/// card.rating.reviewCount = 1_234
/// ```
public struct Card: Hashable, Sendable, Drawable {
  /// The two layouts.
  public enum Style: String, CaseIterable, Sendable {
    /// The image on one side and the words on the other, at 1200×630.
    case split
    /// The rating on a plate over the image, at the image's size.
    case overlay
  }

  /// How an image meets a frame of other proportions.
  public enum ImageFit: String, CaseIterable, Sendable {
    /// It fills the frame, and its edges are cropped.
    case cover
    /// All of it shows.
    case contain
  }

  /// The layout.
  public var style: Style
  /// The value, the count and the look of the items.
  public var rating: Rating
  /// The size. Nil is `link` for a split card, and the image's own for an overlay.
  public var frame: Frame?
  /// The heading. It wraps, and ends in an ellipsis after three lines.
  public var title: String?
  /// Smaller text under the title, of up to two lines.
  public var subtitle: String?
  /// A JPEG, PNG, WebP or SVG picture.
  public var image: Icon?
  /// How the image meets its frame.
  public var imageFit = ImageFit.cover
  /// What a crop keeps.
  public var imageAlignment = ImageAlignment.center
  /// A small image above the title.
  public var logo: Icon?
  /// Paints the whole logo in one colour.
  public var logoColor: Color?
  /// A design that replaces the built-in layout.
  public var template: CardTemplate?
  /// The text and the style of the template's slots, by name.
  public var slots: [String: SlotSettings] = [:]
  /// The text, usually a URL, of the QR code in the template's `qr` slot.
  public var qrText: String?

  /// With any of these, the card holds a comparison in place of its rating.
  public var entries: [Comparison.Entry] {
    get { comparison.entries }
    set { comparison.entries = newValue }
  }
  /// With any of these, it holds a summary.
  public var aspects: [Summary.Aspect] {
    get { summary.aspects }
    set { summary.aspects = newValue }
  }
  /// What it holds if this has entries. The card's `rating` gives the look.
  public var comparison = Comparison([])
  /// What it holds if this has aspects or a distribution. The card's `rating` gives the value and the look.
  public var summary = Summary(Rating(nil))

  /// Creates a card for a rating.
  public init(_ rating: Rating, style: Style = .split) {
    self.rating = rating
    self.style = style
  }

  /// Creates a card for a value out of five, or for no rating if `value` is nil.
  public init(_ value: Double?, style: Style = .split) {
    self.init(Rating(value), style: style)
  }

  /// The settings that every kind of image has, such as `locale`.
  public var presentation: Presentation {
    get { rating.presentation }
    set { rating.presentation = newValue }
  }
}

extension Card: Framed {
  package func validate() throws {
    try validateSharedParts()
    guard entries.isEmpty || aspects.isEmpty && summary.levelCounts == nil else {
      throw RatingsmithError("a card holds either entries or a summary", hint: "Leave one out.", option: "entry")
    }
  }

  package func layout(using layouter: Layouter, withControl: Bool) throws -> Layout {
    try validate()
    try checkSlotsExist()
    var card = self
    let layOutContent = { try content.layout(as: nestedRating(itemSide: 24), isOnPlate: false, layouter: layouter) }
    if hasComputedParts {
      card = try resolvingComputedParts(from: layOutContent())
      // Without a rating of the card's own, the list chooses the logos of its entries.
      if !entries.isEmpty, !rating.scoreLogos.isEmpty {
        for entry in entries {
          card.comparison.entryScoreLogos[entry.name] = comparison.entryScoreLogos[entry.name] ?? rating.scoreLogos
        }
      }
    }
    if let template { return try card.layout(in: template, content: layOutContent(), layouter: layouter) }
    return switch style {
    case .split: try SplitCard(card, layouter: layouter).layout()
    case .overlay: try OverlayCard(card: card, layouter: layouter).layout()
    }
  }

  package var templateTexts: [String?] { sharedTemplateTexts }
}

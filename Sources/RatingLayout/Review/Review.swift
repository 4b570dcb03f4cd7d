/// One customer's words under their stars, for a social network or a page.
///
/// ```swift
/// var review = Review(5, text: "Simply the best coffee I have made at home.")
/// review.author = "Tom O."
/// review.date = Day(year: 2026, month: 1, day: 23)
/// ```
public struct Review: Hashable, Sendable, Drawable {
  /// How much of the writer's name is shown.
  public enum AuthorStyle: String, CaseIterable, Sendable {
    /// The first name and an initial, as in "Sarah M.".
    case short
    /// The name as it is given.
    case full
  }

  /// The built-in layouts.
  public enum Style: String, CaseIterable, Sendable {
    /// The image beside or above the words.
    case split
    /// The words over the image, on a gradient that keeps them legible.
    case overlay
  }

  /// The layout.
  public var style = Style.split
  /// The value and the look of the items.
  public var rating: Rating
  /// The words, of up to 20,000 characters. They fill the room, and are shortened if they cannot be read in it.
  public var text: String?
  /// The review's heading.
  public var title: String?
  /// Who wrote it.
  public var author: String?
  /// How much of `author` is shown.
  public var authorStyle = AuthorStyle.full
  /// The day on which it was written, which is drawn as the locale writes it.
  public var date: Day?
  /// Shown as it stands if there is no `date`.
  public var dateText: String?
  /// Whether a mark says that the writer is known to be a customer.
  public var isVerified = false
  /// The product's name.
  public var subtitle: String?
  /// The size. Nil is `square`.
  public var frame: Frame?
  /// A JPEG, PNG, WebP or SVG picture.
  public var image: Icon?
  /// How the image meets its frame.
  public var imageFit = Card.ImageFit.cover
  /// What a crop keeps.
  public var imageAlignment = ImageAlignment.center
  /// A small image across from the writer.
  public var logo: Icon?
  /// Paints the whole logo in one colour.
  public var logoColor: Color?
  /// A design that replaces the built-in layout.
  public var template: CardTemplate?
  /// The text and the style of the template's slots, by name.
  public var slots: [String: SlotSettings] = [:]
  /// The text, usually a URL, of the QR code in the template's `qr` slot.
  public var qrText: String?

  /// Creates a review from a rating and its words.
  public init(_ rating: Rating, text: String? = nil) {
    self.rating = rating
    self.text = text
  }

  /// Creates a review for a value out of five, or with no items if `value` is nil.
  public init(_ value: Double?, text: String? = nil) {
    self.init(Rating(value), text: text)
  }

  /// The settings that every kind of image has, such as `locale`.
  public var presentation: Presentation {
    get { rating.presentation }
    set { rating.presentation = newValue }
  }
}

extension Review: Framed {
  package func validate() throws {
    try validateSharedParts()
    try Placeholder.validate(text, upTo: Limits.reviewCharacters, option: "text")
    try Placeholder.validate(author, option: "author")
    try Placeholder.validate(dateText, option: "date")
  }

  package func layout(using layouter: Layouter, withControl: Bool) throws -> Layout {
    try validate()
    try checkSlotsExist()
    var review = self
    let layOutContent = { try nestedRating(itemSide: 24).layout(using: layouter, withControl: false) }
    if hasComputedParts {
      let content = try layOutContent()
      review = try resolvingComputedParts(from: content)
      review.text = try content.fill(text)
      review.author = try content.fill(author)
      review.dateText = try content.fill(dateText)
    }
    if let template { return try review.layout(in: template, content: layOutContent(), layouter: layouter) }
    let (layout, spareHeight) = try ReviewArrangement(review, layouter: layouter).layout()
    guard style == .split, frame == .story, image != nil, spareHeight > 0 else { return layout }
    // Apps cover the bottom of a story, so that stays blank. The image takes the height that a short text leaves.
    return try ReviewArrangement(review, extraImageHeight: spareHeight, layouter: layouter).layout().layout
  }

  package var templateTexts: [String?] { sharedTemplateTexts + [text, author, dateText] }
}

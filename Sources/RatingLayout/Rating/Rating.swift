import StarGeometry

@_exported import struct StarGeometry.Point
@_exported import struct StarGeometry.Size

/// A row of stars, or of other items, filled to show a value.
///
/// ```swift
/// var rating = Rating(4.3, style: .accented)
/// rating.reviewCount = 1_234
/// rating.setTint(.red, for: 0..<2)
/// ```
///
/// An optional property that is nil takes its value from the ``style``. Lengths are in CSS pixels. Nothing is
/// checked until the rating is drawn, which throws ``RatingsmithError`` for whatever is out of range.
public struct Rating: Hashable, Sendable, Drawable {
  /// The look that every nil property follows.
  public var style: Style
  /// Whether the `standard` and `accented` styles take their larger size.
  public var isLarge = false
  /// The settings that every kind of image has, such as `locale` and `appearance`.
  public var presentation = Presentation()

  // MARK: Value

  package var score: Score?
  package var minimum = 0
  package var maximum = 5
  /// The lowest value that can be given, where that is above `minimum`. Items still count from `minimum`.
  package var lowestValue: Double?
  /// Whether a value outside the bounds is clamped. A rating made from options starts with this off, so that such a
  /// value is an error.
  package var clampsValue = true
  /// The number of items to draw the scale on, or nil for one per unit.
  public var itemCount: Int?
  /// Where the partly filled item is cut. Setting it drops the style's step.
  public var fill: Fill?
  /// Rounds what is drawn to a multiple of this many items, ties up. Labels keep the value itself.
  public var step: Double?

  // MARK: Items

  /// The outline of each item.
  public var shape: Shape?
  /// The number of a star's points, from 3 to 32.
  public var points = 5
  /// The rounding of a star's corners.
  public var cornerRadius: Length?
  /// The depth of a star's valleys, as a share of its outer radius. With it, a `star` is exactly `StarGeometry.Star`.
  public var innerRadius: Double?
  /// The plate that each item is cut out of.
  public var cutout: Cutout?
  /// How items beyond the value are drawn.
  public var offStyle: OffStyle?
  /// The width of ``OffStyle/outline``, which lies inside the shape.
  public var outlineWidth: Length?
  /// An image for items up to the value, in place of the shape.
  public var onIcon: Icon?
  /// An image for the item in which a half falls. Without it, the on and off icons are cut.
  public var halfIcon: Icon?
  /// An image for items beyond the value. Without it, the on icon serves.
  public var offIcon: Icon?
  /// Whether icons keep their own colours.
  public var iconColoring = Icon.Coloring.auto
  /// An image before the labels and the items.
  public var logo: Icon?
  /// Paints the whole logo in one colour.
  public var logoColor: Color?
  /// Logos by value: the one with the highest key that the displayed value reaches replaces any other logo.
  public var scoreLogos: [Double: Icon] = [:]
  /// The directories in which options look up named icons, in order.
  package var iconDirectories: [String] = []

  // MARK: Layout

  /// The size of each item's cell.
  public var itemSize: Size?
  /// The space between items and between rows.
  public var interItemSpacing: Double?
  /// The space beside each label. By default it is half the font size, or in Fiori's styles the items' spacing.
  public var labelGap: Double?
  /// Whether items run on into further rows.
  public var wrapsRatingItems: Bool {
    get { explicitWrap ?? (explicitItemsPerRow != nil) }
    set { explicitWrap = newValue }
  }
  /// The length of a wrapped row, 3 by default. Setting it turns wrapping on.
  public var maxItemsPerWrapRow: Int {
    get { explicitItemsPerRow ?? 3 }
    set { explicitItemsPerRow = newValue }
  }
  /// If one line would be wider than this, the labels move above and below the items.
  public var maxWidth: Double?
  private var explicitWrap: Bool?
  private var explicitItemsPerRow: Int?

  // MARK: Colours

  /// The colour of items up to the value.
  public var onColor: Color?
  /// The colour of the filled side of the partly filled item, or nil for the on colour.
  public var halfColor: Color?
  /// The colour of items beyond the value.
  public var offColor: Color?
  /// The colour of a cutout's plate, or of the shape on a tile.
  public var plateColor: Color?
  /// On colours by value: the one with the highest key that the value reaches applies.
  public var scoreColors: [Double: Color] = [:]
  package var tints: [Tint] = []

  // MARK: Labels

  /// Free text, first in the line. Like every text, it may hold computed placeholders such as `{=value}`.
  public var label: String?
  /// Words by value, for `{=grade}` and website badges: the one with the highest key that the displayed value reaches
  /// applies. Nil is "Excellent" from 4.5 of 5, "Very good" from 4 and "Good" from 3.5, in the locale's language.
  public var grades: [Double: String]?
  /// Whether the value stands before the items. Setting ``leadingLabelFormat`` turns it on.
  public var showsLeadingLabel: Bool {
    get { explicitLeadingLabel ?? (leadingLabelFormat != nil || style == .compact) }
    set { explicitLeadingLabel = newValue }
  }
  /// Whether "3 of 5" stands after the items, unless a count does. Setting ``trailingLabelFormat`` turns it on.
  public var showsScore: Bool {
    get { explicitScore ?? (trailingLabelFormat != nil) }
    set { explicitScore = newValue }
  }
  /// The number of reviews, shown after the items.
  public var reviewCount: Int?
  /// Whether ``reviewCount`` is shown when there is one.
  public var showsReviewCount: Bool {
    get { explicitShowsCount ?? (showsCountByDefault || style == .compact) }
    set { explicitShowsCount = newValue }
  }
  /// A higher count is shown as this one with a plus sign: "100+ reviews".
  public var reviewCountCeiling: Int?
  /// Whether the count is written in full. It is compact by default only in a badge.
  public var countStyle: CountStyle?
  /// A format for the count, with one `%d`, such as `(%d)` or `%d ratings`.
  public var reviewCountFormat: String?
  /// A format for the leading label, given the value and then the maximum. It may hold `%d`, `%.1f` and `%%`.
  public var leadingLabelFormat: String?
  /// A format for the score, such as `%.1f of %d`.
  public var trailingLabelFormat: String?
  /// The font and colour of the labels before the items, where they differ from `text`.
  public var leadingText = TextStyle()
  /// The font and colour of the label after the items, where they differ from `text`.
  public var trailingText = TextStyle()
  private(set) var explicitLeadingLabel: Bool?
  private var explicitScore: Bool?
  package private(set) var explicitShowsCount: Bool?
  /// False in a rating that is made from options, where a table's count is drawn only on request.
  package var showsCountByDefault = true
  /// Whether the value takes the room of the scale's widest, so that a list of ratings lines up.
  var linesUpWithOthers = true

  /// Creates a rating that shows an average, or that is unrated if `averageRating` is nil.
  public init(_ averageRating: Double?, style: Style = .classic) {
    self.style = style
    score = averageRating.map { Score(value: $0) }
  }

  /// Creates a whole rating, such as one person gives.
  public init(_ rating: Int = 0, style: Style = .classic) {
    self.style = style
    self.rating = rating
  }
}

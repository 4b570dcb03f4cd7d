/// Several ratings side by side, each on its own scale, with no overall value.
///
/// ```swift
/// let scores = Comparison([.init("Phone store", 4.7, reviewCount: 12_840), .init("Readers", 8.8, outOf: 10)])
/// ```
public struct Comparison: Hashable, Sendable, Drawable {
  /// One of the ratings.
  public struct Entry: Hashable, Sendable {
    /// Who gave it, or what it is of.
    public var name: String
    /// The number of reviews behind it.
    public var reviewCount: Int?
    package var score: Score?

    /// Creates an entry on its own scale or else the comparison's, or an unrated one if `value` is nil.
    public init(_ name: String, _ value: Double?, outOf scale: Double? = nil, reviewCount: Int? = nil) {
      self.init(name, score: value.map { Score(value: $0, scale: scale) }, reviewCount: reviewCount)
    }

    /// Creates an entry that is shown as a percentage.
    public init(_ name: String, percent: Double, reviewCount: Int? = nil) {
      self.init(name, score: Score(value: percent, scale: 100, isPercentage: true), reviewCount: reviewCount)
    }

    package init(_ name: String, score: Score?, reviewCount: Int? = nil) {
      (self.name, self.score, self.reviewCount) = (name, score, reviewCount)
    }
  }

  /// The two layouts.
  public enum Style: String, CaseIterable, Sendable {
    /// A line for each entry.
    case list
    /// A column for each entry, with its value large.
    case row
  }

  /// Up to 100.
  public var entries: [Entry]
  /// The layout.
  public var style: Style {
    didSet { isStyleExplicit = true }
  }
  /// A heading.
  public var title: String?
  /// Small images, by the names of their entries.
  public var entryLogos: [String: Icon] = [:]
  /// Logos by value, by the names of their entries. The one with the highest key that the entry's displayed value
  /// reaches replaces its other logo.
  public var entryScoreLogos: [String: [Double: Icon]] = [:]
  /// The scale and the look of the items. Its own value is not shown.
  public var rating = Rating(nil)
  /// Whether it lies over a photograph, where it shows only logos and values.
  var isStrip = false
  /// Over a photograph, entries are a column only if `list` was asked for.
  private(set) var isStyleExplicit = false

  /// Creates a comparison of these entries.
  public init(_ entries: [Entry], style: Style = .list) {
    self.entries = entries
    self.style = style
  }

  /// The settings that every kind of image has, such as `locale`.
  public var presentation: Presentation {
    get { rating.presentation }
    set { rating.presentation = newValue }
  }
}

extension Comparison: Subject {
  package func validate() throws {
    try rating.validate()
    try Placeholder.validate(title, option: "title")
    guard entries.count <= Limits.levels else {
      throw RatingsmithError("\(entries.count.grouped) entries are past the limit of \(Limits.levels)", option: "entry")
    }
    for entry in entries { try Placeholder.validate(entry.name, option: "entry") }
    for threshold in entryScoreLogos.values.flatMap(\.keys) {
      try Limits.check(threshold, in: -1e9...1e9, option: "entry-score-logos")
    }
  }

  package func layout(using layouter: Layouter, withControl: Bool) throws -> Layout {
    try validate()
    guard !entries.isEmpty else {
      throw RatingsmithError(
        "expected at least 1 entry, got none", hint: "Add one, as with \(option: "entry", "Critics:90%").")
    }
    return try ComparisonArrangement(self, layouter: layouter).layout()
  }

  package var templateTexts: [String?] { [] }

  package var mayBeSlow: Bool {
    rating.mayBeSlow || title.mayNeedOtherFonts || entries.count > 10 || entryLogos.values.contains { !$0.isLight }
      || entryScoreLogos.values.contains { $0.values.contains { !$0.isLight } }
      || entries.contains { Optional($0.name).mayNeedOtherFonts }
  }
}

/// A large average, beside a bar for each level of the scale or a row for each aspect.
///
/// ```swift
/// let reviews = Summary(distribution: [5: 113, 4: 51, 3: 16, 2: 3, 1: 10])
/// let scores = Summary(aspects: [.init("Story", 4), .init("Acting", 3.5)])
/// ```
public struct Summary: Hashable, Sendable, Drawable {
  /// One thing that was rated by itself, such as a film's story.
  public struct Aspect: Hashable, Sendable {
    /// The text before its items.
    public var name: String
    package var score: Score?

    /// Creates an aspect with a value on the summary's scale, or an unrated one if `value` is nil.
    public init(_ name: String, _ value: Double?) {
      self.init(name, score: value.map { Score(value: $0) })
    }

    package init(_ name: String, score: Score?) {
      self.name = name
      self.score = score
    }
  }

  /// What stands after each bar.
  public enum BarLabels: String, CaseIterable, Sendable {
    /// Whole percentages.
    case percent
    /// The number of reviews.
    case count
    /// Nothing.
    case hidden = "none"
  }

  /// How each aspect's value is shown.
  public enum AspectStyle: String, CaseIterable, Sendable {
    /// As stars, or whatever the rating's items are.
    case items
    /// As a bar.
    case bars
  }

  /// How the average is shown.
  public enum AverageStyle: String, CaseIterable, Sendable {
    /// Large, over its items.
    case plain
    /// On a coloured chip, above the rows.
    case chip
  }

  /// The scale and the look of the items. Its value and count, where it has them, replace those that follow from the
  /// rows. Its label stands under the items, and its logo at the top.
  public var rating: Rating
  /// The number of reviews that gave each whole value. A value that is left out has none.
  public var distribution: [Int: Int]? {
    get {
      levelCounts?.reduce(into: [:]) { $0[Int($1.key.rounded().clamped(to: -1e18...1e18)), default: 0] += $1.value }
    }
    set { levelCounts = newValue?.reduce(into: [:]) { $0[Double($1.key)] = $1.value } }
  }
  /// The same, where values may be halves, such as 4.5.
  public var levelCounts: [Double: Int]?
  /// A heading.
  public var title: String?
  /// Nil is `bars` on a scale of over 5, and otherwise `items`.
  public var aspectStyle: AspectStyle?
  /// Nil is `chip` over aspects with bars, and otherwise `plain`.
  public var averageStyle: AverageStyle?
  /// The rows to show instead of a distribution.
  public var aspects: [Aspect] = []
  /// What stands after each bar.
  public var barLabels = BarLabels.percent
  /// What a table counted. It is shown if there is neither a `distribution` nor an aspect.
  package var tableDistribution: Distribution?
  /// Whether the average is one line above the rows, which suits a narrow panel of a card.
  var hasInlineHead = false

  /// Creates a summary of reviews, from the number that gave each whole value.
  public init(distribution: [Int: Int]) {
    self.init(Rating(nil))
    self.distribution = distribution
  }

  /// Creates a summary with a row for each aspect, and their mean as its value.
  public init(aspects: [Aspect]) {
    self.init(Rating(nil))
    self.aspects = aspects
  }

  /// Creates a summary of a rating, with no rows yet.
  public init(_ rating: Rating) {
    self.rating = rating
  }

  /// The settings that every kind of image has, such as `locale`.
  public var presentation: Presentation {
    get { rating.presentation }
    set { rating.presentation = newValue }
  }
}

extension Summary: Subject {
  package func validate() throws {
    try rating.validate()
    guard levelCounts == nil || aspects.isEmpty else {
      throw RatingsmithError(
        "a summary shows either aspects or a distribution", hint: "Leave one out.", option: "aspect")
    }
    guard aspects.count <= Limits.levels else {
      throw RatingsmithError("\(aspects.count) aspects are past the limit of \(Limits.levels)", option: "aspect")
    }
    for aspect in aspects { try Placeholder.validate(aspect.name, option: "aspect") }
    try Placeholder.validate(title, option: "title")
    for (level, count) in levelCounts ?? [:] {
      guard 2 * level == (2 * level).rounded() else {
        throw RatingsmithError("the level \(level.plain) is neither whole nor a half", option: "distribution")
      }
      try Limits.check(count, in: 0...Limits.reviewCount, option: "distribution")
    }
  }

  package func layout(using layouter: Layouter, withControl: Bool) throws -> Layout {
    try validate()
    return try SummaryArrangement(self, layouter: layouter).layout()
  }

  package var templateTexts: [String?] { rating.templateTexts + [title] }

  package var mayBeSlow: Bool {
    rating.mayBeSlow || title.mayNeedOtherFonts || aspects.count > 10
      || aspects.contains { Optional($0.name).mayNeedOtherFonts }
  }
}

/// The words and numbers that go with a rating.
struct RatingTexts {
  let placed: PlacedValue
  let language: Language
  private(set) var wording: ValueWording
  /// The rating's free text, with its placeholders filled. Nil if it is blank or needs a missing one.
  private(set) var label: String?
  /// Nil for the default grades.
  let grades: [Double: String]?
  /// How the `{=count}` and `{=reviews}` placeholders write the count.
  let countStyle: Rating.CountStyle
  /// The value that labels show. Nil when unrated.
  private let value: FixedPoint?
  let shownCount: Int?
  private var scoreFormat: LabelFormat?
  private var countFormat: LabelFormat?
  /// The value and score labels whose formats have computed placeholders, which the accessible text repeats.
  private var computedLabels: [String] = []
  let countCeiling: Int?
  /// Whether or not it is shown.
  let reviewCount: Int?
  /// Whether the image draws one star for each unit of the scale, so that the accessible text may say "stars".
  let hasStarUnit: Bool

  /// On a scale with a larger maximum, a whole value has no decimal place: "83/100", but "8.0/10".
  private static let largestDecimalScale = FixedPoint(10)

  /// - Parameters:
  ///   - rating: Gives the count and the label formats.
  ///   - placed: The value and its scale.
  ///   - drawsStars: Whether the image shows the value on star-shaped items.
  ///   - language: Gives the words and the number formats.
  ///   - chosenPosition: The drawn position, for the styles that show a choice and not an average.
  init(
    rating: borrowing Rating, placed: PlacedValue, drawsStars: Bool, language: Language,
    chosenPosition: FixedPoint? = nil
  ) throws {
    self.placed = placed
    hasStarUnit = drawsStars && placed.top == FixedPoint(placed.itemCount)
    self.language = language
    let showsChoice = placed.value != nil && rating.score?.scale == nil
    value = (showsChoice ? chosenPosition.map(placed.value(at:)) : nil) ?? placed.value
    // "No rating" already says that there are no reviews.
    let isCountNeedless = placed.value == nil && rating.reviewCount == 0
    shownCount = rating.showsReviewCount && !isCountNeedless ? rating.reviewCount : nil
    scoreFormat = try rating.trailingLabelFormat.map(LabelFormat.init)
    countFormat = try rating.reviewCountFormat.map(LabelFormat.init)
    (countCeiling, reviewCount) = (rating.reviewCountCeiling, rating.reviewCount)

    // Every text, the spoken one too, rounds the value as the format that is shown does.
    let valueFormat = try rating.leadingLabelFormat.map(LabelFormat.init)
    let shownFormat = rating.showsLeadingLabel ? valueFormat : rating.showsScore ? scoreFormat : nil
    wording = ValueWording(
      top: placed.top, format: valueFormat, isPercentage: rating.score?.isPercentage == true,
      isShort: rating.score?.isWhole == true || chosenPosition != nil || placed.top > Self.largestDecimalScale,
      places: shownFormat?.places.first ?? (chosenPosition != nil ? 2 : rating.score?.isWhole == true ? 0 : 1))
    grades = rating.grades
    countStyle = rating.countStyle ?? .exact
    if let text = rating.label { label = try fill(text).visibleText }
    try fillFormats(of: rating)
  }

  private mutating func fillFormats(of rating: borrowing Rating) throws {
    if Placeholder.occurs(in: rating.reviewCountFormat) {
      countFormat = try countFormat?.fillingPlaceholders(resolve: resolve)
    }
    if Placeholder.occurs(in: rating.leadingLabelFormat) {
      wording.format = try wording.format?.fillingPlaceholders(resolve: resolve)
      if rating.showsLeadingLabel, let text = try valueLabel().visibleText { computedLabels.append(text) }
    }
    if Placeholder.occurs(in: rating.trailingLabelFormat) {
      scoreFormat = try scoreFormat?.fillingPlaceholders(resolve: resolve)
      if rating.showsScore, let text = try scoreLabel() { computedLabels.append(text) }
    }
  }

  /// "4.3", "3" or "86%". Nil when unrated, and empty if its format needs a missing placeholder.
  func valueLabel() throws -> String? { try value.map { try wording.label(for: $0, in: language) } }

  /// "/10", where the value would otherwise be read as being out of `impliedMaximum`, or else the number of items.
  func scaleSuffix(impliedMaximum: Int? = nil) throws -> String? {
    let hasOtherScale = placed.top != FixedPoint(impliedMaximum ?? placed.itemCount) && placed.value(at: .zero) == .zero
    guard value != nil, hasOtherScale, wording.format == nil, !wording.isPercentage else { return nil }
    return try "/" + language.shortest(placed.top)
  }

  /// "3 of 5". Nil when unrated.
  func scoreLabel() throws -> String? {
    guard let value else { return nil }
    if let scoreFormat {
      let text = try wording.text(of: value, as: scoreFormat, in: language)
      return text.isEmpty ? nil : text
    }
    return try language.score(wording.shortest(value, in: language), of: placed.top)
  }

  /// What follows a rating's items: the count, or else the score. "No rating" stands here for every label.
  func trailingLabel(of rating: borrowing Rating, withoutCount: Bool = false) throws -> String? {
    let isBare = rating.style == .compact && value != nil
    let count = withoutCount ? nil : try countLabel(style: countStyle, isBare: isBare)
    guard value == nil else { return try count ?? (rating.showsScore ? scoreLabel() : nil) }
    let words = language.words
    if let count { return words.noRating + (countFormat?.hasWords == false ? " " : words.separator) + count }
    let hasCount = rating.showsReviewCount && rating.reviewCount != nil
    return rating.showsLeadingLabel || rating.showsScore || hasCount ? words.noRating : nil
  }

  /// "1,234 reviews", or "(1,234)" if `isBare`, unless the count has a format of its own.
  func countLabel(style: Rating.CountStyle, isBare: Bool = false) throws -> String? {
    guard let shownCount else { return nil }
    guard countFormat != nil || isBare else {
      return try language.reviews(shownCount, ceiling: countCeiling, style: style)
    }
    let number = try language.count(shownCount, ceiling: countCeiling, style: style).text
    let text = countFormat?.text { _, _ in number } ?? "(" + number + ")"
    return text.isEmpty ? nil : text
  }

  /// "4.3 out of 5 stars".
  func spokenValue() throws -> String {
    guard let value else { return language.words.noRating }
    if wording.isPercentage { return try wording.percentage(value, in: language) }
    return try language.spokenScore(wording.shortest(value, in: language), of: placed.top, inStars: hasStarUnit)
  }

  /// "Service: Very good, 4.3 out of 5 stars, 1,234 reviews".
  func accessibleText(label: String?, grade: String? = nil) throws -> String {
    var text = ByteBuffer(capacity: 96)
    if let label {
      text.append(string: label)
      text.append(label.utf8.last == UInt8(ascii: ":") ? " " : ": ")
    }
    if let grade { text.append(string: grade + language.words.separator) }
    text.append(string: try spokenValue())
    for computedLabel in computedLabels { text.append(string: language.words.separator + computedLabel) }
    if let shownCount {
      // A bare number would not tell a listener what it counts.
      let worded = countFormat?.hasWords == true ? try countLabel(style: .exact) : nil
      text.append(string: language.words.separator)
      text.append(string: try worded ?? language.reviews(shownCount, ceiling: countCeiling, style: .exact))
    }
    return text.string
  }
}

extension RatingTexts {
  /// The value as its label rounds it.
  var printedValue: FixedPoint? {
    value.map { wording.rounded($0, places: wording.format?.places.first ?? wording.places) }
  }

}

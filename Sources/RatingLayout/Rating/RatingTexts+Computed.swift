/// What follows from the displayed value: the grade, the logo and the computed placeholders.
extension RatingTexts {
  /// The lowest values out of five that are "Excellent", "Very good" and "Good".
  private static let defaultGradeThresholds: [FixedPoint] = [4.5, 4, 3.5].map { FixedPoint($0 as Double) }

  /// Returns the grade of the displayed value. It is nil when unrated, and below the lowest threshold.
  func getGrade() throws -> String? {
    guard let grades else { return getDefaultGrade() }
    let grade = try locating(option: "grades") { try select(from: grades) }
    return try Placeholder.fill(grade) { $0 == .grade ? nil : try resolve($0) }.visibleText
  }

  /// Returns the element of `list` with the highest threshold that the displayed value reaches.
  ///
  /// - Throws: If a threshold is above the maximum, since the list was then written for another scale.
  func select<Element>(from list: [Double: Element]) throws -> Element? {
    guard !list.isEmpty, let printedValue else { return nil }
    if let highest = list.keys.max(), FixedPoint(highest) > placed.top {
      throw RatingsmithError(
        "the threshold \(highest.plain) is above the maximum, \(placed.top)",
        hint: "Write the thresholds on the scale of the displayed value.")
    }
    return list.filter { FixedPoint($0.key) <= printedValue }.max { $0.key < $1.key }?.value
  }

  /// Returns the logo that `rating` has for the displayed value, or else `fallback`, or else its only logo.
  func selectLogo(of rating: borrowing Rating, fallback: Icon? = nil) throws -> Icon? {
    guard !rating.scoreLogos.isEmpty else { return fallback ?? rating.logo }
    let scoreLogos = rating.scoreLogos
    return try locating(option: "score-logos") { try select(from: scoreLogos) } ?? fallback ?? rating.logo
  }

  /// Returns `text` with its computed placeholders filled, or nil if it needs one that is missing.
  func fill(_ text: String?) throws -> String? { try Placeholder.fill(text, resolve: resolve) }

  func resolve(_ placeholder: Placeholder) throws -> String? {
    switch placeholder {
    case .value: return try printedValue.map { try wording.withoutFormat.label(for: $0, in: language) }
    case .max: return try language.shortest(placed.top)
    case .percent:
      guard let printedValue else { return nil }
      if wording.isPercentage { return try wording.percentage(printedValue, in: language) }
      return try language.percentage(placed.position.scaled(by: FixedPoint(100), over: FixedPoint(placed.itemCount)))
    case .count: return try reviewCount.map { try language.count($0, ceiling: countCeiling, style: countStyle).text }
    case .reviews: return try reviewCount.map { try language.reviews($0, ceiling: countCeiling, style: countStyle) }
    case .grade: return try getGrade()
    }
  }

  private func getDefaultGrade() -> String? {
    guard let printedValue else { return nil }
    let outOfFive = (printedValue - placed.bottom).scaled(by: FixedPoint(5), over: placed.top - placed.bottom)
    return Self.defaultGradeThresholds.firstIndex { outOfFive >= $0 }.map { language.badgeWords.grades[$0] }
  }
}

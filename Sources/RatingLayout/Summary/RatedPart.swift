import StarGeometry

/// One of several ratings in an image, an aspect or an entry, with its texts shaped and its items ready to draw.
struct RatedPart {
  let name: TextBox
  /// With its scale, where that is not the number of items.
  let value: TextBox
  let items: ItemBlock
  let texts: RatingTexts
  let logo: Logo?
  let spoken: String

  /// How far the name's ink needs a line to reach above and below its middle.
  func nameReach(fontSize: Double) -> Double { max(name.ascent - 0.3 * fontSize, name.descent + 0.45 * fontSize) }

  /// - Parameters:
  ///   - entry: What it shows.
  ///   - icon: Its logo.
  ///   - scoreLogos: Logos by its displayed value, which replace `icon`.
  ///   - noun: What an error calls it.
  ///   - nameWidth: In ems. A longer name ends in an ellipsis.
  ///   - drawsItems: False if the image shows the value without the items.
  ///   - style: The look of the whole image.
  init(
    _ entry: Comparison.Entry, logo icon: Icon? = nil, scoreLogos: [Double: Icon] = [:], noun: String,
    nameWidth: Double = 20, drawsItems: Bool,
    style: SummaryStyle
  ) throws {
    var rating = style.rating
    (rating.score, rating.reviewCount) = (entry.score, entry.reviewCount)
    rating.itemSize = rating.itemSize.map {
      Size(width: ($0.width * 0.8).rounded(.up), height: ($0.height * 0.8).rounded(.up))
    }
    do {
      (items, texts) = try style.parts(of: rating, drawsItems: drawsItems)
      let filledName = try texts.fill(entry.name)
      name = try style.line(filledName ?? "", width: nameWidth * style.fontSize)
      value = try style.number((texts.valueLabel() ?? "–") + (texts.scaleSuffix() ?? ""), isValue: true)
      spoken = try texts.accessibleText(label: filledName)
      let selected = try locating(option: "entry-score-logos") { [texts] in try texts.select(from: scoreLogos) }
      logo = try (selected ?? icon).map { try style.logo($0) }
    } catch var error as RatingsmithError {
      // The error is about this part's own value, so a batch must not blame the table's column of values.
      error.isAboutValue = false
      throw error.located(at: "\(noun) \(entry.name.quoted)")
    }
  }
}

extension [RatedPart] {
  /// The mean of those that are rated: on their own scale if they share one, as 8/10 and 6/10 do, and otherwise on the
  /// rating's.
  func mean(of scores: [Score?]) -> Score? {
    let rated = zip(scores, self).compactMap { score, part in score.map { (score: $0, placed: part.texts.placed) } }
    guard let first = rated.first?.score else { return nil }
    let sharesScale = rated.allSatisfy { $0.score.scale == first.scale && $0.score.isPercentage == first.isPercentage }
    let values = rated.map { (sharesScale ? $1.value : nil) ?? $1.value(at: $1.position) }
    let mean = values.reduce(0) { $0 + $1.double } / Double(values.count)
    return sharesScale ? Score(value: mean, scale: first.scale, isPercentage: first.isPercentage) : Score(value: mean)
  }
}

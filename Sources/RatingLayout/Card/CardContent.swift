/// What a card can hold: a rating, a summary or a comparison.
protocol CardContent {
  /// Its layout in the look that the card has given to `rating`.
  func layout(as rating: Rating, isOnPlate: Bool, layouter: Layouter) throws -> Layout
}

extension Card {
  var content: any CardContent {
    if !entries.isEmpty { return comparison }
    if !aspects.isEmpty || summary.levelCounts != nil || summary.tableDistribution != nil { return summary }
    return rating
  }
}

extension Rating: CardContent {

  /// On a plate the count is short. Otherwise it has a line of its own, under the value and the items.
  func layout(as given: Rating, isOnPlate: Bool, layouter: Layouter) throws -> Layout {
    var rating = given
    guard !isOnPlate else {
      (rating.countStyle, rating.reviewCountFormat) = (countStyle ?? .compact, reviewCountFormat ?? "(%d)")
      return try layouter.layout(rating)
    }
    let side = rating.itemSize?.shorterSide ?? 0
    rating.text.size = max(1, (0.9 * side).rounded())
    let arranged = try RatingArrangement(rating, layouter: layouter, setsCountApart: true)
    var layout = Layout(scene: arranged.scene, texts: arranged.texts)
    layout.caption = arranged.separateCount
    return layout
  }
}

extension Summary: CardContent {

  func layout(as rating: Rating, isOnPlate: Bool, layouter: Layouter) throws -> Layout {
    var summary = self
    summary.rating = rating
    if isOnPlate { summary.hasInlineHead = true } else { summary.rating.maxWidth = nil }
    return try layouter.layout(summary)
  }
}

extension Comparison: CardContent {

  func layout(as rating: Rating, isOnPlate: Bool, layouter: Layouter) throws -> Layout {
    var comparison = self
    (comparison.rating, comparison.isStrip) = (rating, isOnPlate)
    // An entry's count is drawn whenever it is given. The card's `show-count` is only about a single rating.
    comparison.rating.showsReviewCount = true
    return try layouter.layout(comparison)
  }
}

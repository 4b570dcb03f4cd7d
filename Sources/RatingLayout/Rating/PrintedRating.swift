/// An image's rating as it is printed, for the page around the image.
package struct PrintedRating: Sendable {
  /// In the locale's digits, such as "4,3".
  package let label: String
  /// The number that the label shows.
  package let value: FixedPoint
  package let bounds: ClosedRange<FixedPoint>
  package let count: Int?
  /// Nil unless the image is a review card.
  package let review: PrintedReview?
}

/// The texts that a review card shows. Each is nil if the card does not show it.
package struct PrintedReview: Sendable {
  /// The card's subtitle.
  package let itemName: String?
  package let author: String?
  package let title: String?
  /// Also nil if the card shortens it.
  package let text: String?
  package let date: Day?
}

/// One item, as a link that gives its value.
package struct LinkableItem: Sendable {
  package let value: FixedPoint
  /// Such as "4 out of 5 stars".
  package let spoken: String
  /// The x of its middle.
  package var middle: Double
}

extension Layout {
  /// Nil if it is unrated, or shows no one rating.
  package func printedRating() throws -> PrintedRating? {
    guard let texts, let label = try texts.valueLabel(), let value = texts.printedValue else { return nil }
    let bottom = min(texts.placed.value(at: .zero), value)
    return PrintedRating(
      label: label, value: value, bounds: bottom...max(value, texts.placed.top), count: texts.reviewCount,
      review: review)
  }
}

extension Rating {
  /// From the lowest value to the highest.
  package func linkableItems(using layouter: Layouter) throws -> [LinkableItem] {
    let arranged = try RatingArrangement(self, layouter: layouter)
    let (grid, texts) = (arranged.items.grid, arranged.texts)
    guard grid.columns == texts.placed.itemCount, grid.count <= 20 else {
      throw RatingsmithError("only one row of up to 20 items can be links", option: "link")
    }
    let placement = try layouter.placement(of: arranged.scene.size, in: presentation)
    return try (0..<grid.count).map { index in
      let along = Double(index) * (grid.cell.width + grid.spacing) + grid.cell.width / 2
      let x = arranged.itemsOrigin.x + (grid.isRightToLeft ? grid.size.width - along : along)
      let value = texts.placed.value(at: FixedPoint(index + 1))
      let spoken = try texts.language.spokenScore(
        texts.language.shortest(value, places: 2), of: FixedPoint(maximum),
        inStars: arranged.items.isStarShaped && maximum == grid.count)
      return LinkableItem(value: value, spoken: spoken, middle: placement.origin.x + x * placement.scale)
    }
  }
}

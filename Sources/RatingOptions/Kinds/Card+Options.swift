import RatingLayout

extension Card: ShowsRating {
  private typealias Lists = RatingOptionLists

  package static var kind: Kind { .card }

  package static let manual = KindManual(
    summary: "Draw a picture with a title and a rating, for a shared link or a product feed.",
    examples: [
      "ratingsmith card 4.3 --title 'The Salt Road' --count 1234 --image cover.jpg -o preview.jpg",
      "ratingsmith card 4.3 --style overlay --image photo.jpg -o feed.jpg",
    ],
    sampleValue: "4.3", needsValue: true, valueSources: ["distribution", "aspect", "entry"])

  package static let options = OptionTable<Card>([
    "Value": nested(Lists.value),
    "Several ratings": contents,
    "Look": look + frameOptions(usual: .link)
      + nested(Lists.ratingStyle.filter { $0.key != "style" }, Lists.shape, Lists.fill),
    "Template": templateOptions,
    "Colour": colorOptions,
    "Labels": nested(Lists.freeLabel, Lists.labels),
    "Text": textOptions,
    "Layout": nested(Lists.itemLayout) + canvasOptions,
    "Files": fileOptions,
  ])

  package static var blank: Card { Card(Rating.blank) }

  package var showsKnownCount: Bool { hasSummarySlot && rating.explicitShowsCount == nil }

  package var valueRange: ValueRange { hasSummarySlot ? .ratingWithRows(rating) : .rating(rating) }

  package mutating func show(_ value: RatedValue) {
    rating.score = value.score
    rating.reviewCount = value.count
    summary.tableDistribution = hasSummarySlot ? value.distribution : nil
  }

  /// A `summary` slot shows a table's distribution and count.
  private var hasSummarySlot: Bool { template?.hasSlot(for: .summary) == true }

  /// The options of what it may hold in place of its rating.
  private static var contents: [Option<Card>] {
    Comparison.entryOptions.map {
      $0.within { card, change in
        card.comparison.rating.iconDirectories = card.rating.iconDirectories
        try change(&card.comparison)
      }
    }
      + (Summary.rows + Summary.rowStyles).map { $0.within { card, change in try change(&card.summary) } }
  }

  private static var look: [Option<Card>] {
    [
      styleOption(
        "The card's layout (split), its entries'",
        among: Style.allCases.map(\.rawValue) + Comparison.Style.allCases.map(\.rawValue)
      ) {
        if let style = Style(rawValue: $1) { $0.style = style }
        if let style = Comparison.Style(rawValue: $1) { $0.comparison.style = style }
      },
      .text("title", "TEXT", "The heading, which wraps to three lines.") { $0.title = $1 },
      .text("subtitle", "TEXT", "Smaller text under the title.") { $0.subtitle = $1 },
    ]
  }
}

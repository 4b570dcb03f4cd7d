import RatingLayout

extension Summary: ShowsRating {
  private typealias Lists = RatingOptionLists

  package static var kind: Kind { .summary }

  package static let manual = KindManual(
    summary: "Draw a large average, beside a bar for each level or a row for each aspect.",
    examples: [
      "ratingsmith summary --distribution '5:113,4:51,3:16,2:3,1:10' -o summary.svg",
      "ratingsmith summary --aspect Story:4 --aspect Acting:3.5 --aspect Music:5 -o scores.png",
    ],
    sampleValue: "4.3", needsValue: true, valueSources: ["distribution", "aspect"])

  package static let options = OptionTable<Summary>([
    "Value": nested(Lists.value) + rows,
    "Look": [.text("title", "TEXT", "A heading.") { $0.title = $1 }] + rowStyles
      + nested(Lists.ratingStyle, Lists.shape, Lists.fill),
    "Colour": nested(Lists.itemColors(), Lists.plate) + pageOptions,
    "Labels": labels
      + nested(Lists.labels.filter { !["show-value", "show-score", "trailing-format"].contains($0.key) }),
    "Text": textOptions,
    "Layout": nested(Lists.itemLayout) + [
      .length("max-width", "If the summary would be wider, put the rows under the average.") { $0.rating.maxWidth = $1 }
    ] + canvasOptions,
    "Files": nested(Lists.logo, Lists.icons) + themeOptions,
  ])

  package static var blank: Summary {
    var summary = Summary(Rating.blank)
    summary.rating.showsReviewCount = true
    return summary
  }

  package var shownRating: Rating { rating }
  package mutating func changeRating(_ change: (inout Rating) throws -> Void) rethrows { try change(&rating) }

  package var showsKnownCount: Bool { true }
  package var valueRange: ValueRange { .ratingWithRows(rating.withFewItems) }

  package mutating func show(_ value: RatedValue) {
    (rating.score, rating.reviewCount, tableDistribution) = (value.score, value.count, value.distribution)
  }

  static var rows: [Option<Summary>] {
    [
      .parsed(
        "distribution", .text("COUNTS"),
        "Each level's reviews, such as 5:113,4.5:9,1:10. It gives the value and count.",
        parse: OptionValue.distribution
      ) { $0.levelCounts = $1 },
      .parsed(
        "aspect", .text("NAME:VALUE"), "A row such as Story:4.5. May be repeated. Their mean is the value.",
        parse: { try OptionValue.namedItems(in: $0).map(OptionValue.aspect) },
        store: { $0.aspects += $1 }),
    ]
  }

  static var rowStyles: [Option<Summary>] {
    [
      .choice("aspect-style", AspectStyle.self, "Items or bars for aspects (bars on a scale of over 5).") {
        $0.aspectStyle = $1
      },
      .choice("average-style", AverageStyle.self, "A large average, or one on a chip (chip over aspects' bars).") {
        $0.averageStyle = $1
      },
      .choice("bar-labels", BarLabels.self, "What stands after each level's bar (percent).") { $0.barLabels = $1 },
    ]
  }

  private static var labels: [Option<Summary>] {
    [
      .text("label", "TEXT", "Free text under the items.") { $0.rating.label = $1 }
    ]
  }
}

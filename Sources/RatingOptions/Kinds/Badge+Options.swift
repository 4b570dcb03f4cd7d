import RatingLayout

extension Badge: ShowsRating {
  private typealias Lists = RatingOptionLists

  package static var kind: Kind { .badge }

  package static let manual = KindManual(
    summary: "Draw a badge for a website, or one that matches those of shields.io.",
    examples: [
      "ratingsmith badge 4.3 --count 1234 -o badge.svg",
      "ratingsmith badge 4.8 --count 1234 --style panel --logo shop -o trust.svg",
      "ratingsmith badge 4.8 --label 'App Store' -o badge.svg --embed markdown",
    ],
    sampleValue: "4.3", needsValue: true)

  package static let options = OptionTable<Badge>([
    "Value": nested(Lists.value),
    "Look": look + nested(Lists.shape, Lists.fill),
    "Colour": colors + nested(Lists.itemColors(readColor: OptionValue.badgeColor)) + pageOptions,
    "Labels": nested(Lists.labels),
    "Text": textOptions,
    "Layout": nested(Lists.itemLayout) + canvasOptions,
    "Files": [.icon("logo", "An SVG, PNG, JPEG or WebP image, or a named icon such as shop.") { $0.logo = $1 }]
      + nested(Lists.icons)
      + themeOptions,
  ])

  package static var blank: Badge { Badge(Rating.blank) }

  package var shownRating: Rating { rating }
  package mutating func changeRating(_ change: (inout Rating) throws -> Void) rethrows { try change(&rating) }

  package var showsKnownCount: Bool { style.isForWebsites && rating.explicitShowsCount != false }

  private static var look: [Option<Badge>] {
    [
      .choice("style", Style.self, "A look of shields.io or, from pill on, a website badge.") { $0.style = $1 },
      .text("label", "TEXT", "The first segment (rating), or a website badge's label. Empty drops it.") {
        $0.label = $1
      },
    ]
  }

  private static var colors: [Option<Badge>] {
    [
      .parsed(
        "color", .color, "The second segment (by score), or a tile, ring or wreath. Takes shields.io's names.",
        parse: OptionValue.badgeColor
      ) {
        $0.color = $1
      },
      .parsed("label-color", .color, "The first segment (555).", parse: OptionValue.badgeColor) { $0.labelColor = $1 },
      .color("border-color", "The outline of a website badge.") { $0.borderColor = $1 },
      .parsed("logo-color", .color, "Paint the whole logo in this.", parse: OptionValue.badgeColor) {
        $0.logoColor = $1
      },
    ]
  }
}

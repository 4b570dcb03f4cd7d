import RatingLayout

extension Comparison: ShowsRating {
  private typealias Lists = RatingOptionLists

  package static var kind: Kind { .comparison }

  package static let manual = KindManual(
    summary: "Draw several ratings together, each on its own scale.",
    examples: [
      "ratingsmith comparison --entry 'Phone store:4.7:12840' --entry 'Critics:90%' -o scores.svg",
      "ratingsmith comparison --from reviews.csv --sort 'value desc' --limit 5 --title 'Our best rated' -o best.svg",
    ],
    sampleValue: "none", needsValue: false, valueSources: ["entry"])

  package static let options = OptionTable<Comparison>([
    "Value": entryOptions + columns + nested(Lists.value.filter { !["value", "count"].contains($0.key) }),
    "Look": [
      styleOption("The layout (list)", among: Style.allCases.map(\.rawValue)) {
        $0.style = Style(rawValue: $1) ?? $0.style
      }, .text("title", "TEXT", "A heading.") { $0.title = $1 },
    ] + nested(Lists.ratingStyle.filter { $0.key != "style" }, Lists.shape, Lists.fill),
    "Colour": nested(Lists.itemColors(), Lists.plate) + pageOptions,
    "Labels": nested(
      Lists.labels.filter { $0.key.contains("count") || ["leading-format", "grades"].contains($0.key) }),
    "Text": textOptions,
    "Layout": nested(Lists.itemLayout) + [
      .length("max-width", "Wrap a row of entries past this width (after six).") { $0.rating.maxWidth = $1 }
    ] + canvasOptions,
    "Files": nested(Lists.icons) + themeOptions,
  ])

  package static var blank: Comparison {
    var comparison = Comparison([])
    comparison.rating.clampsValue = false
    return comparison
  }

  package var shownRating: Rating { rating }
  package mutating func changeRating(_ change: (inout Rating) throws -> Void) rethrows { try change(&rating) }

  /// A table need not have counts, though they are drawn if it has.
  package var valueRange: ValueRange {
    var scale = rating.withFewItems
    scale.showsReviewCount = false
    return .rating(scale)
  }

  static var entryOptions: [Option<Comparison>] {
    [
      .parsed(
        "entry", .text("NAME:VALUE"), "Such as Critics:90% or, with a count, Store:4.7:1280. May be repeated.",
        parse: { try OptionValue.namedItems(in: $0).map(OptionValue.entry) }, store: { $0.entries += $1 }),
      Option("entry-logo", .text("NAME:FILE"), "An image for the entry of this name. May be repeated.") {
        comparison, text, assets in
        for item in OptionValue.namedItems(in: text) {
          let (name, file) = try OptionValue.named(item, example: "Critics:critics.svg")
          comparison.entryLogos[name] = try assets.icon(named: file, directories: comparison.rating.iconDirectories)
        }
      },
      Option(
        "entry-score-logos", .text("NAME:LIST"),
        "An entry's logo by its value, as in Critics:0:bad.svg;60:good.svg. May be repeated."
      ) { comparison, text, assets in
        // The list starts at the last colon but one before the first semicolon, so that a name may hold colons.
        let fields = text.prefix { $0 != ";" }.split(separator: ":", omittingEmptySubsequences: false)
        let name = fields.dropLast(2).joined(separator: ":")
        guard !name.trimmed.isEmpty else {
          throw RatingsmithError(
            "expected NAME:LIST, got \(text.quoted)", hint: "Write it like Critics:0:bad.svg;60:good.svg.")
        }
        comparison.entryScoreLogos[name.trimmed] = try OptionValue.parseScoreLogos(
          String(text.dropFirst(name.count + 1)), assets: assets, directories: comparison.rating.iconDirectories)
      },
    ]
  }

  /// These only name a table's columns.
  private static var columns: [Option<Comparison>] {
    ["value", "count"].map { key in
      Option(key, .text("TEMPLATE"), "With --from, the column of each product's \(key).") { _, text, _ in
        guard !WrittenScore.isUnrated(text.trimmed) else { return }
        throw RatingsmithError(
          "a comparison has no overall \(key)", hint: "Give each its own, as in \(option: "entry", "Store:4.7:1280").")
      }
    }
  }
}

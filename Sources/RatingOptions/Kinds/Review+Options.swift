import RatingLayout

extension Review: ShowsRating {
  private typealias Lists = RatingOptionLists

  package static var kind: Kind { .review }

  package static let manual = KindManual(
    summary: "Draw one customer's words under their stars, for a post or a page.",
    examples: [
      "ratingsmith review 5 --text 'The best coffee I have made.' --author 'Tom O.' --verified -o post.png",
      "ratingsmith review 4 --text 'Pours exactly.' --image kettle.jpg --frame story -o story.jpg",
    ],
    sampleValue: "5", needsValue: true)

  package static let options = OptionTable<Review>([
    "Value": nested(Lists.value.filter { $0.key != "count" }),
    "Review": words,
    "Look": [
      styleOption("The layout (split)", among: Style.allCases.map(\.rawValue)) {
        $0.style = Style(rawValue: $1) ?? $0.style
      }
    ] + frameOptions(usual: .square) + nested(Lists.ratingStyle.filter { $0.key != "style" }, Lists.shape, Lists.fill),
    "Template": templateOptions,
    "Colour": colorOptions,
    "Labels": nested(Lists.freeLabel, Lists.labels.filter { !$0.key.contains("count") }),
    "Text": textOptions,
    "Layout": nested(Lists.itemLayout) + canvasOptions,
    "Files": fileOptions,
  ])

  package static var blank: Review { Review(Rating.blank) }

  private static var words: [Option<Review>] {
    [
      .text("text", "TEXT", "The review's text, at the largest font size that fits.") { $0.text = $1 },
      .text("title", "TEXT", "The review's heading.") { $0.title = $1 },
      .text("author", "TEXT", "The author's name.") { $0.author = $1 },
      .choice("author-style", AuthorStyle.self, "Sarah M. or Sarah Miller (short from a table, otherwise full).") {
        $0.authorStyle = $1
      },
      .text("date", "DATE", "Such as 2026-01-23. It is drawn as the locale writes it.") { review, text in
        (review.date, review.dateText) = (WrittenDate(text.trimmed)?.day() ?? day(atUnixTime: text.trimmed), text)
      },
      .flag("verified", "Mark the author as a verified buyer.") { $0.isVerified = $1 },
      .text("subtitle", "TEXT", "The product's name.") { $0.subtitle = $1 },
    ]
  }

  /// Since 2001, such a time has had ten digits in seconds and thirteen in milliseconds.
  private static func day(atUnixTime text: String) -> Day? {
    guard [10, 13].contains(text.utf8.count), Int(text) != nil else { return nil }
    return Int(text.prefix(10)).flatMap { Day(unixTime: $0) }
  }
}

import RatingLayout

extension Rating: ShowsRating {
  private typealias Lists = RatingOptionLists

  package static var kind: Kind { .rating }

  package static let manual = KindManual(
    summary: "Draw a rating. This is the default command.",
    examples: [
      "ratingsmith 4.3 -o stars.png --scale 2", "ratingsmith 8.6/10 --show-value --count 1234 -o stars.svg",
      "ratingsmith 3 --style editable -o control.html",
    ],
    sampleValue: "4.3", needsValue: true)

  package static let options = OptionTable<Rating>([
    "Value": Lists.value,
    "Look": Lists.ratingStyle + Lists.shape + Lists.fill,
    "Colour": Lists.itemColors() + Lists.plate + pageOptions,
    "Labels": Lists.freeLabel + Lists.labels,
    "Text": textOptions,
    "Layout": Lists.itemLayout + Lists.wrapping + canvasOptions,
    "Files": Lists.logo + Lists.icons + themeOptions,
    "HTML control": controlOptions,
  ])

  /// A count that only a table gives is not drawn unless an option or a theme asks for it.
  package static var blank: Rating {
    var rating = Rating(nil)
    (rating.clampsValue, rating.showsCountByDefault) = (false, false)
    return rating
  }

  package var showsKnownCount: Bool { style == .compact && showsReviewCount }

  package var shownRating: Rating { self }
  package mutating func changeRating(_ change: (inout Rating) throws -> Void) rethrows { try change(&self) }
}

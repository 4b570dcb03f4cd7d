import RatingLayout

/// The options of a rating, in separate lists so that a kind that contains a rating, such as a badge, can pick those
/// that apply to it.
enum RatingOptionLists {
  typealias List = [Option<Rating>]

  static var value: List {
    [
      .parsed("value", .text("VALUE"), "4.3, 4,3, 8.6/10, 86%, ★★★½, or none for unrated.", parse: OptionValue.score) {
        $0.score = $1
      },
      .parsed("count", .number, "The number of reviews. Giving it shows it.", parse: OptionValue.count) {
        ($0.reviewCount, $0.showsReviewCount) = ($1, true)
      },
      Option("min", .number, "The lowest value (0). If it is 1 or a fraction, items still count from 0.") {
        rating, text, _ in
        let number = try OptionValue.number(text.trimmed)
        let countsFromZero = number > 0 && number <= 1
        (rating.minimum, rating.lowestValue) = countsFromZero ? (0, number) : (try OptionValue.whole(text.trimmed), nil)
      },
      .whole("max", "The highest value (5). There is one item for each unit.") {
        $0.maximum = $1
      },
      .whole("items", "Draw the scale on this many items.") { $0.itemCount = $1 },
      .flag("clamp", "Clamp a value outside the bounds, which is otherwise an error.") { $0.clampsValue = $1 },
    ]
  }

  static var ratingStyle: List {
    [
      .choice("style", Rating.Style.self, "A complete look, which the other options adjust.") { $0.style = $1 },
      .flag("large", "The larger size of the standard and accented styles.") { $0.isLarge = $1 },
      .choice("cutout", Rating.Cutout.self, "A plate with the shape cut out of it.") { $0.cutout = $1 },
    ]
  }

  static var shape: List {
    [
      .choice("shape", Rating.Shape.self, "The outline of each item.") { $0.shape = $1 },
      .choice("off", Rating.OffStyle.self, "How items beyond the value are drawn.") { $0.offStyle = $1 },
      .whole("points", "The number of a star's points, from 3 to 32 (5).") { $0.points = $1 },
      .parsed(
        "corner-radius", .text("LENGTH"), "Pixels, or a percentage of the item's width (3.33%; 6% for soft-star).",
        parse: OptionValue.length
      ) {
        $0.cornerRadius = $1
      },
      .number("inner-radius", "The valleys' share of a star's radius (0.6; 0.5 for soft-star).") {
        $0.innerRadius = $1
      },
      .parsed(
        "outline-width", .text("LENGTH"), "The width of an off outline, in pixels or as a percentage.",
        parse: OptionValue.length
      ) {
        $0.outlineWidth = $1
      },
    ]
  }

  static var fill: List {
    [
      .choice("fill", Rating.Fill.self, "Where the partly filled item is cut.") { $0.fill = $1 },
      .number("step", "Round what is drawn to a multiple of this many items, such as 0.5.") { $0.step = $1 },
    ]
  }

  /// - Parameter readColor: For the colours in lists, where a badge also takes the names of shields.io.
  static func itemColors(readColor: @escaping @Sendable (String) throws -> Color = { try Color($0) }) -> List {
    [
      .color("on-color", "Items up to the value.") { $0.onColor = $1 },
      .color("off-color", "Items beyond the value.") { $0.offColor = $1 },
      .color("half-color", "The filled side of the partly filled item (the on colour).") { $0.halfColor = $1 },
      Option("tint", .text("LIST"), "Colour items by position, such as 1-2:red;5:#0a0. May be repeated.") {
        rating, text, _ in
        rating.tints += try OptionValue.tints(text, color: readColor)
      },
      Option("score-colors", .text("LIST"), "Choose the colour by value, such as 0:red;2.5:orange;4:green.") {
        rating, text, _ in
        rating.scoreColors = try OptionValue.scoreColors(text, color: readColor)
      },
    ]
  }

  static var plate: List {
    [.color("plate-color", "A cutout's or an overlay's plate, or the shape on a tile.") { $0.plateColor = $1 }]
  }

  static var freeLabel: List {
    [.text("label", "TEXT", "Free text, first in the line.") { $0.label = $1 }]
  }

  static var grades: List {
    [
      .parsed(
        "grades", .text("LIST"),
        "Words by value, such as 4.3:Great;3:Fine (Excellent, Very good, Good). Empty is none.",
        parse: { try OptionValue.parseThresholds($0, example: "4.3:Great;3:Fine") { $0 } }, store: { $0.grades = $1 })
    ]
  }

  static var logo: List {
    [
      .icon("logo", "An image or a named icon that comes first.") { $0.logo = $1 },
      .color("logo-color", "Paint the whole logo in this.") { $0.logoColor = $1 },
    ]
  }

  static var scoreLogos: List {
    [
      Option("score-logos", .text("LIST"), "Choose the logo by value, such as 0:bad.svg;3:good.svg.") {
        rating, text, assets in
        rating.scoreLogos = try OptionValue.parseScoreLogos(text, assets: assets, directories: rating.iconDirectories)
      }
    ]
  }

  static var labels: List {
    [
      .flag("show-value", "Show the value: 4.3.") { $0.showsLeadingLabel = $1 },
      .flag("show-count", "Show the count: 1,234 reviews.") { $0.showsReviewCount = $1 },
      .flag("show-score", "Show the value with the maximum: 3 of 5.") { $0.showsScore = $1 },
      .parsed("count-ceiling", .number, "Show a higher count as this one with a plus: 100+.", parse: OptionValue.count)
      {
        $0.reviewCountCeiling = $1
      },
      .choice("count-style", Rating.CountStyle.self, "1,234 or 1.2K.") { $0.countStyle = $1 },
      .text("count-format", "FORMAT", "Show the count in this format, such as '(%d)' or '%d ratings'.") {
        ($0.reviewCountFormat, $0.showsReviewCount) = ($1, true)
      },
      .text("leading-format", "FORMAT", "Show the value in this format, made of text, %d, %.1f and %%.") {
        $0.leadingLabelFormat = $1
      },
      .text("trailing-format", "FORMAT", "Show the score in this format, such as '%.1f of %d'.") {
        $0.trailingLabelFormat = $1
      },
    ] + grades
  }

  static var itemLayout: List {
    [
      .parsed("item-size", .text("SIZE"), "Each item's cell in pixels, such as 24 or 25x30.", parse: OptionValue.size) {
        $0.itemSize = $1
      },
      .length("spacing", "Pixels between items and between rows.") { $0.interItemSpacing = $1 },
      .length("label-gap", "Pixels beside each label (half the font size).") { $0.labelGap = $1 },
    ]
  }

  static var wrapping: List {
    [
      .flag("wrap", "Run items on into further rows.") { $0.wrapsRatingItems = $1 },
      .whole("items-per-row", "The length of a wrapped row (3). Giving it turns wrapping on.") {
        $0.maxItemsPerWrapRow = $1
      },
      .length("max-width", "If one line would be wider, move the labels above and below.") { $0.maxWidth = $1 },
    ]
  }

  static var icons: List {
    [
      .icon("on-icon", "An SVG, PNG, JPEG or WebP image, or a named icon, in place of the shape.") { $0.onIcon = $1 },
      .icon("off-icon", "The image beyond the value (the on icon).") { $0.offIcon = $1 },
      .icon("half-icon", "The image for a half. Giving it makes the fill half.") { $0.halfIcon = $1 },
      .choice("icon-colors", Icon.Coloring.self, "Whether icons keep their colours. Auto tints those of one colour.") {
        $0.iconColoring = $1
      },
      Option("icon-directory", .asset(.directory), "Where to look for named icons before the built-in ones.") {
        rating, name, assets in
        let path = try assets.resolveIconDirectory(name)
        rating.iconDirectories = [path] + rating.iconDirectories.filter { $0 != path }
      },
    ] + scoreLogos
  }
}

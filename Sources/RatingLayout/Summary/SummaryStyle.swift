import StarGeometry

/// The measurements, text and items that the parts of a summary or a comparison share. Every length follows the size of
/// the items.
final class SummaryStyle {
  /// The summary's rating, with the size of its items settled.
  let rating: Rating
  let preset: StylePreset
  let language: Language
  let isRightToLeft: Bool
  let layouter: Layouter
  /// The items' shorter side.
  let unit: Double
  let fontSize: Double
  private let text: TextStyle

  init(_ given: Rating, layouter: Layouter) throws {
    var rating = given.withFewItems
    preset = StylePreset.of(rating.style, isLarge: rating.isLarge)
    unit = rating.itemSize?.shorterSide ?? 20
    rating.itemSize = rating.itemSize ?? Size(unit)
    rating.interItemSpacing = rating.interItemSpacing ?? min(preset.spacing, (unit / 10).rounded())
    fontSize = rating.presentation.text.size ?? max(11, (0.7 * unit).rounded())
    rating.presentation = rating.presentation.padded(forTextOf: 2 * fontSize)
    self.rating = rating
    self.layouter = layouter
    language = try layouter.language(for: rating.presentation.locale)
    isRightToLeft = rating.presentation.isRightToLeft(in: language)
    let color = rating.presentation.defaultTextColor(preset.textColor, forAnyPage: preset.anyPageTextColor)
    text = rating.presentation.text.falling(backOn: TextStyle(size: fontSize, color: color))
  }

  /// The space between the columns of a row.
  var gap: Double { rating.labelGap ?? (0.7 * fontSize).rounded() }

  /// The room inside the padding, at the rating's maximum width.
  var widthLimit: Double { (rating.maxWidth ?? .infinity) - 2 * rating.presentation.padding }

  func words(_ words: String) throws -> TextBox {
    try TextBox(words.directed(inRightToLeftLayout: isRightToLeft), style: text, language: language, layouter: layouter)
  }

  /// With digits of one width, so that a column of numbers lines up.
  func number(_ number: String, isValue: Bool = false) throws -> TextBox {
    let style = text.falling(backOn: TextStyle(weight: isValue ? 600 : nil))
    return try TextBox(number, style: style, language: language, tabular: true, layouter: layouter)
  }

  /// One line, which ends in an ellipsis if it would be wider than `width`.
  func line(_ words: String, width: Double) throws -> TextBox {
    let whole = try self.words(words)
    return try whole.width <= width ? whole : lines(of: words, in: text, width: width, limit: 1).boxes.first ?? whole
  }

  func title(_ words: String?, width: Double) throws -> Paragraph.Lines {
    var style = text.falling(backOn: TextStyle(weight: 700))
    style.size = (1.2 * fontSize).rounded()
    return try locating(option: "title") {
      try words.visibleText.map { try lines(of: $0, in: style, width: max(width, 16 * fontSize), limit: 2) }
        ?? Paragraph.Lines()
    }
  }

  private func lines(of words: String, in style: TextStyle, width: Double, limit: Int) throws -> Paragraph.Lines {
    try Paragraph(
      words, typeface: style.typeface, isRightToLeft: words.runsRightToLeft(inRightToLeftLayout: isRightToLeft),
      language: language, layouter: layouter
    ).lines(in: [style], width: width, limit: limit)
  }

  /// - Parameters:
  ///   - number: A value.
  ///   - size: In ems of the other text.
  ///   - color: If not the other text's.
  func large(_ number: String, size: Double, color: Color? = nil) throws -> TextBox {
    var style = text.falling(backOn: TextStyle(weight: 600))
    (style.size, style.color) = (max(1, (size * fontSize).rounded()), color ?? style.color)
    return try TextBox(number, style: style, language: language, layouter: layouter)
  }

  /// `ems` is its largest size, in ems of the other text.
  func logo(_ icon: Icon, within ems: Size = Size(width: 4, height: 1.3)) throws -> Logo {
    try Logo(
      icon, within: Size(width: ems.width * fontSize, height: (ems.height * fontSize).rounded()),
      color: rating.logoColor, ink: text.color ?? .black, on: rating.presentation,
      coloring: rating.iconColoring, layouter: layouter)
  }

  /// The finished scene: `body` under the logo and the title, and inside the padding. They are centred over a body that
  /// `isCentered`.
  func scene(of body: [Node], size: Size, logo icon: Icon?, title: String?, isCentered: Bool, spoken: [String]) throws
    -> Scene
  {
    let (lines, padding) = (try self.title(title, width: size.width), rating.presentation.padding)
    let logo = try icon.map { try self.logo($0, within: Size(width: 10, height: 2)) }
    var column = Column(
      width: lines.boxes.reduce(max(size.width, logo?.size.width ?? 0)) { max($0, $1.width) },
      share: isCentered ? 0.5 : 0, isRightToLeft: isRightToLeft)
    if let logo { column.add(logo.makeNodes(), size: logo.size, gapAfter: 0.8 * fontSize) }
    column.add(lines, gapAfter: 0.6 * fontSize)
    column.add(body, size: size)
    let whole = column.scene
    return Scene(
      content: whole.size,
      nodes: padding == 0 ? whole.nodes : whole.nodes.map { $0.moved(by: Point(x: padding, y: padding)) },
      accessibleText: spoken.joined(separator: "; "), metrics: .init(em: fontSize, baseline: whole.size.height),
      presentation: rating.presentation)
  }

  /// The items and texts of a rating that has this style's look.
  ///
  /// - Parameters:
  ///   - rating: Gives the value and the count.
  ///   - drawsItems: False if the caller shows the value without the items, as a bar or a number.
  func parts(of rating: Rating, drawsItems: Bool) throws -> (items: ItemBlock, texts: RatingTexts) {
    let placed = try PlacedValue(rating, limits: layouter.limits)
    let items = try ItemBlock(rating, preset: preset, placed: placed, isRightToLeft: isRightToLeft, layouter: layouter)
    let drawsStars = drawsItems && items.isStarShaped
    return (items, try RatingTexts(rating: rating, placed: placed, drawsStars: drawsStars, language: language))
  }
}

/// The rows that stand beside a summary's average.
protocol SummaryRows {
  /// The size that they take if nothing limits or stretches them.
  var naturalSize: Size { get }
  /// The widths that they can take.
  var widths: ClosedRange<Double> { get }
  /// What a screen reader says for each.
  var spokenRows: [String] { get }

  func draw(at origin: Point, width: Double, into nodes: inout [Node])
}

import StarGeometry

/// The parts that the six website badges share, and the face around them.
///
/// Methods take lengths for a `font-size` of 14, and multiply them by `unit`.
final class WebsiteBadge {
  /// A style's content, and the face that it has unless it draws its own.
  struct Arrangement {
    var content: Block?
    /// The label and the grade that it shows, for the accessible text.
    var label: String?
    var grade: String?
    /// The space between the content and the edge of the face. Nil if the content includes the face.
    var inset: Size?
    /// The radius is limited to half the face's height.
    var cornerRadius = 14.0
    var alignment = Presentation.Alignment.center
    /// How many of the content's first nodes do not depend on the value or the count.
    var recurringNodeCount = 0
  }

  let badge: Badge
  /// The badge's rating, with the defaults of a website badge.
  let rating: Rating
  let texts: RatingTexts
  let palette: BadgePalette
  let isRightToLeft: Bool
  let layouter: Layouter
  var unit: Double

  /// A longer scale is drawn on five items, unless `items` says otherwise.
  private static let maximumItemCount = 7

  init(_ badge: Badge, layouter: Layouter) throws {
    var rating = badge.rating
    if rating.itemCount == nil, Double(rating.maximum) - Double(rating.minimum) > Double(Self.maximumItemCount) {
      rating.itemCount = 5
    }
    rating.showsCountByDefault = true
    rating.showsLeadingLabel = rating.explicitLeadingLabel ?? true
    let placed = try PlacedValue(rating, limits: layouter.limits)
    let language = try layouter.language(for: rating.presentation.locale)
    palette = BadgePalette(for: badge, placed: placed)
    rating.presentation = palette.presentation
    let drawsStars = badge.style != .score && rating.onIcon == nil && rating.shape != .heart && rating.shape != .circle
    texts = try RatingTexts(rating: rating, placed: placed, drawsStars: drawsStars, language: language)
    isRightToLeft = rating.presentation.isRightToLeft(in: language)
    unit = (rating.presentation.text.size ?? 14) / 14
    self.badge = badge
    self.rating = rating
    self.layouter = layouter
  }

  func makeLayout() throws -> Layout {
    let arrangement =
      switch badge.style {
      case .pill: try arrangePill()
      case .score: try arrangeScore()
      case .stack: try arrangeStack()
      case .seal: try arrangeSeal()
      case .laurel: try arrangeLaurel()
      default: try arrangePanel()
      }
    let presentation = palette.presentation
    let content = arrangement.content ?? Block(nodes: [], size: Size(1))
    // Without a face, the margin holds the ascenders and descenders that reach beyond their blocks.
    let inset = arrangement.inset.map { palette.face == nil ? Size(width: 0, height: scale(4)) : $0 } ?? Size(0)
    let naturalSize = Size(width: content.size.width + 2 * inset.width, height: content.size.height + 2 * inset.height)
    let corner = Point(x: presentation.padding, y: presentation.padding)
    var size = naturalSize
    var nodes: [Node] = []
    nodes.reserveCapacity(24)
    if let face = palette.face, arrangement.inset != nil {
      size = presentation.stretched(naturalSize)
      let radius = presentation.backgroundRadius > 0 ? presentation.backgroundRadius : unit * arrangement.cornerRadius
      drawFace(Rect(origin: corner, size: size), radius: min(radius, size.shorterSide / 2), color: face, into: &nodes)
    }
    let shares = (presentation.alignment ?? arrangement.alignment).shares
    let offset = Point(
      x: inset.width + ((size.width - naturalSize.width) * (isRightToLeft ? 1 - shares.x : shares.x)).rounded(.down),
      y: inset.height + ((size.height - naturalSize.height) * shares.y).rounded(.down))
    let recurringNodeCount = nodes.count + arrangement.recurringNodeCount
    content.draw(at: corner + offset, into: &nodes)
    var scene = Scene(
      content: size, nodes: nodes,
      accessibleText: try texts.accessibleText(label: arrangement.label, grade: arrangement.grade),
      metrics: .init(em: 14 * unit, baseline: corner.y + size.height / 2 + scale(5)), presentation: presentation)
    scene.background = nil
    scene.recurringNodeCount = recurringNodeCount
    return Layout(scene: scene, texts: texts)
  }

  /// Returns `length` times `unit`, in whole pixels.
  func scale(_ length: Double) -> Double { max(1, (length * unit).rounded()) }

  private func drawFace(_ frame: Rect, radius: Double, color: Color, into nodes: inout [Node]) {
    let key = SIMD4(frame.width, frame.height, radius, 0)
    let makeOutline = { (inset: Double) in
      Region.rectangle(Rect(size: frame.size).inset(by: inset), radius: max(0, radius - inset))
    }
    // Under an opaque border the face stops short of the edge, where it would show as a fringe.
    let inset = palette.border.isOpaque ? 0.5 : 0
    if !color.isClear {
      nodes.append(
        .fill(layouter.figure("face", key + SIMD4(0, 0, 0, inset)) { makeOutline(inset) }, at: frame.origin, color))
    }
    guard !palette.border.isClear else { return }
    let border = layouter.figure("face border", key) { makeOutline(0).subtracting(makeOutline(1)) }
    nodes.append(.fill(border, at: frame.origin, palette.border))
  }
}

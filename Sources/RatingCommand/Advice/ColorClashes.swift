import RatingLayout
import RatingOptions

extension Configurable {
  /// Tells the user where one of their own colours lies on another and the two have a contrast of under 3:1.
  func reportColorClashes() {
    typealias Given = (key: String, color: Color?)
    let rating = (self as? any ShowsRating)?.shownRating
    let (text, items): (Given, Given) = (("text-color", presentation.text.color), ("on-color", rating?.onColor))
    let pairs: [(mark: Given, ground: Given)]
    if let badge = self as? Badge, !badge.style.isForWebsites {
      let hasBrand = badge.color == nil && badge.style != .social
      let segment: Given = hasBrand ? ("brand-color", presentation.brandColor) : ("color", badge.color)
      pairs = [(text, segment), (items, segment), (text, ("label-color", badge.labelColor))]
    } else {
      let isOverlay = (self as? Card)?.style == .overlay
      let ground: Given = isOverlay ? ("plate-color", rating?.plateColor) : ("background", presentation.background)
      pairs = [(text, ground), (items, ground)]
    }
    for (mark, ground) in pairs {
      let seen = { (color: Color?) in color.map(presentation.appearance.resolve)?.light }
      guard let ink = seen(mark.color), let under = seen(ground.color), under.alpha == 255,
        case let contrast = ink.over(under).contrast(with: under), contrast < 3
      else { continue }
      let ratio = ((10 * contrast).rounded(.down) / 10).plain
      Console.tell(
        "ratingsmith: --\(mark.key) on --\(ground.key) has a contrast of \(ratio):1, and needs 3:1 to be read")
    }
  }
}

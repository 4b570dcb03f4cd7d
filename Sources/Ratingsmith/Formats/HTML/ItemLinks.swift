import RatingLayout
import RatingSystem
import StarGeometry

/// A rating cut into one image for each item, so that each can be a link. That is all that mail clients allow.
package struct ItemLinks {
  /// From the lowest value to the highest.
  package let strips: [(path: String, scene: Scene, item: LinkableItem)]
  private let isRightToLeft: Bool

  /// - Parameter path: That of the whole image. The strips of `ask.png` are `ask-1.png`, `ask-2.png` and so on.
  package init(_ scene: Scene, items: [LinkableItem], path: String) throws {
    let isRightToLeft = items.count > 1 && items[0].middle > items[1].middle
    let (width, inner) = (
      scene.size.wholePixels().width, zip(items, items.dropFirst()).map { (($0.middle + $1.middle) / 2).rounded() }
    )
    let cuts = [isRightToLeft ? width : 0] + inner + [isRightToLeft ? 0 : width]
    guard Set(cuts).count == cuts.count else {
      throw RatingsmithError("the items are too small to be links", option: "link")
    }
    self.isRightToLeft = isRightToLeft
    strips = items.indices.map { index in
      let (start, end) = (cuts[index], cuts[index + 1])
      return (
        Files.path(path, withSuffix: "-\(index + 1)"), scene.strip(from: min(start, end), to: max(start, end)),
        items[index]
      )
    }
  }

  package func markup(_ kind: Embed.Kind, link: WebAddress, baseURL: WebAddress?) -> String {
    let totalWidth = strips.reduce(0) { $0 + $1.scene.size.width }
    let scale = kind == .email ? min(1, Embed.maximumEmailWidth / totalWidth) : 1
    let anchors = strips.map { path, scene, item in
      // Widths are rounded down, so that their sum stays within the maximum.
      let size = Size(width: max(1, (scene.size.width * scale).rounded(.down)), height: scene.size.height * scale)
      var embed = Embed(path: path, size: size, alt: item.spoken, isScaled: true)
      (embed.link, embed.baseURL) = (link.filled(with: item.value), baseURL)
      return HTML(trusted: embed.markup(kind))
    }
    let direction = isRightToLeft ? "rtl" : "ltr"
    // Outlook wraps anything but a table's cells.
    let cells: [HTML] = anchors.map { #"<td style="padding:0">\#($0)</td>"# }
    let row: HTML =
      kind == .email
      ? #"<table role="presentation" dir="\#(direction)" cellpadding="0" cellspacing="0" border="0"><tr>\#(each: cells)</tr></table>"#
      : #"<span dir="\#(direction)" style="white-space:nowrap">\#(each: anchors)</span>"#
    return row.source
  }
}

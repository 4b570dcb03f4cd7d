import CCairo
import RatingLayout
import StarGeometry

/// Draws icons and emoji with Cairo.
final class ArtworkPainter {
  private var documents = BoundedCache<UInt64, SVGDocument>(budget: 16)

  func draw(_ artwork: Artwork, as variant: ArtworkVariant, in frame: Rect, on context: CairoContext) throws {
    try context.saving {
      context.transform(offset: frame.origin)
      context.clip(to: Rect(size: frame.size).inset(by: -1))
      cairo.push_group(context.handle)
      // The two sides of a cut are added to each other, but an icon's own layers must cover each other as usual.
      cairo.set_operator(context.handle, CAIRO_OPERATOR_OVER)
      switch artwork.content {
      case .bitmap(let bitmap):
        // Recolouring visits every pixel, so the bitmap is first shrunk to eight times the frame, which is enough for
        // print.
        let needed =
          variant == .original ? bitmap : try bitmap.shrunk(longestSide: Int(8 * max(frame.width, frame.height)) + 1)
        context.paint(try CairoSurface(variant.recolor(needed)), filling: frame.size)
      case .vector(let source, let markup):
        let document = try documents.value(for: variant.id(of: artwork)) {
          guard variant != .original else { return try SVGDocument(source) }
          let recolored = CairoMarkup.recoloring(markup) { variant.recolor($0).hexWithoutAlpha }
          return try SVGDocument(Self.makeDocument(recolored, size: artwork.size))
        }
        try document.draw(filling: frame.size, on: context)
      }
      cairo.pop_group_to_source(context.handle)
      cairo.paint_with_alpha(context.handle, variant.opacity)
    }
  }

  /// Returns an SVG file of `size` around Cairo's `markup`.
  static func makeDocument(_ markup: String, size: Size) -> [UInt8] {
    let root =
      String(writing: { $0.appendSVGStartTag() }) + " width=\"\(size.width.plain)\" height=\"\(size.height.plain)\">"
    return Array((root + markup + "</svg>").utf8)
  }
}

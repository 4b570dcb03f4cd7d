import StarGeometry

/// A finished picture, in CSS pixels. Back ends draw it without knowing what it shows.
package struct Scene: Sendable {
  /// What an image needs to stand in a line of text, in the scene's pixels.
  package struct InlineMetrics: Sendable {
    /// The length that is shown as large as the surrounding font's size.
    package var em: Double
    /// The distance from the top to the line that goes on the text's baseline.
    package var baseline: Double
  }

  package var size: Size
  /// Painted in order.
  package var nodes: [Node]
  /// How many of the first nodes do not depend on the value or the count, and so recur in many scenes. It is only a hint.
  package var recurringNodeCount = 0
  package var accessibleText: String
  package var appearance: Appearance
  package var background: Color?
  /// Nil unless the image is for pasting into text.
  package var inlineMetrics: InlineMetrics?
  /// Whether its size was given, or is a card's, and so does not follow from what it shows.
  package var hasCanvas = false
  /// From 1 to 100, for whatever is compressed with loss.
  package var quality = Presentation.defaultQuality
  /// The requested resolution, in device pixels for every 96 of the scene's.
  package var dpi: Double?
  /// Whether a raster's size is rounded to the nearest pixel instead of up, so that A6 at 300 dpi is 1240×1748.
  package var roundsToNearestPixel = false
  /// The side of the smallest module of its QR codes, if it has any.
  package var qrModuleSize: Double?

  package init(size: Size, nodes: [Node], accessibleText: String, appearance: Appearance, background: Color? = nil) {
    self.size = size
    self.nodes = nodes
    self.accessibleText = accessibleText
    self.appearance = appearance
    self.background = background
  }

  /// A scene around content that has already been moved in by the padding.
  init(content: Size, nodes: [Node], accessibleText: String, metrics: InlineMetrics, presentation: Presentation) {
    // With `any`, the appearance was chosen to suit the background's light variant, so that variant must stay.
    let background = presentation.background.map { presentation.appearance == .any ? Color($0.light) : $0 }
    self.init(
      size: Size(width: content.width + 2 * presentation.padding, height: content.height + 2 * presentation.padding),
      nodes: nodes, accessibleText: accessibleText,
      appearance: presentation.drawnAppearance, background: background)
    inlineMetrics = presentation.isInline ? metrics : nil
    hasCanvas = presentation.width != nil || presentation.height != nil
  }

  package var photographs: [Photograph] {
    nodes.compactMap { if case .photograph(let placed) = $0 { placed.photograph } else { nil } }
  }

  /// Whether it has a photograph of its own, or a template that embeds one.
  package var hasPhotograph: Bool {
    nodes.contains {
      switch $0 {
      case .photograph: true
      case .layer(let placed): placed.layer.hasBitmap
      default: false
      }
    }
  }

  /// Returns the device pixels for each of the scene's in a raster file with this `scale` option.
  package func getPixelScale(for scale: Double) -> Double { dpi.map { scale * $0 / 96 } ?? scale }

  /// Returns the resolution to write into a raster file of this pixel scale, or nil if none was requested.
  package func getFileDPI(at pixelScale: Double) -> Double? { dpi.map { _ in 96 * pixelScale } }

  /// The background as a node, and then the nodes, for back ends that have no canvas to colour.
  package var nodesWithBackground: [Node] {
    guard let background, !background.isClear else { return nodes }
    return [.fill(Figure(.rectangle(Rect(size: size))), at: .zero, background)] + nodes
  }
}

/// One thing to paint.
package enum Node: Sendable {
  case fill(Figure, at: Point, Color)
  /// The gradient runs from the figure's top to its bottom.
  case gradient(Figure, at: Point, Gradient)
  /// The point is the start of the baseline, and the size is pixels per em.
  case text(TextRun, at: Point, size: Double, Color)
  indirect case picture(Picture)
  /// One picture to the left of a vertical line and another to its right.
  indirect case split(x: Double, left: Picture?, right: Picture?)
  indirect case photograph(PlacedPhotograph)
  indirect case layer(PlacedLayer)

  package func moved(by offset: Point) -> Node {
    switch self {
    case .fill(let figure, let origin, let color): .fill(figure, at: origin + offset, color)
    case .gradient(let figure, let origin, let gradient): .gradient(figure, at: origin + offset, gradient)
    case .text(let run, let origin, let size, let color): .text(run, at: origin + offset, size: size, color)
    case .picture(let picture): .picture(picture.moved(by: offset))
    case .split(let x, let left, let right):
      .split(x: x + offset.x, left: left?.moved(by: offset), right: right?.moved(by: offset))
    case .photograph(let placed): .photograph(placed.moved(by: offset))
    case .layer(let placed): .layer(placed.moved(by: offset))
    }
  }
}

/// Colours that blend from top to bottom.
package final class Gradient: Sendable {
  package let stops: [(offset: Double, color: RGBA)]
  package let id: UInt64

  /// From offsets between 0 and 1, each with 0xRRGGBBAA.
  init(_ stops: [(Double, UInt32)]) {
    self.stops = stops.map { ($0, RGBA(packed: $1)) }
    id =
      stops.reduce(into: ContentHash()) { hash, stop in
        hash.combine(stop.0)
        hash.combine(UInt64(stop.1))
      }.value
  }
}

extension Scene {
  /// The upright strip of it between two places.
  package func strip(from left: Double, to right: Double) -> Scene {
    var strip = self
    strip.size.width = right - left
    strip.nodes = nodes.map { $0.moved(by: Point(x: -left, y: 0)) }
    return strip
  }
}

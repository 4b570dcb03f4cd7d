import StarGeometry

/// Consecutive static elements of a template. Back ends rasterise or record it once and reuse the result.
package final class TemplateLayer: Sendable {
  /// A hash of the template's file, the layer's position in it and, if the template has text, how its fonts draw it.
  package let id: UInt64
  /// A checked SVG document of the whole page, in which only this layer is visible.
  package let source: [UInt8]
  package let pageSize: Size
  /// Whether the template embeds a bitmap, which lossy compression suits.
  package let hasBitmap: Bool

  package init(id: UInt64, source: [UInt8], pageSize: Size, hasBitmap: Bool) {
    self.id = id
    self.source = source
    self.pageSize = pageSize
    self.hasBitmap = hasBitmap
  }
}

/// A template's layer, positioned in a scene.
package struct PlacedLayer: Sendable {
  package let layer: TemplateLayer
  /// The rectangle that the template's page occupies in the scene.
  package let page: Rect

  func moved(by offset: Point, scale: Double = 1) -> PlacedLayer {
    PlacedLayer(layer: layer, page: page.transformed(scale: scale, offset: offset))
  }
}

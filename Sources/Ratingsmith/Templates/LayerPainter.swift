import CCairo
import RatingLayout
import StarGeometry

/// Renders the static layers of templates with librsvg, once for each size, and keeps the results.
final class LayerPainter {
  /// The part of a rendered page that is not transparent.
  private struct Raster {
    let image: CairoSurface
    /// In the page's pixels.
    let bounds: Rect
  }

  /// The side of the page at which a layer is tested for filters and bitmaps.
  private static let probeSide = 32.0

  private let limits: Limits
  private var rasters: RetainingCache<Raster?>
  private var bitmaps: RetainingCache<(bitmap: EmbeddedBitmap, bounds: Rect)?>
  /// Nil for a layer that cannot be kept as vectors.
  private var artworks: RetainingCache<Artwork?>

  init(limits: Limits) {
    self.limits = limits
    let byteBudget = min(96, 6 * limits.megapixels) * 1_000_000
    rasters = RetainingCache(budget: byteBudget)
    bitmaps = RetainingCache(budget: byteBudget)
    artworks = RetainingCache(budget: byteBudget)
  }

  func beginImage() {
    rasters.beginImage()
    bitmaps.beginImage()
    artworks.beginImage()
  }

  /// Paints onto pixels. The page's edges move to the nearest whole pixel.
  func paint(_ placed: PlacedLayer, scale: Double, on context: CairoContext) throws {
    let page = placed.page.transformed(scale: scale).roundedToNearest
    guard page.size.shorterSide > 0 else { return }
    let raster = try rasters.getValue(
      for: ContentHash.makeID(of: placed.layer.id, size: page.size), cost: { 512 + ($0?.image.byteCount ?? 0) },
      make: { try Self.rasterize(placed.layer, size: page.size) })
    if let raster { context.paint(raster.image, at: page.origin + raster.bounds.origin) }
  }

  /// Returns the layer as vectors if it has no filter or bitmap, and otherwise as pixels. Nil if it is blank.
  func embed(_ placed: PlacedLayer, settings: EmbeddingSettings) throws -> EmbeddedForm? {
    let layer = placed.layer
    let artwork = try artworks.getValue(
      for: layer.id, cost: { _ in 512 + layer.source.count }, make: { try Self.makeArtwork(of: layer) })
    if let artwork { return .vector(Picture(artwork: artwork, frame: placed.page)) }

    let page = placed.page
    let size = EmbeddingSettings.limit(page.transformed(scale: settings.layerScale).size, to: limits)
    let id = ContentHash.makeID(of: layer.id, size: size) &+ UInt64(settings.quality)
    let embedded = try bitmaps.getValue(
      for: id, cost: { 512 + ($0?.bitmap.byteCount ?? 0) },
      make: {
        try Self.rasterize(layer, size: size).map {
          (try EmbeddedBitmap($0.image, id: id, quality: settings.quality), $0.bounds)
        }
      })
    guard let (bitmap, bounds) = embedded else { return nil }
    let xScale = page.width / size.width
    let yScale = page.height / size.height
    let frame = Rect(
      minX: bounds.minX * xScale, minY: bounds.minY * yScale, maxX: bounds.maxX * xScale, maxY: bounds.maxY * yScale)
    return .bitmap(bitmap, frame: frame.transformed(offset: page.origin))
  }

  private static func rasterize(_ layer: TemplateLayer, size: Size) throws -> Raster? {
    let page = try CairoSurface(width: Int(size.width), height: Int(size.height))
    try page.draw { try SVGDocument(layer.source).draw(filling: size, on: $0) }
    guard let bounds = page.findVisibleBounds() else { return nil }
    guard bounds.size != size else { return Raster(image: page, bounds: bounds) }
    let cropped = try CairoSurface(width: Int(bounds.width), height: Int(bounds.height))
    try cropped.draw { $0.paint(page, at: .zero - bounds.origin) }
    return Raster(image: cropped, bounds: bounds)
  }

  private static func makeArtwork(of layer: TemplateLayer) throws -> Artwork? {
    let document = try SVGDocument(layer.source)
    let size = layer.pageSize
    // Cairo encodes a filter's result as a PNG, which is slow at the page's size.
    guard try CairoMarkup.elements(of: document, size: Size(probeSide)) != nil,
      let markup = try CairoMarkup.elements(of: document, size: size)
    else { return nil }
    return Artwork(
      id: layer.id, content: .vector(source: ArtworkPainter.makeDocument(markup, size: size), markup: markup),
      size: size,
      isOneColor: false, flatColors: [], edgeColors: [], profile: InkProfile(minX: 0, maxX: 1, columns: [1]),
      inkBounds: Rect(size: size))
  }
}

extension CairoSurface {
  /// Returns the smallest rectangle that has all pixels with any alpha, or nil if there is none.
  fileprivate func findVisibleBounds() -> Rect? {
    let pixels = pixels
    let width = width
    var bounds = Rect.null
    for row in 0..<height {
      let rowPixels = pixels[row * width..<(row + 1) * width]
      guard let first = rowPixels.firstIndex(where: { $0 != 0 }), let last = rowPixels.lastIndex(where: { $0 != 0 })
      else { continue }
      bounds = bounds.union(
        Rect(
          minX: Double(first - row * width), minY: Double(row), maxX: Double(last + 1 - row * width),
          maxY: Double(row + 1)))
    }
    return bounds.isNull ? nil : bounds
  }
}

import CCairo
import RatingLayout
import RatingSystem
import StarGeometry

/// Decodes photographs at the size that each back end needs, and draws them with Cairo.
final class PhotographPainter {
  /// Draws the static layers of templates, and the masks of their photographs.
  let layers: LayerPainter
  private let colors = ColorConverter()
  /// For the bands of one image, and for a picture that every row or every format shows. The budgets are in bytes.
  private var images = RetainingCache<CairoSurface>(budget: 8_000_000)
  private var bitmaps = RetainingCache<EmbeddedBitmap>(budget: 8_000_000)
  private let limits: Limits

  init(limits: Limits = .standard) {
    self.limits = limits
    layers = LayerPainter(limits: limits)
  }

  /// Allows what earlier images used to be evicted from the caches.
  func beginImage() {
    images.beginImage()
    bitmaps.beginImage()
    layers.beginImage()
  }

  /// Paints onto pixels. The frame's edges move to whole pixels, so that they are crisp.
  func paint(_ placed: PlacedPhotograph, scale: Double, on context: CairoContext) throws {
    let exact = placed.frame.transformed(scale: scale)
    let frame = placed.mask == nil ? exact.roundedToNearest : exact.roundedOutward
    guard frame.size.shorterSide > 0 else { return }
    let image = try images.getValue(
      for: placed.id(at: frame.size), cost: { 512 + $0.byteCount }, make: { try decode(placed, size: frame.size) })
    guard let mask = placed.mask else { return context.paint(image, at: frame.origin) }
    try context.paintMasked(
      in: frame, content: { context.paint(image, at: frame.origin) },
      mask: { try layers.paint(mask, scale: scale, on: context) })
  }

  /// Returns the pixels that are shown, for a vector format. A bitmap file is never enlarged. Nil if it has no area.
  func embed(_ placed: PlacedPhotograph, settings: EmbeddingSettings) throws -> EmbeddedForm? {
    guard placed.frame.size.shorterSide > 0 else { return nil }
    let isVector = [.svg, .xml, .gzip, nil].contains(FileKind(of: placed.photograph.file.bytes))
    let requestedSize = placed.frame.transformed(scale: settings.photographScale).size
    let size = EmbeddingSettings.limit(
      isVector || requestedSize.width < placed.crop.width ? requestedSize : placed.crop.size, to: limits)
    let id = placed.id(at: size) &+ UInt64(settings.quality)
    let bitmap = try bitmaps.getValue(
      for: id, cost: { 512 + $0.byteCount },
      make: { try EmbeddedBitmap(decode(placed, size: size), id: id, quality: settings.quality) })
    return .bitmap(bitmap, frame: placed.frame)
  }

  private func decode(_ placed: PlacedPhotograph, size: Size) throws -> CairoSurface {
    let file = placed.photograph.file
    return try inFile(file.name) { try PhotographSource(file).image(of: placed.crop, size: size, colors: colors) }
  }
}

extension PlacedPhotograph {
  /// A hash of what is shown, at a size.
  func id(at size: Size) -> UInt64 {
    var hash = ContentHash()
    hash.combine(photograph.file.contentHash)
    for number in [crop.minX, crop.minY, crop.maxX, crop.maxY, size.width, size.height] { hash.combine(number) }
    return hash.value
  }
}

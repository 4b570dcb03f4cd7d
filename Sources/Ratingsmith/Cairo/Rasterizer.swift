import CCairo
import RatingLayout
import StarGeometry

/// Paints scenes into pixels, reusing its memory and its stamps.
final class Rasterizer {
  /// Few enough for a band to stay in a processor's second-level cache while it is cleared, painted and read.
  private static let bandPixelCount = 128_000

  private let stamps = StampCache()
  private var memory = ByteBuffer()
  /// The pixels of scenes' recurring nodes. The budget is in bytes.
  private var recurringPixels = BoundedCache<UInt64, [UInt8]>(budget: 8_000_000)

  /// How many rows of the scene's image are best painted at a time.
  static func bandHeight(for scene: Scene, scale: Double, size: (width: Int, height: Int)) -> Int {
    var pictureArea = 0.0
    func add(_ picture: Picture?, scale: Double) {
      if let frame = picture?.frame { pictureArea += frame.width * frame.height * scale * scale }
    }
    for node in scene.nodes {
      switch node {
      case .picture(let picture): add(picture, scale: scale)
      case .split(_, let left, let right): for picture in [left, right] { add(picture, scale: scale) }
      case .text(let run, _, let size, _): for picture in run.pictures { add(picture, scale: scale * size) }
      case .fill, .gradient, .photograph, .layer: break
      }
    }
    // Icons and emoji that are too large for the stamp cache are drawn again for each band that they reach.
    let pixelCount = pictureArea > Double(StampCache.largestStampPixelCount) ? 8_000_000 : bandPixelCount
    // Every band goes through all the nodes, so there are at most 64.
    return max(pixelCount / size.width, size.height / 64 + 1)
  }

  /// Lends some rows of the image to `body`, as premultiplied ARGB with no gaps between them.
  func withPixels<Result>(
    of scene: Scene, scale: Double, width: Int, rows: Range<Int>, artwork: ArtworkPainter,
    photographs: PhotographPainter, body: (UnsafeBufferPointer<UInt32>) throws -> Result
  ) throws -> Result {
    let pixelCount = width * rows.count
    let bytes = memory.extend(by: pixelCount * 4)
    // Fresh memory takes longer to get from the system than to paint, so that of up to 16 megapixels is kept.
    defer { memory.clear(keepingUpTo: 64_000_000) }
    // Copying the face of a website badge, and not painting it again, saves an eighth of the time of its PNG at 2x.
    let key = pixelCount <= Self.bandPixelCount * 4 ? scene.hashRecurringNodes(scale: scale, rows: rows) : nil
    let cached = key.flatMap { recurringPixels[$0] }
    if let cached {
      bytes.initialize(from: cached, count: cached.count)
    } else if scene.background.map(scene.appearance.resolve)?.light.alpha != 255 {
      // An opaque background replaces every pixel, whatever the last image left there.
      bytes.initialize(repeating: 0, count: pixelCount * 4)
    }
    let surface = try CairoSurface(
      owning: cairo.image_surface_create_for_data(
        bytes, CAIRO_FORMAT_ARGB32, Int32(width), Int32(rows.count), Int32(width * 4)))
    try surface.draw { context in
      context.transform(offset: Point(x: 0, y: -Double(rows.lowerBound)))
      let painter = CairoPainter(
        context: context, appearance: scene.appearance, artwork: artwork, photographs: photographs,
        raster: (surface, rows, stamps), scale: scale)
      guard let key else { return try painter.paint(scene) }
      if cached == nil {
        try painter.paint(scene.nodes[..<scene.recurringNodeCount])
        cairo.surface_flush(surface.handle)
        recurringPixels.store(
          Array(UnsafeBufferPointer(start: bytes, count: pixelCount * 4)), for: key, cost: pixelCount * 4)
      }
      try painter.paint(scene.nodes[scene.recurringNodeCount...])
    }
    return try body(UnsafeBufferPointer(surface.pixels))
  }
}

extension Scene {
  /// Returns a hash of all that decides the pixels of the recurring nodes in `rows`. Nil if they cannot be cached.
  fileprivate func hashRecurringNodes(scale: Double, rows: Range<Int>) -> UInt64? {
    guard recurringNodeCount > 0, recurringNodeCount <= nodes.count, background == nil else { return nil }
    var hash = ContentHash()
    for number in [scale, size.width, Double(rows.lowerBound), Double(rows.upperBound)] { hash.combine(number) }
    func combine(_ id: UInt64, at origin: Point, _ color: Color) {
      hash.combine(id)
      hash.combine(origin.x)
      hash.combine(origin.y)
      hash.combine(UInt64(appearance.resolve(color).light.packed))
    }
    for node in nodes[..<recurringNodeCount] {
      switch node {
      case .fill(let figure, let origin, let color): combine(figure.id, at: origin, color)
      case .text(let run, let origin, let size, let color) where run.pictures.isEmpty:
        combine(run.id ^ size.bitPattern, at: origin, color)
      default: return nil
      }
    }
    return hash.value
  }
}

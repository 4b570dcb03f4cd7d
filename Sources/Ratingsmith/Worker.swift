import RatingLayout

/// Everything needed to lay out and encode images, with its caches. One thread uses it at a time.
package final class Worker {
  package let layouter: Layouter
  package let svgWriter: SVGWriter
  let pngEncoder = PNGEncoder()
  private let rasterizer = Rasterizer()
  private let artworkPainter = ArtworkPainter()
  private let photographPainter: PhotographPainter
  private var buffer = ByteBuffer()

  package init(limits: Limits = .standard) {
    layouter = Layouter(resources: Resources(), limits: limits)
    photographPainter = PhotographPainter(limits: limits)
    svgWriter = SVGWriter(encoder: pngEncoder, photographs: photographPainter)
  }

  package func bytes(of subject: any Subject, as format: Format, scale: Double) throws -> [UInt8] {
    try bytes(of: layouter.layout(subject, withControl: format.traits.needsControl), as: format, scale: scale)
  }

  /// One layout can serve any number of formats and scales.
  package func bytes(of layout: Layout, as format: Format, scale: Double) throws -> [UInt8] {
    defer { buffer.clear(keepingUpTo: 1_000_000) }
    photographPainter.beginImage()
    try format.traits.write(layout, layout.scene.getPixelScale(for: scale), self, &buffer)
    return buffer.bytes
  }

  /// Lends Cairo's pixels to `body`: premultiplied ARGB, row by row with no gaps.
  func withPixels<Result>(
    of scene: Scene, scale: Double, _ body: (UnsafeBufferPointer<UInt32>, _ width: Int) throws -> Result
  ) throws -> Result {
    let size = try layouter.limits.pixelSize(of: scene, scale: scale)
    return try rasterizer.withPixels(
      of: scene, scale: scale, width: size.width, rows: 0..<size.height, artwork: artworkPainter,
      photographs: photographPainter
    ) {
      try body($0, size.width)
    }
  }

  /// Lends the same pixels in bands of rows, from the top. For a large image that is quicker, and takes less memory.
  func forEachBand(
    of scene: Scene, scale: Double, size: (width: Int, height: Int),
    _ body: (UnsafeBufferPointer<UInt32>) throws -> Void
  ) throws {
    let height = Rasterizer.bandHeight(for: scene, scale: scale, size: size)
    for top in stride(from: 0, to: size.height, by: height) {
      try rasterizer.withPixels(
        of: scene, scale: scale, width: size.width, rows: top..<min(top + height, size.height), artwork: artworkPainter,
        photographs: photographPainter, body: body)
    }
  }

  /// A copy of those pixels.
  package func bitmap(of scene: Scene, scale: Double) throws -> Bitmap {
    try withPixels(of: scene, scale: scale) { Bitmap(width: $1, height: $0.count / $1, pixels: Array($0)) }
  }

  /// Decodes and compresses the scene's pictures, for a PDF that any thread may then add the page to.
  package func makePDFPage(of scene: Scene) throws -> DocumentPage { try makePage(of: scene, defaultDPI: 300) }

  /// Returns the scene as one of Cairo's vector surfaces writes it.
  func makeDocument(_ kind: CairoDocument.Kind, of scene: Scene) throws -> [UInt8] {
    let page = if case .pdf = kind { try makePDFPage(of: scene) } else { try makePage(of: scene, defaultDPI: 96) }
    let writer = DocumentWriter(kind, artwork: artworkPainter)
    return try writer.add(page) + writer.finish()
  }

  private func makePage(of scene: Scene, defaultDPI: Double) throws -> DocumentPage {
    photographPainter.beginImage()
    return try DocumentPage(
      scene, settings: EmbeddingSettings(for: scene, defaultDPI: defaultDPI), photographs: photographPainter)
  }
}

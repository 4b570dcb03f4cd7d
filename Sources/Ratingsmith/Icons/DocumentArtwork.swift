import CCairo
import RatingLayout
import StarGeometry

/// The icons, emoji and bitmaps of one PDF or Cairo SVG. Cairo stores a surface once however often it is painted, so each
/// picture is recorded once and kept for later pages. It must be painted straight onto the page, since
/// a group around it would get a copy of its own.
final class DocumentArtwork {
  /// An artwork is stored in at most two tints. Stored copies work in every viewer and editor, and two are enough for
  /// on and off items. Any further tint is painted using the opaque copy as a mask.
  private struct Tints {
    var opaque: RGBA?
    var other: RGBA?

    /// The stored tint to draw `color` with.
    mutating func source(for color: RGBA) -> RGBA {
      if color == opaque || color == other { return color }
      if other == nil, opaque != nil || color.alpha < 255 {
        other = color
        return color
      }
      let mask = opaque ?? color.withAlpha(255)
      opaque = mask
      return mask
    }
  }

  /// In pixels. Cairo places nothing more finely than this, so a smaller picture has no area.
  private static let smallestSide = 1.0 / 256

  private let painter: ArtworkPainter
  /// Recordings and bitmaps. The budget is in bytes.
  private var surfaces = RetainingCache<CairoSurface>(budget: 32_000_000)
  /// By the artwork's id.
  private var tints: [UInt64: Tints] = [:]
  private var embeddedNodes: [Int: DocumentPage.EmbeddedNode] = [:]

  init(painter: ArtworkPainter) { self.painter = painter }

  func begin(_ page: DocumentPage) {
    surfaces.beginImage()
    embeddedNodes = page.embeddedNodes
  }

  /// Draws the photograph or the layer that is the current page's node at `index`.
  func drawEmbeddedNode(at index: Int, on context: CairoContext) throws {
    guard let node = embeddedNodes[index] else { return }
    guard let mask = node.mask else { return try draw(node.form, on: context) }
    try context.paintMasked(
      in: node.form.frame, content: { try draw(node.form, on: context) }, mask: { try draw(mask, on: context) })
  }

  private func draw(_ form: EmbeddedForm, on context: CairoContext) throws {
    switch form {
    case .vector(let picture):
      try draw(picture.artwork, as: .original, in: picture.frame, on: context)
    case .bitmap(let bitmap, let frame):
      let image = try surfaces.getValue(for: bitmap.id, cost: \.byteCount) { try Self.makeSurface(of: bitmap) }
      context.saving {
        context.transform(offset: frame.origin)
        context.map(Rect(size: Size(width: Double(bitmap.width), height: Double(bitmap.height))), onto: frame.size)
        context.paint(image, at: .zero)
      }
    }
  }

  private static func makeSurface(of bitmap: EmbeddedBitmap) throws -> CairoSurface {
    switch bitmap.content {
    case .pixels(let pixels):
      return try CairoSurface(pixels)
    case .jpeg(let bytes):
      // A document stores the attached JPEG, and never reads the pixels.
      let image = try CairoSurface(width: bitmap.width, height: bitmap.height, format: CAIRO_FORMAT_RGB24)
      try image.attach(jpeg: bytes)
      return image
    }
  }

  func draw(_ artwork: Artwork, as variant: ArtworkVariant, in frame: Rect, on context: CairoContext) throws {
    let tint: RGBA? = if case .tinted(let color) = variant { color } else { nil }
    let stored = tint.map { ArtworkVariant.tinted(tints[artwork.id, default: Tints()].source(for: $0)) } ?? variant
    // The recording is made at the size that it has on the page, and is then only moved. If it were shrunk, a clip in it
    // could be left with no area, at which Cairo 1.16 ends the process.
    var page = cairo_matrix_t()
    cairo.get_matrix(context.handle, &page)
    guard frame.size.shorterSide >= Self.smallestSide else { return }
    let recording = try recording(of: artwork, as: stored, size: frame.size, scale: page.xx)
    let corner = frame.origin * page.xx + Point(x: page.x0, y: page.y0)
    context.saving {
      cairo.identity_matrix(context.handle)
      if let tint { context.setSource(tint) }
      guard stored == variant else { return cairo.mask_surface(context.handle, recording.handle, corner.x, corner.y) }
      context.paint(recording, at: corner)
    }
  }

  private func recording(of artwork: Artwork, as variant: ArtworkVariant, size: Size, scale: Double) throws
    -> CairoSurface
  {
    // Frames of one size differ in their last digits, depending on where they are.
    let size = Size(width: (size.width * 4_096).rounded() / 4_096, height: (size.height * 4_096).rounded() / 4_096)
    return try surfaces.getValue(
      for: ContentHash.makeID(of: variant.id(of: artwork), size: size), cost: { _ in 100_000 },
      make: { [painter] in
        var extents = cairo_rectangle_t(
          x: 0, y: 0, width: (size.width * scale).rounded(.up), height: (size.height * scale).rounded(.up))
        let recording = try CairoSurface(owning: cairo.recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, &extents))
        try recording.draw { context in
          context.transform(scale: scale)
          try painter.draw(artwork, as: variant, in: Rect(size: size), on: context)
        }
        return recording
      })
  }
}

import RatingLayout
import StarGeometry

/// Pixels in the form in which an SVG or a PDF stores them.
final class EmbeddedBitmap: Sendable {
  enum Content: Sendable {
    case jpeg([UInt8])
    /// For an image with transparent pixels.
    case pixels(Bitmap)
  }

  /// A hash of the pixels and their compression.
  let id: UInt64
  let width: Int
  let height: Int
  let content: Content

  /// - Parameters:
  ///   - image: The pixels.
  ///   - id: Identifies `image` and `quality`.
  ///   - quality: The JPEG quality, used if `image` is opaque.
  init(_ image: CairoSurface, id: UInt64, quality: Int) throws {
    self.id = id
    width = image.width
    height = image.height
    guard image.isOpaque else {
      content = .pixels(Bitmap(image))
      return
    }
    var jpeg = ByteBuffer()
    try withExtendedLifetime(image) {
      try JPEGEncoder.encode(UnsafeBufferPointer(image.pixels), width: image.width, quality: quality, into: &jpeg)
    }
    content = .jpeg(jpeg.bytes)
  }

  var byteCount: Int {
    switch content {
    case .jpeg(let bytes): bytes.count
    case .pixels(let bitmap): 4 * bitmap.pixels.count
    }
  }
}

/// A photograph or a template's layer, ready to be written to an SVG or a PDF.
enum EmbeddedForm: Sendable {
  case vector(Picture)
  case bitmap(EmbeddedBitmap, frame: Rect)

  var frame: Rect {
    switch self {
    case .vector(let picture): picture.frame
    case .bitmap(_, let frame): frame
    }
  }
}

/// The resolution and the quality of the bitmaps in an SVG or a PDF.
struct EmbeddingSettings {
  /// Bitmap pixels for each pixel of the scene, for a photograph.
  let photographScale: Double
  /// The same for a layer that cannot be kept as vectors. It is at least 2, since a layer may have text.
  var layerScale: Double { max(2, photographScale) }
  let quality: Int

  /// - Parameter defaultDPI: Used if `scene` has no `dpi`.
  init(for scene: Scene, defaultDPI: Double = 96) {
    photographScale = (scene.dpi ?? defaultDPI) / 96
    quality = scene.quality
  }

  init() {
    photographScale = 1
    quality = Presentation.defaultQuality
  }

  /// Returns `size` in whole pixels, reduced to the limit for rasters, since a vector format has no limit of its own.
  static func limit(_ size: Size, to limits: Limits) -> Size {
    let areaScale = (Double(limits.megapixels) * 1e6 / (size.width * size.height)).squareRoot()
    let pixels = size.wholePixels(scale: min(1, areaScale, Double(Limits.imageSide) / max(size.width, size.height)))
    return Size(width: max(1, pixels.width), height: max(1, pixels.height))
  }
}

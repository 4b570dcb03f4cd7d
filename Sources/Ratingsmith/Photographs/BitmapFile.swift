import RatingLayout
import RatingSystem
import StarGeometry

/// What the header of a JPEG, WebP or PNG file says.
struct BitmapHeader {
  enum Channels {
    case grey, rgb, cmyk
  }

  /// In pixels, before the orientation is applied.
  var storedSize = Size(0)
  var orientation = Orientation.upright
  var mayHaveAlpha = false
  var channels = Channels.rgb
  /// The embedded ICC profile, or nothing.
  var profile: [UInt8] = []
}

/// Decoded pixels, and the part of them that was asked for.
typealias DecodedPart = (image: CairoSurface, part: Rect)

/// Reads one format of bitmap file.
protocol BitmapReader {
  static func header(of bytes: [UInt8]) throws -> BitmapHeader

  /// Decodes at least `part` of the stored pixels. It may reduce them, as long as `part` keeps `size` pixels.
  static func decode(_ bytes: [UInt8], header: BitmapHeader, part: Rect, size: Size) throws -> DecodedPart
}

/// A JPEG, WebP or PNG file whose header has been read and checked.
struct BitmapFile {
  let header: BitmapHeader
  private let bytes: [UInt8]
  private let reader: any BitmapReader.Type

  /// Nil for any other kind of file.
  init?(_ bytes: [UInt8], megapixelLimit: Int) throws {
    let name: String
    switch FileKind(of: bytes) {
    case .jpeg: (reader, name) = (JPEGReader.self, "JPEG")
    case .webP: (reader, name) = (WebPReader.self, "WebP")
    case .png: (reader, name) = (PNGReader.self, "PNG")
    default: return nil
    }
    self.bytes = bytes
    header = try reader.header(of: bytes)
    guard size.shorterSide > 0 else { throw RatingsmithError(damaged: name) }
    let hasTooManyPixels = size.width * size.height > Double(megapixelLimit) * 1e6
    guard !hasTooManyPixels, max(size.width, size.height) <= Double(Limits.bitmapFileSide) else {
      let limit = hasTooManyPixels ? "\(megapixelLimit) megapixels" : "32,000 pixels a side"
      throw RatingsmithError("the \(name) is \(size.width.plain)×\(size.height.plain), past the limit of \(limit)")
    }
  }

  /// In pixels, upright.
  var size: Size { header.orientation.turned(header.storedSize) }

  /// A part of the upright picture, in sRGB, at a size in whole pixels.
  func image(of part: Rect, size: Size, colors: ColorConverter) throws -> CairoSurface {
    let orientation = header.orientation
    let storedSize = orientation.turned(size)
    let decoded = try reader.decode(
      bytes, header: header, part: orientation.stored(part, in: header.storedSize), size: storedSize)
    // Cairo would take the fourth ink for alpha, so CMYK cannot wait until there are fewer pixels.
    if header.channels == .cmyk { try colors.convertInks(of: decoded.image, profile: header.profile) }
    let image = try decoded.image.resampled(decoded.part, to: storedSize)
    if header.channels != .cmyk { try colors.convert(image, from: header) }
    return try image.turned(orientation)
  }
}

extension RatingsmithError {
  init(damaged formatName: String) { self.init("the \(formatName) is damaged or cut short", hint: "Save it again.") }
}

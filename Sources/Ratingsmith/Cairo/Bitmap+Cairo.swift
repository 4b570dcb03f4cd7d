import RatingLayout
import StarGeometry

extension Bitmap {
  init(width: Int, height: Int, draw: (CairoContext) throws -> Void) throws {
    let surface = try CairoSurface(width: width, height: height)
    try surface.draw(draw)
    self.init(surface)
  }

  /// A copy of an ARGB32 image.
  init(_ image: CairoSurface) {
    self.init(width: image.width, height: image.height, pixels: withExtendedLifetime(image) { Array(image.pixels) })
  }

  /// Decodes a PNG, shrinking it if a side is longer than `longestSide`.
  package init(png bytes: [UInt8], longestSide: Int = .max) throws {
    try self.init(CairoSurface.decoding(png: bytes), longestSide: longestSide)
  }

  /// A copy with no side longer than `longestSide`.
  func shrunk(longestSide: Int) throws -> Bitmap {
    max(width, height) <= longestSide ? self : try Bitmap(CairoSurface(self), longestSide: longestSide)
  }

  private init(_ image: CairoSurface, longestSide: Int) throws {
    let scale = min(1, Double(longestSide) / Double(max(image.width, image.height)))
    let (width, height) = (
      max(1, (Double(image.width) * scale).rounded()), max(1, (Double(image.height) * scale).rounded())
    )
    try self.init(width: Int(width), height: Int(height)) {
      $0.paint(image, filling: Size(width: width, height: height))
    }
  }

  /// Maps each colour. The transform is given, and returns, premultiplied channels.
  func recolored(_ transform: (RGBA) -> RGBA) -> Bitmap {
    Bitmap(width: width, height: height, pixels: pixels.map { transform(RGBA(argb: $0)).argb })
  }
}

extension RGBA {
  /// From the channel order of Cairo's pixels.
  package init(argb: UInt32) { self.init(packed: argb << 8 | argb >> 24) }
  package var argb: UInt32 { packed >> 8 | packed << 24 }

  package var premultiplied: RGBA {
    let scaled = { (channel: UInt8) in UInt8(truncatingIfNeeded: (UInt32(channel) &* UInt32(alpha) &+ 127) / 255) }
    return RGBA(red: scaled(red), green: scaled(green), blue: scaled(blue), alpha: alpha)
  }

  /// Red, green, blue and alpha, as Cairo hands a colour to pixman.
  var premultipliedIn16Bits: SIMD4<UInt16> { SIMD4(withAlpha(255).fractions * fractions.w * 65_535 + 0.5) }

  package var unpremultiplied: RGBA {
    if alpha == 0 || alpha == 255 { return self }
    let scaled = { (channel: UInt8) in UInt8(clamping: (UInt32(channel) * 255 + UInt32(alpha / 2)) / UInt32(alpha)) }
    return RGBA(red: scaled(red), green: scaled(green), blue: scaled(blue), alpha: alpha)
  }
}

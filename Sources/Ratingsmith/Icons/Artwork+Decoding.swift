import RatingLayout
import RatingSystem
import StarGeometry

extension Artwork {
  /// The longer side of an SVG icon's coordinate space.
  private static let vectorSide = 256.0
  /// The longest side, in pixels, at which a bitmap icon is kept.
  private static let bitmapSide = 2_048.0

  static func decode(_ icon: Icon) throws -> Artwork {
    try inFile(icon.name) {
      let bytes = try icon.checkedContents()
      guard let artwork = try BitmapFile(bytes, megapixelLimit: Limits.iconMegapixels).map(bitmap) ?? svg(bytes) else {
        throw RatingsmithError(
          "the icon draws nothing", hint: "It must hold its own picture: other files and URLs are not loaded.")
      }
      return artwork
    }
  }

  /// Nil if the bitmap is blank.
  convenience init?(_ bitmap: Bitmap) {
    let id = bitmap.pixels.withUnsafeBytes { ContentHash(bytes: $0).value } &+ UInt64(bitmap.width)
    self.init(
      id: id, content: .bitmap(bitmap), size: Size(width: Double(bitmap.width), height: Double(bitmap.height)),
      sample: bitmap)
  }

  /// Takes the ink's extent and colours from a sample rendering.
  private convenience init?(id: UInt64, content: Content, size: Size, sample: Bitmap) {
    var columns = [Double](repeating: 0, count: sample.width)
    var (lowest, highest) = (SIMD4<UInt8>(repeating: 255), SIMD4<UInt8>(repeating: 0))
    var previous: UInt32 = 0
    var (firstRowStart, lastRowStart) = (Int.max, 0)
    for rowStart in stride(from: 0, to: sample.pixels.count, by: sample.width) {
      for (column, pixel) in sample.pixels[rowStart..<rowStart + sample.width].enumerated() where pixel >> 24 >= 4 {
        columns[column] += Double(pixel >> 24)
        (firstRowStart, lastRowStart) = (min(firstRowStart, rowStart), rowStart)
        // Faint pixels are skipped, since premultiplying leaves too few bits to tell their colour.
        guard pixel != previous, pixel >> 24 >= 48 else { continue }
        let color = RGBA(argb: pixel).unpremultiplied
        let channels = SIMD4(color.red, color.green, color.blue, 0)
        (lowest, highest, previous) = (pointwiseMin(lowest, channels), pointwiseMax(highest, channels), pixel)
      }
    }
    guard let first = columns.firstIndex(where: { $0 > 0 }), let last = columns.lastIndex(where: { $0 > 0 }) else {
      return nil
    }
    let (width, pixelCount) = (Double(sample.width), Double(sample.pixels.count))
    let (left, right) = (Double(first) / width, Double(last + 1) / width)
    let (top, bottom) = (Double(firstRowStart) / pixelCount, Double(lastRowStart + sample.width) / pixelCount)
    let inkShare = columns.reduce(0, +) / 255 / (pixelCount * (right - left) * (bottom - top))
    self.init(
      id: id, content: content, size: size, isOneColor: (pointwiseMax(highest, lowest) &- lowest).max() <= 16,
      flatColors: Self.flatColors(in: sample), edgeColors: inkShare > 0.75 ? [] : Self.findEdgeColors(in: sample),
      profile: InkProfile(minX: left, maxX: right, columns: Array(columns[first...last])),
      inkBounds: Rect(
        minX: left * size.width, minY: top * size.height, maxX: right * size.width, maxY: bottom * size.height))
  }

  private static func flatColors(in sample: Bitmap) -> [RGBA] {
    // Every seventh pixel finds any colour that covers a fiftieth of the picture.
    let opaque = stride(from: 0, to: sample.pixels.count, by: 7).map { sample.pixels[$0] }.filter { $0 >> 24 == 255 }
    let counts = Dictionary(opaque.map { ($0, 1) }, uniquingKeysWith: +)
    return counts.filter { $1 * 50 > opaque.count }.sorted { ($0.value, $0.key) > ($1.value, $1.key) }.prefix(6).map {
      RGBA(argb: $0.key)
    }
  }

  /// Returns the colours that make up at least an eighth of the opaque pixels next to transparent ones.
  private static func findEdgeColors(in sample: Bitmap) -> [RGBA] {
    // Keyed by the top two bits of each channel, so that the shades of a gradient count together.
    var buckets: [UInt32: (color: RGBA, count: Int)] = [:]
    for rowStart in stride(from: 0, to: sample.pixels.count, by: sample.width * (1 + sample.height / 64)) {
      var previous: UInt32?
      var wasTransparent = true
      for pixel in sample.pixels[rowStart..<rowStart + sample.width] {
        let alpha = pixel >> 24
        guard alpha < 32 || alpha > 224 else { continue }
        let isTransparent = alpha < 32
        if isTransparent != wasTransparent, let edge = isTransparent ? previous : pixel {
          buckets[edge & 0xC0C0C0, default: (RGBA(argb: edge).unpremultiplied.withAlpha(255), 0)].count += 1
        }
        previous = pixel
        wasTransparent = isTransparent
      }
    }
    let total = buckets.values.reduce(0) { $0 + $1.count }
    return buckets.sorted { $0.key < $1.key }.filter { 8 * $0.value.count >= total }.map(\.value.color)
  }

  private static func bitmap(_ file: BitmapFile) throws -> Artwork? {
    let scale = min(1, bitmapSide / max(file.size.width, file.size.height))
    let size = Size(
      width: max(1, (file.size.width * scale).rounded()), height: max(1, (file.size.height * scale).rounded()))
    return Artwork(Bitmap(try file.image(of: Rect(size: file.size), size: size, colors: ColorConverter())))
  }

  private static func svg(_ bytes: [UInt8]) throws -> Artwork? {
    let source = try SVGPreparation.prepare(bytes)
    let document = try SVGDocument(source)
    guard document.size.shorterSide > 0 else { return nil }
    guard max(document.size.width, document.size.height) / document.size.shorterSide <= Limits.iconAspectRatio else {
      throw RatingsmithError(
        "one side is more than 1,000 times as long as the other", hint: "Correct its viewBox, width or height.")
    }
    let size = Rect(size: Size(vectorSide)).fitting(document.size).size
    let rasterize = { (scale: Double) in
      let pixels = Size(width: max(1, (size.width * scale).rounded()), height: max(1, (size.height * scale).rounded()))
      return try Bitmap(width: Int(pixels.width), height: Int(pixels.height)) {
        try document.draw(filling: pixels, on: $0)
      }
    }
    let id = bytes.withUnsafeBytes { ContentHash(bytes: $0).value }
    // Filters and masks reach Cairo as pixels at the drawing's size, so such an icon is better kept as a larger bitmap.
    guard let markup = try CairoMarkup.elements(of: document, size: size) else { return Artwork(try rasterize(4)) }
    return Artwork(id: id, content: .vector(source: source, markup: markup), size: size, sample: try rasterize(2))
  }
}

extension Icon {
  /// The file, decompressed if it is gzipped, once it is known to be small enough and of a kind that can be drawn.
  func checkedContents() throws -> [UInt8] {
    let contents = bytes.starts(with: [0x1F, 0x8B]) ? try Self.gunzip(bytes) : bytes
    guard !contents.isEmpty else { throw RatingsmithError("the file is empty") }
    // Only the parser can tell for certain whether XML is SVG.
    if let kind = FileKind(of: contents), ![.png, .jpeg, .webP, .svg, .xml].contains(kind) {
      throw RatingsmithError(unsupportedIcon: kind)
    }
    guard bytes.count <= Limits.assetBytes else { throw RatingsmithError("the file is larger than the limit of 5 MB") }
    return contents
  }

  /// Decompresses a gzipped icon. librsvg could do this itself, but it would put no limit on the size.
  private static func gunzip(_ bytes: [UInt8]) throws -> [UInt8] {
    switch try Inflation(of: bytes, in: .gzip) {
    case .bytes(let inflated) where !inflated.starts(with: [0x1F, 0x8B]): return inflated
    case .tooLarge: throw RatingsmithError("decompressed, it is larger than the limit of 5 MB")
    case .bytes, .damaged: throw RatingsmithError("the compressed data is damaged, or is not SVG")
    }
  }
}

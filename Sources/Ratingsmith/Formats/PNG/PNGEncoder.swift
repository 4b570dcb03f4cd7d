import RatingLayout

/// Encodes Cairo's pixels as PNG: indexed where 256 colours keep within the error bound, and otherwise RGBA.
final class PNGEncoder {
  private struct TooManyColors: Error {}

  static let signature: [UInt8] = [0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A]

  /// The most bytes of rows in an embedded image that get the slower compressor.
  private static let largestEmbeddedByteCount = 400_000

  private var runs = PixelRuns()
  private var palette = Palette()
  private let compressor = Compressor(wrapper: .zlib)
  /// The filtered rows that are compressed.
  private var rows = ByteBuffer()

  /// - Parameters:
  ///   - size: The image's size in pixels.
  ///   - inks: What was painted, which the palette is built around.
  ///   - dpi: The resolution to record, if any.
  ///   - isEmbedded: Whether it goes inside an SVG, where it is made once for many files.
  ///   - output: Receives the file.
  ///   - forEachBand: Hands over the pixels as premultiplied ARGB, any number of whole rows at a time, from the top.
  ///     It is called a second time if a later band has too many colours for a palette.
  func encode(
    size: (width: Int, height: Int), inks: Inks, dpi: Double? = nil, isEmbedded: Bool = false,
    into output: inout ByteBuffer,
    forEachBand: (_ take: (UnsafeBufferPointer<UInt32>) throws -> Void) throws -> Void
  ) throws {
    let (width, height) = size
    defer { rows.clear(keepingUpTo: 32_000_000) }
    runs.removeAll()
    var hasFewValues = !inks.needsExactColors
    var stream = Compressor.PartialStream()
    func add(_ band: UnsafeBufferPointer<UInt32>) throws {
      if hasFewValues, runs.append(band, width: width) { return }
      let hasEarlierRuns = hasFewValues && runs.pixelCount > 0
      hasFewValues = false
      if hasEarlierRuns { throw TooManyColors() }
      filterAsRGBA(band, width: width, inks: inks)
      // Compressing each band while it is in the processor's cache also spares a copy of the whole image.
      if rows.count > Self.largestEmbeddedByteCount, try compressor.append(rows.contents, to: &stream) {
        rows.truncate(to: 0)
      }
    }
    do { try forEachBand(add) } catch is TooManyColors { try forEachBand(add) }
    if hasFewValues { palette.build(for: runs, inks: inks) }
    let isIndexed = hasFewValues && palette.isIndexable
    if hasFewValues { writeRowsFromPalette(width: width, isIndexed: isIndexed) }

    output.append(bytes: Self.signature)
    try output.appendChunk("IHDR") { chunk in
      chunk.append(bigEndian: UInt32(width))
      chunk.append(bigEndian: UInt32(height))
      chunk.append(byte: 8)
      chunk.append(bigEndian: isIndexed ? 0x0300_0000 : 0x0600_0000)
    }
    if let dpi {
      try output.appendChunk("pHYs") { chunk in
        for _ in 0..<2 { chunk.append(bigEndian: UInt32((dpi / 0.0254).rounded())) }
        // The unit is the metre.
        chunk.append(byte: 1)
      }
    }
    if isIndexed { try appendPalette(to: &output) }
    let effort = effort(isIndexed: isIndexed, isEmbedded: isEmbedded, height: height)
    try output.appendChunk("IDAT") { try compressor.compress(rows.contents, after: stream, effort: effort, into: &$0) }
    try output.appendChunk("IEND") { _ in }
  }

  /// libdeflate would take longer than all the other work together on most images. It gets the smallest, where it costs
  /// little, and large ones with many similar items side by side, where it finds much longer matches than ISA-L.
  private func effort(isIndexed: Bool, isEmbedded: Bool, height: Int) -> Compressor.Effort {
    if rows.count <= (isEmbedded ? Self.largestEmbeddedByteCount : 7_000) { return .careful(level: 5) }
    let hasManyItems = isIndexed && (400_000...4_000_000).contains(rows.count) && runs.runCount / height > 150
    return hasManyItems ? .careful(level: 7) : .quick
  }

  /// Writes the rows in the palette's colours, as indices or as RGBA. Even as RGBA the file is a quarter smaller,
  /// because the palette's few colours compress better than Cairo's many.
  private func writeRowsFromPalette(width: Int, isIndexed: Bool) {
    let colors = palette.colors
    let codes = palette.indices.map { isIndexed ? UInt32($0) &* 0x0101_0101 : colors[$0].packed.bigEndian }
    runs.appendRows(codes: codes, size: isIndexed ? 1 : 4, width: width, to: &rows)
  }

  private func appendPalette(to output: inout ByteBuffer) throws {
    let colors = palette.colors
    try output.appendChunk("PLTE") { chunk in
      for color in colors {
        let channels = chunk.extend(by: 3)
        (channels[0], channels[1], channels[2]) = (color.red, color.green, color.blue)
      }
    }
    guard let lastTranslucent = colors.lastIndex(where: { $0.alpha < 255 }) else { return }
    try output.appendChunk("tRNS") { chunk in
      for color in colors[...lastTranslucent] { chunk.append(byte: color.alpha) }
    }
  }

  /// For photographs: each pixel as its difference from the one to its left, which is PNG's filter 1.
  private func filterAsRGBA(_ pixels: UnsafeBufferPointer<UInt32>, width: Int, inks: Inks) {
    for rowStart in stride(from: 0, to: pixels.count, by: width) {
      let row = UnsafeBufferPointer(rebasing: pixels[rowStart..<rowStart + width])
      if row.isOpaque {
        appendFilteredRow(row)
      } else {
        inks.unpremultiply(row).withUnsafeBufferPointer(appendFilteredRow)
      }
    }
  }

  /// - Parameter row: ARGB with straight alpha.
  private func appendFilteredRow(_ row: UnsafeBufferPointer<UInt32>) {
    rows.append(byte: 1)
    let output = UnsafeMutableRawPointer(rows.extend(by: 4 * row.count))
    guard let pixels = row.baseAddress else { return }
    @inline(__always) func filter(_ pixel: UInt32, left: UInt32) -> UInt32 {
      // Subtracts four bytes at once, with no borrow from one to the next, and swaps red and blue.
      let difference = ((pixel | 0x8080_8080) &- (left & 0x7F7F_7F7F)) ^ ((pixel ^ ~left) & 0x8080_8080)
      return difference & 0xFF00_FF00 | difference >> 16 & 0xFF | (difference & 0xFF) << 16
    }
    output.storeBytes(of: filter(pixels[0], left: 0).littleEndian, as: UInt32.self)
    // No iteration depends on another, so the compiler vectorises this loop.
    for index in 1..<row.count {
      output.storeBytes(
        of: filter(pixels[index], left: pixels[index &- 1]).littleEndian, toByteOffset: index &* 4, as: UInt32.self)
    }
  }
}

extension ByteBuffer {
  fileprivate mutating func append(bigEndian value: UInt32) {
    withUnsafeBytes(of: value.bigEndian) { append(bytes: $0) }
  }

  fileprivate mutating func appendChunk(_ type: StaticString, contents write: (inout ByteBuffer) throws -> Void)
    throws
  {
    let start = count
    append(bigEndian: 0)
    append(type)
    try write(&self)
    let chunk = UnsafeMutableRawBufferPointer(mutating: contents)[start...]
    chunk.storeBytes(of: UInt32(chunk.count - 8).bigEndian, as: UInt32.self)
    append(bigEndian: try Compressor.checksum(of: UnsafeRawBufferPointer(rebasing: chunk.dropFirst(4))))
  }
}

/// Records a resolution in a WebP file. The format has no field for it, so it goes into an Exif chunk.
enum WebPResolution {
  private static let exifFlag: UInt8 = 0x08
  private static let alphaFlag: UInt8 = 0x10

  /// Returns `file`, which libwebp has written, in the extended format and with an Exif chunk.
  static func add(dpi: Double, to file: [UInt8], width: Int, height: Int) -> [UInt8] {
    var chunks = Array(file[12...])
    if !chunks.starts(with: "VP8X".utf8) {
      // Bit 28 of a lossless stream's header, which follows its signature byte, says whether it uses alpha.
      let hasAlpha = chunks.starts(with: "VP8L".utf8) && chunks[12] & 0x10 != 0
      let header = encode(Int(hasAlpha ? alphaFlag : 0), 4) + encode(width - 1, 3) + encode(height - 1, 3)
      chunks = makeChunk("VP8X", header) + chunks
    }
    chunks[8] |= exifFlag
    return makeChunk("RIFF", Array("WEBP".utf8) + chunks + makeChunk("EXIF", makeExif(dpi: dpi)))
  }

  /// Returns a little-endian TIFF directory with XResolution, YResolution and ResolutionUnit (inch).
  private static func makeExif(dpi: Double) -> [UInt8] {
    let fractionOffset = 50
    let entries: [(tag: Int, type: Int, value: Int)] = [
      (282, 5, fractionOffset), (283, 5, fractionOffset), (296, 3, 2),
    ]
    var exif: [UInt8] = Array("II*\0".utf8) + encode(8, 4) + encode(entries.count, 2)
    for entry in entries {
      exif += encode(entry.tag, 2) + encode(entry.type, 2) + encode(1, 4) + encode(entry.value, 4)
    }
    // No directory follows.
    exif += encode(0, 4)
    return exif + encode(Int((100 * dpi).rounded()), 4) + encode(100, 4)
  }

  private static func makeChunk(_ type: String, _ contents: [UInt8]) -> [UInt8] {
    Array(type.utf8) + encode(contents.count, 4) + contents
  }

  /// Returns the `byteCount` low bytes of `number`, in little-endian order.
  private static func encode(_ number: Int, _ byteCount: Int) -> [UInt8] {
    (0..<byteCount).map { UInt8(truncatingIfNeeded: number >> (8 * $0)) }
  }
}

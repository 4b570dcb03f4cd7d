import RatingLayout
import StarGeometry

enum PNGReader: BitmapReader {
  static func header(of bytes: [UInt8]) throws -> BitmapHeader {
    let colorType = bytes.number(at: 25, length: 1)
    var header = BitmapHeader(
      storedSize: size(of: bytes), mayHaveAlpha: colorType & 4 != 0, channels: colorType & 2 == 0 ? .grey : .rgb)
    var compressedProfile: ArraySlice<UInt8>?
    for (name, body) in chunks(of: bytes) {
      switch name {
      case "tRNS": header.mayHaveAlpha = true
      case "eXIf": header.orientation = Orientation(exif: body)
      // The profile follows its name, a zero and the method of compression.
      case "iCCP": compressedProfile = body.drop { $0 != 0 }.dropFirst(2)
      default: break
      }
    }
    if let compressedProfile { header.profile = try inflate(profile: Array(compressedProfile)) }
    return header
  }

  /// The chunks that are whole. Each is a length, a name, a body and a checksum.
  private static func chunks(of bytes: [UInt8]) -> some Sequence<(name: String, body: ArraySlice<UInt8>)> {
    sequence(state: bytes.dropFirst(PNGEncoder.signature.count)) { rest in
      let length = rest.number(at: 0, length: 4)
      guard rest.count >= 12 + length else { return nil }
      defer { rest = rest.dropFirst(12 + length) }
      return (String(decoding: rest.dropFirst(4).prefix(4), as: UTF8.self), rest.dropFirst(8).prefix(length))
    }
  }

  static func size(of bytes: [UInt8]) -> Size {
    Size(width: Double(bytes.number(at: 16, length: 4)), height: Double(bytes.number(at: 20, length: 4)))
  }

  static func decode(_ bytes: [UInt8], header: BitmapHeader, part: Rect, size: Size) throws -> DecodedPart {
    // Browsers stop at the last pixel, but libpng reads on to the closing chunk. So it is given one in place of whatever
    // follows the pixels, which may be cut short.
    let pixelsEnd = chunks(of: bytes).reduce(0) { $1.name == "IDAT" ? $1.body.endIndex + 4 : $0 }
    let closingChunk: [UInt8] = [0, 0, 0, 0] + "IEND".utf8 + [0xAE, 0x42, 0x60, 0x82]
    let file = bytes[pixelsEnd...].starts(with: closingChunk) ? bytes : bytes[..<pixelsEnd] + closingChunk
    return (try CairoSurface.decoding(png: file), part)
  }

  /// Empty if the profile is damaged or implausibly large.
  private static func inflate(profile: [UInt8]) throws -> [UInt8] {
    if case .bytes(let bytes) = try Inflation(of: profile, in: .zlib) { bytes } else { [] }
  }
}

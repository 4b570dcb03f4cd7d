import RatingLayout
import RatingSystem
import StarGeometry

/// A picture that an icon holds in a `data:` URL.
struct EmbeddedImage {
  var bytes: [UInt8]
  /// From the bytes, since drawing programs often write the wrong media type.
  let kind: FileKind?

  /// Nil for any other URL.
  init?(url: String) {
    guard url.prefix(5).lowercased() == "data:", let (header, body) = url.halves(around: ",") else { return nil }
    let unescaped = Self.decodingPercents(in: Array(body.utf8))
    bytes = header.lowercased().hasSuffix("base64") ? Self.decodingBase64(unescaped) : unescaped
    kind = FileKind(of: bytes)
  }

  /// A URL with the right media type. Nil for the kinds that librsvg cannot be relied on to draw.
  var url: String? {
    let subtypes: [FileKind: String] = [.png: "png", .jpeg: "jpeg", .gif: "gif", .bmp: "bmp", .svg: "svg+xml"]
    guard let kind, let subtype = subtypes[kind] else { return nil }
    return "data:image/\(subtype);base64,"
      + String(writing: { url in bytes.withUnsafeBytes { url.append(base64: $0) } })
  }

  /// Width times height, as a bitmap's header gives them, so that a huge one can be refused before it is decoded.
  var pixelCount: Double {
    let area = { (size: Size) in size.width * size.height }
    switch kind {
    case .png: return area(PNGReader.size(of: bytes))
    case .gif: return number(at: 6, length: 2, isBigEndian: false) * number(at: 8, length: 2, isBigEndian: false)
    case .bmp:
      // The oldest header has two bytes for a side. The others have four, and a negative height for top-down rows.
      let length = number(at: 14, length: 1) == 12 ? 2 : 4
      let height = number(at: 18 + length, length: length, isBigEndian: false)
      return number(at: 18, length: length, isBigEndian: false) * min(height, 0x1_0000_0000 - height)
    case .jpeg: return area(JPEGReader.header(of: bytes).storedSize)
    default: return 0
    }
  }

  private func number(at offset: Int, length: Int, isBigEndian: Bool = true) -> Double {
    Double(bytes.number(at: offset, length: length, isBigEndian: isBigEndian))
  }

  private static func decodingPercents(in text: [UInt8]) -> [UInt8] {
    var (decoded, rest) = ([UInt8](), text[...])
    while let byte = rest.popFirst() {
      let escaped = byte == UInt8(ascii: "%") ? UInt8(String(decoding: rest.prefix(2), as: UTF8.self), radix: 16) : nil
      decoded.append(escaped ?? byte)
      if escaped != nil { rest = rest.dropFirst(2) }
    }
    return decoded
  }

  /// Skips padding, spaces and line ends.
  private static func decodingBase64(_ text: [UInt8]) -> [UInt8] {
    var values = [Int](repeating: -1, count: 256)
    for (value, digit) in "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8.enumerated() {
      values[Int(digit)] = value
    }
    var (decoded, bits, bitCount) = ([UInt8](), 0, 0)
    for digit in text where values[Int(digit)] >= 0 {
      (bits, bitCount) = (bits &<< 6 | values[Int(digit)], bitCount + 6)
      guard bitCount >= 8 else { continue }
      bitCount -= 8
      decoded.append(UInt8(truncatingIfNeeded: bits >> bitCount))
    }
    return decoded
  }
}

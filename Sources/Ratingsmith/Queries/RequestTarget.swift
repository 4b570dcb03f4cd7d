import RatingLayout
import RatingOptions
import RatingSystem

/// The path and query of a request, decoded.
package struct RequestTarget {
  private typealias Bytes = Slice<UnsafeBufferPointer<UInt8>>

  package var segments: [String] = []
  package var query: [Setting] = []

  package init(_ target: String) throws {
    let isAbsolute = target.utf8.first != UInt8(ascii: "/") && WebOrigin.startsURL(target)
    var target = target
    segments.reserveCapacity(3)
    query.reserveCapacity(4)
    try target.withUTF8 { bytes in
      var rest = bytes[...]
      var path = Self.take(from: &rest, upTo: "?")
      // A client that talks as to a proxy sends the scheme and the host too. They end at the third slash.
      for _ in 0..<(isAbsolute ? 3 : 0) { _ = Self.take(from: &path, upTo: "/") }
      while !path.isEmpty {
        let segment = Self.take(from: &path, upTo: "/")
        if !segment.isEmpty { segments.append(try Self.decode(segment, plusIsSpace: false)) }
      }
      while !rest.isEmpty {
        var pair = Self.take(from: &rest, upTo: "&")
        if pair.isEmpty { continue }
        let endsInEquals = pair.last == UInt8(ascii: "=")
        var key = try Self.decode(Self.take(from: &pair, upTo: "="), plusIsSpace: true)
        // This is what remains of `&amp;` in a URL that was escaped for HTML once too often.
        while key.utf8.starts(with: "amp;".utf8) { key = String(decoding: key.utf8.dropFirst(4), as: UTF8.self) }
        let setting = Setting(key, try Self.decode(pair, plusIsSpace: true))
        // A template with nothing to fill in leaves `key=`. An empty value means something only for these keys.
        if endsInEquals, pair.isEmpty, !["label", "alt", "grades"].contains(where: setting.has(key:)) { continue }
        query.append(setting)
      }
    }
  }

  /// Removes the separator too.
  private static func take(from bytes: inout Bytes, upTo separator: Unicode.Scalar) -> Bytes {
    let taken = bytes.prefix { $0 != UInt8(ascii: separator) }
    bytes = bytes.dropFirst(taken.count + 1)
    return taken
  }

  private static func decode(_ encoded: Bytes, plusIsSpace: Bool) throws -> String {
    if encoded.allSatisfy({ $0 < 0x80 && $0 != UInt8(ascii: "%") && $0 != UInt8(ascii: "+") }) {
      return String(decoding: UnsafeBufferPointer(rebasing: encoded), as: UTF8.self)
    }
    var (rest, bytes): (Bytes, [UInt8]) = (encoded, [])
    while let byte = rest.popFirst() {
      guard byte == UInt8(ascii: "%") else {
        bytes.append(plusIsSpace && byte == UInt8(ascii: "+") ? 0x20 : byte)
        continue
      }
      let digits = rest.prefix(2).compactMap { Character(Unicode.Scalar($0)).hexDigitValue }
      guard digits.count == 2 else {
        throw RatingsmithError("the URL has a % without two hex digits", hint: "Write a percent sign as %25.")
      }
      bytes.append(UInt8(digits[0] * 16 + digits[1]))
      rest = rest.dropFirst(2)
    }
    guard !bytes.contains(0), let text = String(validating: bytes, as: UTF8.self) else {
      throw RatingsmithError("the URL is not valid UTF-8 text", hint: "Percent-encode its UTF-8 bytes.")
    }
    return text
  }
}

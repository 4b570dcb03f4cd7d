import CQRCode
import RatingLayout
import RatingSystem

extension QRCode {
  /// Encodes the UTF-8 bytes of `text` in the smallest code that recovers from 15% of damage (level M).
  init(encoding text: String) throws {
    try qrencode.require()
    // Scanners guess the encoding of other bytes, so a URL has only ASCII.
    let isURL = WebOrigin.startsURL(text)
    let bytes = Array((isURL ? percentEncoded(text, keeping: "-._~:/?#[]@!$&'()*+,;=%") : text).utf8)
    guard let code = qrencode.encodeData(Int32(bytes.count), bytes, 0, QR_ECLEVEL_M) else {
      throw RatingsmithError("expected at most 2,331 bytes for a QR code, got \(bytes.count.grouped)")
    }
    defer { qrencode.free(code) }
    let width = Int(code.pointee.width)
    self.init(
      width: width, modules: UnsafeBufferPointer(start: code.pointee.data, count: width * width).map { $0 & 1 == 1 })
  }
}

import RatingLayout
import Ratingsmith

extension Reply {
  /// In characters. At about 6 pixels each, the badge still fits the width of a README.
  private static let longestNotice = 100

  /// The same error as a small badge, for an `<img>`, which would show nothing of a text. If even that cannot be drawn,
  /// the text stays.
  func asImage(for target: String, with worker: Worker) -> Reply {
    let asked = (try? RequestTarget(target))?.segments.last.flatMap(Format.init(path:))
    let format = asked.flatMap { $0.traits.reach > .nowhere ? $0 : nil } ?? .svg
    let notice = Notice(label: "error", message: Self.shortened(String(decoding: body, as: UTF8.self).trimmed))
    guard let type = format.traits.mediaType, let bytes = try? worker.bytes(of: notice, as: format, scale: 1) else {
      return self
    }
    var reply = self
    (reply.contentType, reply.body) = (type, bytes)
    return reply
  }

  /// Leaves off the last sentences of a long message, or else cuts it. Letters beyond the Latin ones are replaced, since
  /// a search for their fonts would hold up a thread that serves connections.
  private static func shortened(_ message: String) -> String {
    let isPlain = { (code: UInt32) in (0x20..<0x7F).contains(code) || (0xA0..<0x180).contains(code) || code == 0x2026 }
    let plain = String(String.UnicodeScalarView(message.unicodeScalars.map { isPlain($0.value) ? $0 : "?" }))
    guard plain.count > longestNotice else { return plain }
    let start = plain.prefix(longestNotice)
    return start.ranges(of: ". ").last.map { String(start[..<$0.lowerBound]) } ?? start + "…"
  }
}

import RatingBase
import RatingSystem
import Synchronization

/// librsvg runs blurs and lighting on a global thread pool. A forked child inherits the pool without its threads, and
/// would wait for them forever.
enum FilterThreadPool {
  /// In lower case. An embedded SVG is encoded, so it may have any of the others.
  private static let keywords: [StaticString] = [
    "fegaussianblur", "fedropshadow", "fediffuselighting", "fespecularlighting", "blur(", "drop-shadow(", "image/svg",
  ]
  /// The id of the process that has the pool's threads, or 0.
  private static let ownerID = Atomic<Int32>(0)

  /// Throws if drawing `document` may need the pool, and an ancestor of this process may have started it.
  static func claim(for document: [UInt8]) throws {
    let lowercased = document.map { (UInt8(ascii: "A")...UInt8(ascii: "Z")).contains($0) ? $0 | 0x20 : $0 }
    guard lowercased.withUnsafeBytes({ keywords.contains(where: $0.contains(word:)) }) else { return }
    let (isClaimed, owner) = ownerID.compareExchange(expected: 0, desired: CurrentProcess.id, ordering: .relaxed)
    guard !isClaimed, owner != CurrentProcess.id else { return }
    throw RatingsmithError(
      "librsvg cannot draw a blur or lighting in this process, because its parent drew one before the fork",
      hint: "Draw such pictures only after the fork, use the start method spawn, or use a PNG.", kind: .system)
  }
}

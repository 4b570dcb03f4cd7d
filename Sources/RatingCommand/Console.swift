import RatingLayout
import RatingSystem

/// Standard output carries only what was asked for. Everything else goes to standard error.
enum Console {
  /// A URL may be an argument of its own, or follow an option's equals sign.
  private static let secrets = URLSecrets(
    in: ((try? CurrentProcess.arguments()) ?? []).flatMap { [$0, $0.halves(around: "=")?.after ?? ""] })

  static func output(_ bytes: [UInt8]) throws { try bytes.withUnsafeBytes(StandardStream.output.write) }

  static func output(line: String) throws { try output(Array((line + "\n").utf8)) }

  static func withoutSecrets(_ text: String) -> String { secrets.removed(from: text) }

  /// If standard error itself fails, there is nobody left to tell.
  static func tell(_ text: String, terminator: String = "\n") {
    try? Array((withoutSecrets(text) + terminator).utf8).withUnsafeBytes(StandardStream.error.write)
  }
}

import RatingLayout
import RatingOptions

extension Setting {
  /// In their folded form, in which `_` is empty.
  private static let harmlessKeys: Set<String> = [
    "", "v", "t", "r", "ts", "cb", "ver", "version", "rev", "time", "timestamp", "rand", "random", "dummy", "cache",
    "nocache", "cachebust", "cachebuster", "cacheseconds", "maxage", "longcache", "raw", "sanitize", "ref", "fbclid",
    "gclid", "dclid", "gbraid", "wbraid", "msclkid", "yclid", "twclid", "ttclid", "igshid", "srsltid", "mccid", "mceid",
    "ga", "gl", "hsenc", "hsmi",
  ]

  /// Whether a query has it only to defeat a cache or to track a visitor. A bare number, as in `?1700000000`, is one,
  /// and none of `options` is.
  package func isHarmless(among options: OptionKeys) -> Bool {
    guard !options.contains(self) else { return false }
    let folded = key.foldedKey
    return Self.harmlessKeys.contains(folded) || folded.hasPrefix("utm")
      || value.isEmpty && folded.utf8.allSatisfy { $0.isDigit || $0 == UInt8(ascii: ".") }
  }
}

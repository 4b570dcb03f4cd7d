import RatingBase

/// The parts of some URLs that could be tokens. A reply may repeat its URL, and a message may quote that reply, so they
/// are taken out of messages.
package struct URLSecrets: Sendable {
  /// Anything shorter is more likely an ordinary word than a token.
  private static let shortestLength = 6

  private let secrets: [Substring]

  /// - Parameters:
  ///   - locations: Any that is not a URL has none.
  ///   - values: Further secrets, such as those of the environment.
  package init(in locations: [String], values: [String] = []) {
    secrets =
      locations.filter(WebOrigin.startsURL).flatMap(Self.parts).filter { $0.count >= Self.shortestLength }
      + Set(values).filter { $0.count >= 3 }.sorted().map { $0[...] }
  }

  package func removed(from text: String) -> String {
    secrets.reduce(text) { text, secret in
      // A message shortens a long quotation, which can leave only the start of a secret.
      (min(Self.shortestLength, secret.count)...secret.count).reversed().reduce(text) {
        $0.replacing(secret.prefix($1), with: "…")
      }
    }
  }

  package func removed(from error: RatingsmithError) -> RatingsmithError { error.changingTexts(removed(from:)) }

  private static func parts(of url: String) -> [Substring] {
    let parts = url.split(separator: "?", maxSplits: 1)
    let segments = parts[0].split(separator: "/").dropFirst()
    let password = segments.first?.split(separator: "@").dropLast().flatMap { $0.split(separator: ":").suffix(1) } ?? []
    let values = parts.dropFirst().flatMap { $0.split(separator: "&") }.flatMap {
      $0.split(separator: "=", maxSplits: 1).suffix(1)
    }
    return password + values + segments.dropFirst().filter { $0.count >= 20 }
  }
}

import RatingLayout
import RatingSystem

/// A source's URL, with the places where an id goes. Its errors never quote the URL, which may hold a token.
struct SourceAddress: Sendable {
  private let template: String

  private static let idByteLimit = 200

  init(_ template: String) throws {
    guard WebOrigin.startsURL(template) else {
      throw RatingsmithError("expected a URL that starts with http:// or https://")
    }
    let authority = template.utf8.drop { $0 != UInt8(ascii: "/") }.dropFirst(2).prefix { !"/?#".utf8.contains($0) }
    guard !authority.isEmpty, !authority.contains(UInt8(ascii: "{")) else {
      throw RatingsmithError("the host must be written out", hint: "Put {id} in the path or the query.")
    }
    self.template = template
    guard template.contains("{id}") || hasTwoParts, !(try url(for: "a.b", country: "us")).contains("{") else {
      throw RatingsmithError(
        "expected a URL with a placeholder for the id, and no unknown placeholder",
        hint: "Use {id}, or {namespace} and {name}, and perhaps {country}.")
    }
  }

  private var hasTwoParts: Bool { template.contains("{namespace}") && template.contains("{name}") }

  func url(for id: String, country: String) throws -> String {
    var parts = [("{id}", id), ("{country}", country)]
    if hasTwoParts {
      guard let (namespace, name) = id.halves(around: ".") else {
        throw RatingsmithError("\(id.quoted) is not an id", hint: "Write it as NAMESPACE.NAME.")
      }
      parts += [("{namespace}", namespace), ("{name}", name)]
    }
    return try parts.reduce(template) { url, part in
      guard Self.isHarmless(part.1) else { throw RatingsmithError("\(id.quoted) is not an id") }
      return url.replacing(part.0, with: percentEncoded(part.1, keeping: "-._~"))
    }
  }

  /// Escaping is not enough for `a/../b`, since some servers decode a path before they resolve its dots.
  private static func isHarmless(_ text: String) -> Bool {
    let segments = text.utf8.split(omittingEmptySubsequences: false) { "/\\;".utf8.contains($0) }
    return text.utf8.count <= idByteLimit && text.utf8.allSatisfy { $0 >= 0x20 }
      && !segments.contains { $0.allSatisfy { $0 == UInt8(ascii: ".") } }
  }
}

import CCurl
import RatingBase

let curl = LazyLibrary(CurlAPI(), debianPackage: "libcurl4") { api in
  if let failure = loadCurlAPI(api) { return failure }
  let isReady = api.pointee.global_init(Int(CURL_GLOBAL_DEFAULT)) == CURLE_OK
  return isReady ? nil : StaticString("libcurl could not start").characters
}

/// The scheme, host and port of a URL, as libcurl reads them. Messages show only this much of a URL, since any other
/// part may hold a token.
package struct WebOrigin: Equatable, Sendable, CustomStringConvertible {
  private let scheme: String
  private let host: String
  /// Nil for the scheme's usual one.
  private let port: String?

  /// Whether the text is meant as an http or https URL, and not as a path.
  package static func startsURL(_ text: String) -> Bool {
    ["http://", "https://"].contains(where: text.prefix(8).lowercased().hasPrefix)
  }

  package init(of url: String) throws {
    try curl.require()
    let parsed = curl.url()
    defer { curl.url_cleanup(parsed) }
    let part = { (part: CURLUPart) -> String? in
      var text: UnsafeMutablePointer<CChar>?
      defer { curl.free(text) }
      _ = curl.url_get(parsed, part, &text, UInt32(CURLU_NO_DEFAULT_PORT))
      return text.map { String(cString: $0).lowercased() }
    }
    guard Self.startsURL(url), !url.utf8.contains(0), curl.url_set(parsed, CURLUPART_URL, url, 0) == CURLUE_OK,
      let scheme = part(CURLUPART_SCHEME), let host = part(CURLUPART_HOST)
    else { throw RatingsmithError("the URL is not a valid http or https one", hint: "Write a space in it as %20.") }
    (self.scheme, self.host, port) = (scheme, host, part(CURLUPART_PORT))
  }

  package var description: String { "\(scheme)://\(hostAndPort)" }
  package var hostAndPort: String { host + (port.map { ":" + $0 } ?? "") }

  /// - Parameter hosts: In lower case. One without a port stands for the usual ports of http and https.
  package func isAmong(_ hosts: [String]) -> Bool { hosts.contains(hostAndPort) }

  /// Why a redirect from here to `next` is refused, or nil if it may be followed.
  package func objection(toRedirect next: WebOrigin, staysOnHost: Bool) -> String? {
    guard next.scheme == scheme || next.scheme == "https" else { return "the URL redirects from https to http" }
    // Another port is another service, unless the move is from http to the usual port of https.
    let isSameService = next == self || next.host == host && next.scheme != scheme && next.port == nil
    return !staysOnHost || isSameService ? nil : "the URL redirects to another host or port"
  }
}

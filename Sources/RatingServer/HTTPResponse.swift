import CMicrohttpd
import RatingLayout
import RatingSystem

let microhttpd = LazyLibrary(MicrohttpdAPI(), debianPackage: "libmicrohttpd12", load: loadMicrohttpdAPI)

/// A reply as libmicrohttpd sends it. One can be queued on any number of connections at once.
final class HTTPResponse: @unchecked Sendable {
  let status: Int
  let byteCount: Int
  private let handle: OpaquePointer?
  /// Nil for an error.
  private let hash: UInt64?

  init(_ reply: Reply) {
    status = reply.status
    byteCount = reply.body.count
    let handle = reply.body.withUnsafeBytes {
      microhttpd.create_response_from_buffer(
        $0.count, UnsafeMutableRawPointer(mutating: $0.baseAddress), .RESPMEM_MUST_COPY)
    }
    self.handle = handle
    let add = { (name: StaticString, value: StaticString) in
      _ = microhttpd.add_response_header(handle, name.characters, value.characters)
    }
    add("Content-Type", reply.contentType)
    add("Cache-Control", reply.cacheControl)
    add("X-Content-Type-Options", "nosniff")
    add(
      "Content-Security-Policy",
      reply.isPage
        ? "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; frame-ancestors 'none'"
        : "default-src 'none'; style-src 'unsafe-inline'; img-src data:")
    if let key = reply.faultyKey { _ = microhttpd.add_response_header(handle, "Ratingsmith-Option", key) }
    if status == 405 { add("Allow", "GET, HEAD") }
    if status == 503 { _ = microhttpd.add_response_header(handle, "Retry-After", String(reply.retryAfter ?? 1)) }
    if reply.isShared { add("Access-Control-Allow-Origin", "*") }
    guard status == 200 else {
      add("Vary", "Accept")
      hash = nil
      return
    }
    // A hash of the bytes, so every replica gives the same one.
    let hash = reply.body.withUnsafeBytes { ContentHash(bytes: $0).value }
    _ = Self.withTag(of: hash) { microhttpd.add_response_header(handle, StaticString("ETag").characters, $0) }
    self.hash = hash
  }

  deinit { microhttpd.destroy_response(handle) }

  /// Returns the status that was sent, or nil if the connection has failed.
  func queue(on connection: OpaquePointer?) -> Int? {
    // libmicrohttpd leaves the body off a 304, and off any reply to HEAD.
    let status = hash.map { Self.isKnown($0, to: connection) } == true ? 304 : status
    return microhttpd.queue_response(connection, UInt32(status), handle) == .YES ? status : nil
  }

  /// Whether any of the request's `If-None-Match` lines has the hash.
  private static func isKnown(_ hash: UInt64, to connection: OpaquePointer?) -> Bool {
    typealias Search = (hash: UInt64, isFound: Bool)
    let visit: MHD_KeyValueIterator = { search, _, name, value in
      guard let search = search?.assumingMemoryBound(to: Search.self), name?.equalsInAnyCase("If-None-Match") == true,
        let value, value.equals("*") || HTTPResponse.withTag(of: search.pointee.hash, value.contains)
      else { return .YES }
      search.pointee.isFound = true
      return .NO
    }
    var search: Search = (hash, false)
    _ = withUnsafeMutablePointer(to: &search) { microhttpd.get_connection_values(connection, .HEADER_KIND, visit, $0) }
    return search.isFound
  }

  private static func withTag<Result>(of hash: UInt64, _ body: (UnsafePointer<CChar>) -> Result) -> Result {
    var text = ByteBuffer(capacity: 16)
    text.append("\"")
    text.append(hex: hash, digits: 13)
    text.append("\"\0")
    return text.withCString(body)
  }
}

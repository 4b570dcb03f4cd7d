import CCurl
import Glibc
import RatingBase

/// A server's answer, after any redirects.
package struct WebReply: Sendable {
  package let status: Int
  package let body: [UInt8]
  /// The seconds in its `Retry-After` header.
  private let retryAfter: Int?
  /// False if the body simply ran until the connection closed, so that nothing shows whether all of it came.
  package let hasKnownEnd: Bool
  /// The request header that asks whether the body has changed since, from its `ETag` or else its `Last-Modified`.
  package fileprivate(set) var conditionalHeader: String?

  package init(status: Int, body: [UInt8], retryAfter: Int? = nil, hasKnownEnd: Bool = true) {
    (self.status, self.body, self.retryAfter, self.hasKnownEnd) = (status, body, retryAfter, hasKnownEnd)
  }

  /// Whether the server says that there is no such thing.
  package var isNotFound: Bool { status == 404 || status == 410 }

  /// The seconds that a refusal asks us to stay away: a day at most, and a minute if it names no time.
  ///
  /// - Parameter statuses: Those besides 429 by which this server says so without naming a time.
  package func requestedPause(alsoAt statuses: Set<Int> = []) -> Double? {
    let isThrottled = status == 429 || statuses.contains(status)
    guard status >= 400, !isNotFound, let seconds = retryAfter ?? (isThrottled ? 60 : nil) else { return nil }
    return Double(min(seconds, 86_400))
  }

  /// The body, if the status is a success other than 204 and 205 (no content) or 206 (partial content).
  package func content() throws -> [UInt8] {
    if (200...299).contains(status), !(204...206).contains(status) { return body }
    throw RatingsmithError(
      "the response has HTTP status \(status)", kind: isNotFound ? .input : .system, code: .fetchFailed)
  }
}

/// Fetches http and https URLs with libcurl, and keeps its connection for the next one. One thread uses it at a time.
/// Its errors never hold the URL.
package final class Downloader {
  /// How long a download may take, in seconds, with all its redirects.
  package enum Patience: Int {
    case oneImage = 10
    case wholeTable = 60
  }

  package static let usualByteLimit = 10_000_000
  private static let redirectLimit = 5

  private let byteLimit: Int
  private let isCancelled: () -> Bool
  private var handle: UnsafeMutableRawPointer?
  private var body: [UInt8] = []
  private var isChunked = false
  private var conditionalHeader: String?

  /// - Parameters:
  ///   - byteLimit: The most that a reply may hold, in whole megabytes.
  ///   - isCancelled: Asked at least once a second during a download.
  package init(byteLimit: Int = usualByteLimit, isCancelled: @escaping @Sendable () -> Bool = { false }) {
    (self.byteLimit, self.isCancelled) = (byteLimit, isCancelled)
  }

  deinit { if handle != nil { curl.easy_cleanup(handle) } }

  /// Redirects are followed here, since libcurl cannot be told to keep them on one host.
  ///
  /// - Parameters:
  ///   - url: What to fetch.
  ///   - patience: How long it may take.
  ///   - hostHeaders: Lines such as `Accept: text/csv`. Giving them, even none, keeps redirects on the URL's own host, so
  ///     that they reach no other.
  ///   - hosts: If given, the only ones to which it may be redirected.
  ///   - conditionalHeader: That of an earlier reply.
  package func get(
    _ url: String, patience: Patience, hostHeaders: [String]? = nil, hosts: [String]? = nil,
    conditionalHeader: String? = nil
  ) throws -> WebReply {
    let origin = try WebOrigin(of: url)
    if handle == nil { try open() }
    let headers = ((hostHeaders ?? []) + [conditionalHeader].compactMap { $0 }).reduce(nil) {
      curl.slist_append($0, $1)
    }
    defer { curl.slist_free_all(headers) }
    try set(CURLOPT_HTTPHEADER, pointer: headers)
    do {
      return try followRedirects(
        from: url, origin: origin, patience: patience, staysOnHost: hostHeaders != nil, hosts: hosts)
    } catch var error as RatingsmithError {
      error.explicitCode = .fetchFailed
      throw error
    }
  }

  private func followRedirects(
    from url: String, origin: WebOrigin, patience: Patience, staysOnHost: Bool, hosts: [String]?
  )
    throws -> WebReply
  {
    var (url, origin) = (url, origin)
    let deadline = SystemClock.seconds + Double(patience.rawValue)
    for _ in 0...Self.redirectLimit {
      let (reply, location) = try request(url, until: deadline, patience: patience)
      guard let location else { return reply }
      guard let next = try? WebOrigin(of: location) else {
        throw RatingsmithError("the URL redirects to something that is not an http or https URL", kind: .system)
      }
      if let objection = origin.objection(toRedirect: next, staysOnHost: staysOnHost) {
        throw RatingsmithError(objection, kind: .system)
      }
      guard hosts.map(next.isAmong) != false else {
        throw RatingsmithError("the URL redirects to \(next.hostAndPort), which is not among the hosts", kind: .system)
      }
      (url, origin) = (location, next)
    }
    throw RatingsmithError("the URL redirects more than \(Self.redirectLimit) times", kind: .system)
  }

  private func request(_ url: String, until deadline: Double, patience: Patience, isCompressed: Bool = true) throws -> (
    WebReply, location: String?
  ) {
    (body, isChunked, conditionalHeader) = ([], false, nil)
    defer { body = [] }
    // An empty list means every encoding that libcurl can decode.
    if isCompressed {
      try set(CURLOPT_ACCEPT_ENCODING, pointer: "")
    } else {
      try set(CURLOPT_ACCEPT_ENCODING, pointer: nil)
    }
    try set(CURLOPT_URL, pointer: url)
    try set(CURLOPT_TIMEOUT_MS, max(1, Int((deadline - SystemClock.seconds) * 1_000)))
    switch curl.easy_perform(handle) {
    case CURLE_OK: break
    // Some hosts send a `Content-Encoding` that is none, such as UTF-8. Without compression, the header is not read.
    case CURLE_BAD_CONTENT_ENCODING where isCompressed:
      return try request(url, until: deadline, patience: patience, isCompressed: false)
    case CURLE_OPERATION_TIMEDOUT:
      throw RatingsmithError("the request timed out after \(patience.rawValue) seconds", kind: .system)
    case let code where code == CURLE_FILESIZE_EXCEEDED || body.count > byteLimit:
      throw RatingsmithError("the response is larger than the limit of \(byteLimit / 1_000_000) MB", kind: .system)
    case CURLE_PEER_FAILED_VERIFICATION:
      throw RatingsmithError(
        "the host's TLS certificate is not trusted", hint: "SSL_CERT_FILE can name a file of authorities.",
        kind: .system)
    case CURLE_SSL_CACERT_BADFILE:
      throw RatingsmithError(
        "the file of certificate authorities cannot be read",
        hint: "Install ca-certificates, or name such a file in SSL_CERT_FILE.", kind: .system)
    case let code:
      let cause = curl.easy_strerror(code).map { String(cString: $0) } ?? "error \(code.rawValue)"
      throw RatingsmithError("the URL cannot be fetched (\(cause))", kind: .system)
    }
    var (status, retryAfter, location): (Int, curl_off_t, UnsafePointer<CChar>?) = (0, 0, nil)
    curlGet(curl.functions, handle, CURLINFO_RESPONSE_CODE, &status)
    curlGet(curl.functions, handle, CURLINFO_RETRY_AFTER, &retryAfter)
    curlGet(curl.functions, handle, CURLINFO_REDIRECT_URL, &location)
    var (length, version): (curl_off_t, Int) = (-1, 0)
    curlGet(curl.functions, handle, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &length)
    curlGet(curl.functions, handle, CURLINFO_HTTP_VERSION, &version)
    var reply = WebReply(
      status: status, body: body, retryAfter: retryAfter > 0 ? Int(retryAfter) : nil,
      hasKnownEnd: length >= 0 || isChunked || version > CURL_HTTP_VERSION_1_1)
    reply.conditionalHeader = conditionalHeader
    return (reply, location.map { String(cString: $0) })
  }

  private func readHeader(_ line: String) {
    guard let (name, rest) = line.halves(around: ":") else { return }
    let value = rest.trimmed
    guard value.allBytes(satisfy: { (0x20..<0x7F).contains($0) }) else { return }
    switch name.lowercased() {
    case "transfer-encoding": isChunked = isChunked || value.lowercased().contains("chunked")
    case "etag": conditionalHeader = "If-None-Match: \(value)"
    case "last-modified": conditionalHeader = conditionalHeader ?? "If-Modified-Since: \(value)"
    default: break
    }
  }

  private func open() throws {
    typealias Context = UnsafeMutableRawPointer
    // The limit counts bytes after decompression, so a small gzip reply cannot fill the memory.
    let receive: @convention(c) (UnsafeRawPointer?, Int, Int, Context) -> Int = { bytes, _, count, context in
      let downloader = Unmanaged<Downloader>.fromOpaque(context).takeUnretainedValue()
      downloader.body += UnsafeRawBufferPointer(start: bytes, count: count)
      return downloader.body.count > downloader.byteLimit ? 0 : count
    }
    let receiveHeader: @convention(c) (UnsafeRawPointer?, Int, Int, Context) -> Int = { bytes, _, count, context in
      Unmanaged<Downloader>.fromOpaque(context).takeUnretainedValue()
        .readHeader(String(decoding: UnsafeRawBufferPointer(start: bytes, count: count), as: UTF8.self))
      return count
    }
    let poll: @convention(c) (Context, curl_off_t, curl_off_t, curl_off_t, curl_off_t) -> Int32 = {
      context, _, _, _, _ in
      let downloader = Unmanaged<Downloader>.fromOpaque(context).takeUnretainedValue()
      return downloader.isCancelled() || JobContext.current?.isCancelled == true ? 1 : 0
    }
    handle = curl.easy_init()
    try set(CURLOPT_WRITEFUNCTION, pointer: unsafeBitCast(receive, to: UnsafeRawPointer.self))
    try set(CURLOPT_XFERINFOFUNCTION, pointer: unsafeBitCast(poll, to: UnsafeRawPointer.self))
    try set(CURLOPT_HEADERFUNCTION, pointer: unsafeBitCast(receiveHeader, to: UnsafeRawPointer.self))
    for option in [CURLOPT_WRITEDATA, CURLOPT_HEADERDATA, CURLOPT_XFERINFODATA] {
      try set(option, pointer: Unmanaged.passUnretained(self).toOpaque())
    }
    try set(CURLOPT_NOPROGRESS, 0)
    try set(CURLOPT_NOSIGNAL, 1)
    try set(CURLOPT_MAXCONNECTS, 1)
    try set(CURLOPT_MAXFILESIZE, byteLimit)
    try set(CURLOPT_USERAGENT, pointer: "Ratingsmith")
    // Otherwise libcurl waits for a stalled name lookup, past the time limit. Before 7.87 it has no such option.
    try? set(curlQuickExit, 1)
    // The curl command reads these variables, but the library does not.
    if let authorities = CurrentProcess.variable("CURL_CA_BUNDLE") ?? CurrentProcess.variable("SSL_CERT_FILE") {
      try set(CURLOPT_CAINFO, pointer: authorities)
    }
  }

  private func set(_ option: CURLoption, _ number: Int) throws {
    try check(curlSetNumber(curl.functions, handle, option, number), of: option)
  }

  private func set(_ option: CURLoption, pointer: UnsafeRawPointer?) throws {
    try check(curlSetPointer(curl.functions, handle, option, pointer), of: option)
  }

  private func check(_ code: CURLcode, of option: CURLoption) throws {
    guard code == CURLE_OK else {
      throw RatingsmithError("libcurl refused its option \(option.rawValue)", kind: .system)
    }
  }
}

extension InputFile {
  /// Opens a path, `-` or an http(s) URL. `onReply` is shown a URL's reply, even one that is a refusal.
  package static func at(
    _ location: String, patience: Downloader.Patience = .wholeTable, isCopied: Bool = false,
    headers: [String]? = nil, isCancelled: @escaping @Sendable () -> Bool = { false },
    onReply: (WebReply) -> Void = { _ in }
  ) throws -> InputFile {
    guard WebOrigin.startsURL(location) else { return try InputFile(path: location, isCopied: isCopied) }
    let name = try WebOrigin(of: location).description
    let bytes = try locating(name) {
      let reply = try Downloader(isCancelled: isCancelled).get(location, patience: patience, hostHeaders: headers)
      onReply(reply)
      return try reply.content()
    }
    let file = InputFile(bytes: bytes, name: name)
    file.isFetched = true
    return file
  }
}

import CMicrohttpd
import RatingLayout
import RatingSystem
import Ratingsmith
import Synchronization

/// Serves images by URL, on libmicrohttpd.
package final class Server: @unchecked Sendable {
  /// One request, from its first line until its reply has gone.
  private final class Exchange: Sendable {
    let target: String
    let hasHeaders = Atomic(false)
    /// Set by a lane before it resumes the connection.
    let response = Mutex<HTTPResponse?>(nil)
    /// Set by a source before it resumes the connection.
    let answer = Mutex<Answer?>(nil)

    init(target: String) { self.target = target }
  }

  /// A connection that is waiting for a lane or a source. libmicrohttpd allows any thread to resume it.
  private struct SuspendedConnection: @unchecked Sendable {
    let handle: OpaquePointer?
  }

  package let port: Int
  private let router: Router
  private let cache: ResponseCache
  private let sources: RunningSources
  private let lanes: [Pace: Lane<Worker>]
  private let accessLog: (@Sendable (String) -> Void)?
  /// For the images of errors.
  private let workers = WorkerPool(limits: .server)
  private var daemon: OpaquePointer?

  /// Starts serving. Call `stop()` before letting go of it.
  package init(
    _ options: ServerOptions, log: @escaping @Sendable (String) -> Void, accessLog: @escaping @Sendable (String) -> Void
  ) throws {
    try microhttpd.require()
    sources = try RunningSources(options, log: log)
    router = Router(
      assets: try OperatorAssets(
        folder: options.assetsPath, themePath: options.themePath, iconDirectory: options.iconDirectory),
      data: options.dataPaths.isEmpty ? nil : try DataFile(at: options.dataPaths, options: options, log: log),
      sources: sources.byName,
      sharesLiveImages: options.sharesLiveImages, missing: options.missing)
    cache = ResponseCache(bytes: options.cacheMegabytes * 1_000_000)
    self.accessLog = options.logsAccess ? accessLog : nil
    let socket = try ListeningSocket(host: options.host, port: options.port)
    port = socket.port
    let downloads = router.sources.count * RunningSources.threadsPerSource + (router.data?.fetchInterval == nil ? 0 : 1)
    let budget = try ConnectionBudget(options, downloads: downloads)
    if let warning = budget.warning { log(warning) }
    lanes = try Pace.allCases.reduce(into: [:]) { lanes, pace in
      lanes[pace] = try Lane(
        threadCount: pace == .largePhotograph ? 1 : budget.threads, capacity: pace == .quick ? budget.connections : nil
      ) { Worker(limits: .server) }
    }
    try start(on: socket, timeout: options.timeout, budget: budget)
  }

  /// Reloads the data if that is due. Call it a few times a second. A download ends early once `isCancelled` is true.
  package func refreshData(isCancelled: @escaping @Sendable () -> Bool) {
    router.data?.refresh(isCancelled: isCancelled)
  }

  package func stop() {
    // libmicrohttpd cannot stop while a connection is suspended.
    sources.close()
    for pace in Pace.allCases { lanes[pace]?.close() }
    microhttpd.stop_daemon(daemon)
  }

  private func start(on socket: ListeningSocket, timeout: Int, budget: ConnectionBudget) throws {
    typealias Pointer = UnsafeMutableRawPointer
    // The target as it was sent is the cache's key, and is decoded here more strictly than libmicrohttpd would.
    let begin: @convention(c) (Pointer?, UnsafePointer<CChar>?, OpaquePointer?) -> Pointer? = { _, target, _ in
      Unmanaged.passRetained(Exchange(target: target.map { String(validatingCString: $0) ?? "/%ff" } ?? "")).toOpaque()
    }
    let end: MHD_RequestCompletedCallback = { _, _, exchange, _ in
      exchange?.pointee.map { Unmanaged<Exchange>.fromOpaque($0).release() }
      exchange?.pointee = nil
    }
    let handle: MHD_AccessHandlerCallback = { server, connection, _, method, _, _, uploadSize, exchange in
      guard let server, let method, let exchange = exchange?.pointee else { return .NO }
      uploadSize?.pointee = 0
      return Unmanaged<Server>.fromOpaque(server).takeUnretainedValue()
        .handle(
          Unmanaged<Exchange>.fromOpaque(exchange).takeUnretainedValue(), method: method,
          on: connection) ? .YES : .NO
    }
    let numbers: [(MHD_OPTION, Int)] =
      [
        (MHD_OPTION.LISTEN_SOCKET, Int(socket.descriptor)), (MHD_OPTION.CONNECTION_TIMEOUT, timeout),
        (MHD_OPTION.CONNECTION_LIMIT, budget.connections),
      ] + (budget.threads > 1 ? [(MHD_OPTION.THREAD_POOL_SIZE, budget.threads)] : [])
    var arguments: [any CVarArg] = numbers.flatMap { [$0.rawValue, UInt32($1)] }
    arguments += [MHD_OPTION.URI_LOG_CALLBACK.rawValue, unsafeBitCast(begin, to: Int.self), Int(0)]
    arguments += [
      MHD_OPTION.NOTIFY_COMPLETED.rawValue, unsafeBitCast(end, to: Int.self), Int(0), MHD_OPTION.END.rawValue,
    ]
    let flags = MHD_USE_EPOLL_INTERNAL_THREAD.rawValue | MHD_ALLOW_SUSPEND_RESUME.rawValue | MHD_USE_TURBO.rawValue
    daemon = withVaList(arguments) {
      microhttpd.start_daemon_va(flags, 0, nil, nil, handle, Unmanaged.passUnretained(self).toOpaque(), $0)
    }
    guard daemon != nil else { throw RatingsmithError("libmicrohttpd could not start", kind: .system) }
  }

  /// Handles one of libmicrohttpd's calls for a request. Returning false closes the connection.
  private func handle(_ exchange: Exchange, method: UnsafePointer<CChar>, on connection: OpaquePointer?) -> Bool {
    let isRead = method.equals("GET") || method.equals("HEAD")
    // libmicrohttpd first calls with only the headers. Replying then would turn off keep-alive, so the reply waits for
    // the next call.
    if isRead, !exchange.hasHeaders.exchange(true, ordering: .relaxed) { return true }
    let response =
      isRead
      ? exchange.response.withLock { $0 } ?? response(to: exchange, on: connection)
      : HTTPResponse(.text("only GET and HEAD are served", status: 405))
    guard let response else { return true }
    guard let status = response.queue(on: connection) else { return false }
    if let accessLog {
      let method = String(cString: method)
      let request = "\(method) \(exchange.target)".json
      accessLog(
        "\(SystemClock.unixTime) \(request) \(status) \(status == 304 || method == "HEAD" ? 0 : response.byteCount)")
    }
    return true
  }

  /// Nil if the connection has been suspended until a source has the rating, or a lane has the response.
  private func response(to exchange: Exchange, on connection: OpaquePointer?) -> HTTPResponse? {
    if let cached = cache.response(for: exchange.target) { return cached }
    var request: ImageRequest
    switch router.route(exchange.target) {
    case .reply(let reply): return response(with: reply, to: exchange, on: connection)
    case .image(let image): request = image
    }
    if let (live, id) = request.origin {
      switch exchange.answer.withLock({ $0 }) ?? live.readyAnswer(for: id) {
      case .success(let rating): request.entry = rating
      case .failure(let refusal) where refusal.status == 404 && router.missing == .unrated:
        request.entry = RatedValue(score: nil)
      case .failure(let refusal): return response(with: .refusing(refusal), to: exchange, on: connection)
      case nil:
        let suspended = suspend(connection)
        live.awaitAnswer(for: id) { answer in
          exchange.answer.withLock { $0 = answer }
          microhttpd.resume_connection(suspended.handle)
        }
        return nil
      }
    }
    return image(request, for: exchange, on: connection)
  }

  /// Returns the cached response, or else nil after suspending the connection until a lane has drawn the image.
  ///
  /// Even a quick image is drawn in a lane. Under load its thread draws many in a row with no network I/O between them,
  /// which keeps the processor's caches warm, and serves a quarter more new badges.
  private func image(_ request: ImageRequest, for exchange: Exchange, on connection: OpaquePointer?) -> HTTPResponse? {
    // The key includes the rating and the cells, so that changed data misses the cache. A URL cannot contain a line end, so no
    // request can imitate such a key.
    let key =
      request.entry.map { "\(exchange.target)\n\($0.hashValue) \(request.settings.hashValue)" } ?? exchange.target
    if request.entry != nil, let cached = cache.response(for: key) { return cached }
    let wantsImage = Self.wantsImage(connection)
    let suspended = suspend(connection)
    render(request, at: .quick) { [self] reply in
      let response = finish(reply, target: exchange.target, wantsImage: wantsImage, key: key)
      exchange.response.withLock { $0 = response }
      microhttpd.resume_connection(suspended.handle)
    }
    return nil
  }

  /// Draws the image in a lane, which may hand it on to a slower one.
  private func render(_ request: ImageRequest, at pace: Pace, then deliver: @escaping @Sendable (Reply) -> Void) {
    lanes[pace]?.submit { [self] worker in
      switch worker.map({ router.render(request, with: $0, at: pace) }) {
      case .done(let reply): deliver(reply)
      case .needs(let slower): render(request, at: slower, then: deliver)
      case nil: deliver(.text("too many large images are waiting", status: 503))
      }
    }
  }

  private func suspend(_ connection: OpaquePointer?) -> SuspendedConnection {
    microhttpd.suspend_connection(connection)
    return SuspendedConnection(handle: connection)
  }

  /// Whether the request comes from something like an `<img>`.
  private static func wantsImage(_ connection: OpaquePointer?) -> Bool {
    let accepted = microhttpd.lookup_connection_value(connection, .HEADER_KIND, "Accept")
    return accepted.map { String(cString: $0).lowercased().hasPrefix("image/") } ?? false
  }

  private func response(with reply: Reply, to exchange: Exchange, on connection: OpaquePointer?) -> HTTPResponse {
    finish(reply, target: exchange.target, wantsImage: Self.wantsImage(connection), key: nil)
  }

  /// Puts a reply into HTTP, and offers it to the cache if there is a key.
  private func finish(_ reply: Reply, target: String, wantsImage: Bool, key: String?) -> HTTPResponse {
    let isDrawnError = reply.status != 200 && wantsImage
    let response = HTTPResponse(isDrawnError ? workers.withWorker { reply.asImage(for: target, with: $0) } : reply)
    if let key { cache.offer(response, for: key) }
    return response
  }
}

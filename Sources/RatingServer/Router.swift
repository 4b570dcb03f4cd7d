import RatingImport
import RatingLayout
import RatingOptions
import RatingSources
import Ratingsmith

/// What to answer, before it is put into HTTP.
struct Reply {
  var status = 200
  var contentType: StaticString = "text/plain; charset=utf-8"
  var cacheControl: StaticString = "no-cache"
  var isPage = false
  /// The key of the option that an error is about, so that the playground can mark its field.
  var faultyKey: String?
  /// Whether scripts of other origins may read it.
  var isShared = false
  /// For a 503, in seconds.
  var retryAfter: Int?
  var body: [UInt8]

  static func text(_ text: String, status: Int) -> Reply {
    Reply(status: status, cacheControl: "no-store", body: Array((text + "\n").utf8))
  }

  static func refusing(_ refusal: Refusal) -> Reply {
    var reply = text(refusal.message, status: refusal.status)
    reply.retryAfter = refusal.retryAfter
    return reply
  }
}

/// An image that a request asks for.
struct ImageRequest {
  let kind: Kind
  let format: Format
  var settings: [Setting]
  /// Its rating, if that comes from the data file or a source and so may change under the same URL.
  var entry: RatedValue?
  /// The source that has to give `entry`, and the id to ask it for.
  var origin: (live: LiveSource, id: String)?
}

/// Maps requests to replies. It knows nothing of sockets.
struct Router: Sendable {
  enum Route {
    case reply(Reply)
    case image(ImageRequest)
  }

  enum Rendering {
    case done(Reply)
    case needs(Pace)
  }

  let assets: OperatorAssets
  let data: DataFile?
  let sources: [String: LiveSource]
  let sharesLiveImages: Bool
  var missing = ServerOptions.Missing.notFound
  let queries = QueryCache()

  func route(_ target: String) -> Route {
    do {
      var target = try RequestTarget(target)
      // The rows of `/summary.svg?distribution=…` give its value.
      if target.segments.count == 1, let (name, suffix) = target.segments[0].halves(around: "."),
        Kind(rawValue: name)?.model.manual.valueSources.isEmpty == false
      {
        target.segments = [name, "none." + suffix]
      }
      if target.segments.count == 1, let file = Reply.controlFile(at: target.segments) { return .reply(file) }
      guard target.segments.count > 1, let kind = Kind(rawValue: target.segments[0]) else {
        return .reply(
          target.segments == ["healthz"]
            ? .text("ok", status: 200) : Playground.reply(for: target.segments, assets: assets) ?? Self.notFound)
      }
      // The slash of 8.6/10 needs no escaping.
      let file = target.segments.count == 2 ? target.segments[1] : target.segments.dropFirst().joined(separator: "/")
      guard let dot = file.utf8.lastIndex(of: UInt8(ascii: ".")),
        case let suffix = String(file[file.utf8.index(after: dot)...]),
        let format = Format(fileExtension: suffix) ?? Format(fileExtension: suffix.lowercased()),
        format.traits.mediaType != nil
      else { return .reply(Self.notFound) }
      let name = String(file[..<dot])
      let options = kind.options
      target.query.removeAll { $0.isHarmless(among: options) }
      if name == "total" {
        return try route(ImageRequest(kind: kind, format: format, settings: target.query), to: "id", id: nil)
      }
      guard target.segments.count > 2, SourceOptions.isName(target.segments[1]), !WrittenScore.isUnrated(name) else {
        target.query.insert(Setting("value", name), at: 0)
        return .image(ImageRequest(kind: kind, format: format, settings: target.query))
      }
      let id = String(decoding: name.utf8.dropFirst(target.segments[1].utf8.count + 1), as: UTF8.self)
      return try route(ImageRequest(kind: kind, format: format, settings: target.query), to: target.segments[1], id: id)
    } catch {
      return .reply(reply(for: error))
    }
  }

  /// For an image whose rating is in the data file, which a URL calls `id`, or with a source. A nil `id` is the
  /// total of the data file.
  private func route(_ request: ImageRequest, to place: String, id: String?) throws -> Route {
    let notFound = { (message: String) in Route.reply(.text(message, status: 404)) }
    guard request.kind.model is any ShowsRating.Type else { return notFound("a \(request.kind) shows no rating") }
    guard request.kind != .review, request.kind != .comparison else {
      return notFound("a \(request.kind) does not show one product's rating")
    }
    try StoredRatingOptions.check(request.settings, of: request.kind, isFromDataFile: place == "id")
    var request = request
    if place == "id" {
      guard let data else { return notFound("the server has no data file") }
      let entry = id.flatMap(data.entry(named:))
      if let id, entry == nil, missing != .unrated { return notFound("there is no rating for \(id.quoted)") }
      guard let value = id == nil ? data.total : entry?.value ?? RatedValue(score: nil) else {
        return notFound("the data file has no total. The server's log gives the cause")
      }
      let title = request.kind == .card ? entry?.title.map { Setting("title", Placeholder.escape($0)) } : nil
      request.entry = value
      request.settings =
        try data.scaleSettings + [title].compactMap { $0 } + data.filling(request.settings, from: entry)
    } else if let id {
      guard let live = sources[place] else { return notFound("the server has no source \(place.quoted)") }
      // An id that the source would refuse is the client's mistake, and is not worth a fetch or a place in the cache.
      _ = try live.source.url(for: id)
      request.origin = (live, id)
    }
    request.settings = StoredRatingOptions.defaultScale + request.settings
    return .image(request)
  }

  /// Draws the image, unless it turns out to need a slower pace.
  func render(_ request: ImageRequest, with worker: Worker, at pace: Pace) -> Rendering {
    do {
      if pace == .quick, request.kind.takesPhotograph { return .needs(.slow) }
      let query = try queries.resolve(request, assets: assets)
      var (subject, scale) = (query.subject, query.scale)
      if let entry = request.entry { try subject.show(entry) }
      let traits = request.format.traits
      if pace == .quick, traits.isSlow || subject.mayBeSlow { return .needs(.slow) }
      let layout = try worker.layouter.layout(subject)
      let needed = Pace(of: layout.scene, scale: traits.hasScale ? layout.scene.getPixelScale(for: scale) : 0)
      if needed > pace { return .needs(needed) }

      return .done(
        Reply(
          contentType: traits.mediaType ?? "application/octet-stream",
          cacheControl: request.entry != nil ? "no-cache" : "public, max-age=86400",
          isShared: request.entry == nil || sharesLiveImages,
          body: try worker.bytes(of: layout, as: request.format, scale: scale)))
    } catch {
      return .done(reply(for: error))
    }
  }

  /// Turns an error into a reply with its HTTP status. The assets folder is removed from the message, so that clients
  /// do not learn the server's paths.
  private func reply(for error: any Error) -> Reply {
    let text = Interface.query.describe(error)
    let message = assets.folder == "." ? text : text.replacing(assets.folder + "/", with: "")
    var reply = Reply.text(message, status: (error as? RatingsmithError)?.kind == .input ? 400 : 500)
    reply.faultyKey = (error as? RatingsmithError)?.faultyKey
    return reply
  }

  private static var notFound: Reply {
    let examples = Kind.allCases.map { "/\($0)/\($0.model.manual.sampleValue).svg" }
    return .text("not found. Try \(examples.listed())", status: 404)
  }
}

import RatingLayout
import RatingOptions
import Ratingsmith
import Synchronization

/// Resolves each distinct set of options once, so that a request applies only those that differ between products.
final class QueryCache: Sendable {
  private struct Key: Hashable {
    let kind: Kind
    let sourceName: String?
    let settings: [Setting]
    /// Of the settings' bytes. Equal strings may differ in how their accents are encoded.
    let contentHash: UInt64

    func hash(into hasher: inout Hasher) { hasher.combine(contentHash) }
  }

  /// The folded keys that each request applies itself. Their effect depends on the order of no other option.
  private static let perImageKeys = ["value", "count", "showcount", "noshowcount", "label", "alt", "distribution"]

  /// The budget is in bytes.
  private let queries = Mutex(BoundedCache<Key, Query>(budget: 1_000_000))

  /// Returns the query of `request`, under the operator's theme. `assets` must be the same in every call.
  func resolve(_ request: ImageRequest, assets: OperatorAssets) throws -> Query {
    let isPerImage = { (setting: Setting) in Self.perImageKeys.contains(where: setting.has(key:)) }
    var query = try resolve(shared: request.settings.filter { !isPerImage($0) }, of: request, assets: assets)
    try query.subject.apply(request.settings.filter(isPerImage), assets: assets)
    return query
  }

  private func resolve(shared settings: [Setting], of request: ImageRequest, assets: OperatorAssets) throws -> Query {
    var hash = ContentHash()
    for setting in settings { hash.combine(setting.value) }
    let key = Key(
      kind: request.kind, sourceName: request.origin?.live.source.name, settings: settings, contentHash: hash.value)
    if let cached = queries.withLock({ $0[key] }) { return cached }
    let blank = request.origin?.live.source.blankSubject(of: request.kind) ?? request.kind.model.blank
    let query = try Query(
      blank, settings: assets.themeSettings + settings, assets: assets, interface: .query, isLimited: true)
    // A photograph is large, and is read again when its file changes.
    guard !request.kind.takesPhotograph else { return query }
    let byteCount = settings.reduce(2_000) { $0 + 100 + $1.key.utf8.count + 2 * $1.value.utf8.count }
    queries.withLock { $0.store(query, for: key, cost: byteCount) }
    return query
  }
}

extension Kind {
  /// Whether applying its options may read a photograph's file.
  var takesPhotograph: Bool { self == .card || self == .review }
}

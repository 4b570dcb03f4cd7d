import RatingLayout
import RatingOptions
import RatingSystem

/// Fetches pictures from the hosts that the user has named, each URL once, for any number of threads.
package final class ImageFetcher: Sendable {
  private struct State {
    var pending: Set<String> = []
    /// Where each picture lies in `store`, so that memory does not grow with the batch.
    var fetched: [String: Result<Range<Int>, RatingsmithError>] = [:]
    var store: PendingFile?
    /// They keep their connections open.
    var idle: [Downloader] = []
  }

  package static let options = OptionTable<[String]>([
    "Output": [
      .text("fetch-from", "HOSTS", "The hosts, such as cdn.shop.example, from which --image may fetch a URL.") {
        $0 += $1.split(separator: ",").map { $0.trimmed.lowercased() }
      }
    ]
  ])

  package let hosts: [String]
  private let state = Monitor(State())

  private let pictureStore: PictureStore?

  package init(hosts: [String] = [], pictureStore: PictureStore? = nil) {
    self.hosts = hosts
    self.pictureStore = pictureStore
    if !hosts.isEmpty { pictureStore?.removeExpiredPictures() }
  }

  package convenience init(taking settings: inout [Setting]) throws {
    self.init(hosts: try Self.takeHosts(from: &settings))
  }

  /// Removes `fetch-from` from `settings`, and returns its hosts.
  package static func takeHosts(from settings: inout [Setting]) throws -> [String] {
    var hosts: [String] = []
    settings = try Self.options.apply(settings, to: &hosts, assets: NoAssets())
    if let url = hosts.first(where: { $0.contains("/") }) {
      let hint = (try? WebOrigin(of: url)).map { "Write only \($0.hostAndPort)." }
      throw RatingsmithError("expected host names, got a URL", hint: hint, option: "fetch-from")
    }
    return hosts
  }

  /// Refuses the URLs among these names that are on other hosts, and names those hosts.
  package func checkHosts(of names: some Sequence<String>) throws {
    let origins = names.filter(WebOrigin.startsURL).compactMap { try? WebOrigin(of: $0) }
    let others = Set(origins.filter { !$0.isAmong(hosts) }.map(\.hostAndPort)).sorted().prefix(20)
    guard !others.isEmpty else { return }
    throw RatingsmithError(
      "nothing is fetched from \(others.listed()) unless you allow it",
      hint: "Add \(option: "fetch-from", (hosts + others).joined(separator: ",")).", option: "image")
  }

  func image(at url: String) throws -> Icon {
    let origin = try WebOrigin(of: url)
    try checkHosts(of: [url])
    let isSettled = { (state: State) in !state.pending.contains(url) }
    let downloader = state.update(when: isSettled) { state -> Downloader? in
      guard state.fetched[url] == nil else { return nil }
      state.pending.insert(url)
      return state.idle.popLast() ?? Downloader(byteLimit: Limits.photographBytes)
    }
    if let downloader { try fetch(url, from: origin, with: downloader) }
    let bytes = try state.update { try $0.store?.bytes(in: $0.fetched[url]?.get() ?? 0..<0) }
    return Icon(bytes: bytes ?? [], name: origin.description)
  }

  private func fetch(_ url: String, from origin: WebOrigin, with downloader: Downloader) throws {
    let request = { [hosts] in try downloader.get(url, patience: .oneImage, hosts: hosts, conditionalHeader: $0) }
    let body = Result { try pictureStore?.fetch(url, request: request) ?? request(nil).content() }
    try state.update { state in
      state.pending.remove(url)
      state.idle.append(downloader)
      let store = try state.store ?? PendingFile.temporary("the fetched images")
      state.store = store
      switch body {
      case .success(let bytes):
        let start = store.byteCount
        try bytes.withUnsafeBytes(store.append)
        state.fetched[url] = .success(start..<store.byteCount)
      case .failure(let error):
        guard let error = error as? RatingsmithError else { throw error }
        // The fault is the picture's, so it fails its own row and not the run.
        state.fetched[url] = .failure(
          RatingsmithError("\(origin): \(error.message)", hint: error.hint, code: .fetchFailed))
      }
    }
  }
}

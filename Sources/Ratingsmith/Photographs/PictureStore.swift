import RatingLayout
import RatingSystem

/// Keeps fetched pictures in the user's cache directory, so that a later run revalidates them with a conditional request.
///
/// Each file has the request's conditional header on its first line, and then the picture. It is only a cache, so a
/// failure to read or write it is ignored.
package struct PictureStore: Sendable {
  /// A picture that no run has used for this long is deleted.
  private static let lifetimeSeconds = 30 * 86_400

  private let directory: String
  private let isReadOnly: Bool

  /// Nil if the environment names no cache directory.
  package init?(isReadOnly: Bool) {
    guard
      let root = CurrentProcess.variable("XDG_CACHE_HOME") ?? CurrentProcess.variable("HOME").map({ $0 + "/.cache" })
    else { return nil }
    directory = root + "/ratingsmith/pictures"
    self.isReadOnly = isReadOnly
  }

  /// Returns the picture at `url`.
  ///
  /// - Parameter request: Fetches the URL, with a conditional header if it is given one.
  func fetch(_ url: String, request: (String?) throws -> WebReply) throws -> [UInt8] {
    let path = "\(directory)/\(String(ContentHash(url).value, radix: 36))"
    let stored = try? Files.read(path, limit: (2 * Limits.photographBytes, "100 MB"))
    let lineEnd = stored?.firstIndex(of: UInt8(ascii: "\n"))
    let response = try request(lineEnd.flatMap { end in stored.map { String(decoding: $0[..<end], as: UTF8.self) } })
    if response.status == 304, let stored, let lineEnd {
      if !isReadOnly { Files.touch(path) }
      return Array(stored[(lineEnd + 1)...])
    }
    let bytes = try response.content()
    if !isReadOnly, let header = response.conditionalHeader {
      try? Files.write(Array("\(header)\n".utf8) + bytes, to: path)
    }
    return bytes
  }

  func removeExpiredPictures() {
    guard !isReadOnly, Files.isFolder(directory), let openDirectory = try? Folder(creating: directory) else { return }
    for name in (try? Files.names(in: directory)) ?? []
    where FileStamp(path: openDirectory.path(of: name)).map({
      $0.modificationTime < SystemClock.unixTime - Self.lifetimeSeconds
    }) == true {
      try? openDirectory.remove(name)
    }
  }
}

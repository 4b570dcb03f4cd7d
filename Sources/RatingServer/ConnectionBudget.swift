import RatingLayout
import RatingSystem

/// How many connections, and threads to serve them, fit under the limit on open files.
struct ConnectionBudget {
  let connections: Int
  let threads: Int
  private let fileLimit: Int
  private let wanted: Int

  /// libmicrohttpd holds two descriptors for each thread. The thread and its partners in the three lanes may each have
  /// a font, an icon or a library open as well.
  private static let filesPerThread = 6
  /// For the data file, a large photograph, and for the folders and caches that fontconfig reads.
  private static let spareFiles = 7
  /// A download holds a socket or two, a pair for the resolver and a pair to wake libcurl.
  private static let filesPerDownload = 6

  /// Raises the process's limit as far as is needed and allowed.
  init(_ options: ServerOptions, downloads: Int) throws {
    let spare = Self.spareFiles + Self.filesPerDownload * downloads
    wanted = options.maximumConnections
    let (limit, inUse) = CurrentProcess.allowOpenFiles(spare + Self.filesPerThread * options.threads + wanted)
    fileLimit = limit
    let free = fileLimit - inUse - spare
    // When descriptors are scarce, threads get no more than half of them.
    threads = max(1, min(options.threads, wanted, free / (2 * Self.filesPerThread)))
    connections = min(wanted, free - Self.filesPerThread * threads)
    guard connections > 0 else {
      throw RatingsmithError(
        "the limit of \(fileLimit) open files leaves no room for a connection", hint: "Raise it with ulimit -n.",
        kind: .system)
    }
  }

  /// Nil if there is room for all that were asked for.
  var warning: String? {
    guard connections < wanted else { return nil }
    return "the limit of \(fileLimit) open files leaves room for \(connections) of \(wanted) connections. "
      + "Raise it with ulimit -n, or lower --max-connections."
  }
}

import RatingImport
import RatingLayout
import RatingOptions
import RatingSources
import RatingSystem
import Synchronization

/// The table behind `/rating/id/NAME` and `/rating/total`, read again when one of its files changes or, for a URL, at intervals.
final class DataFile: Sendable {
  private struct Watch {
    /// The files as they were when they were last read, and when they were last looked at.
    var read: [FileStamp?] = []
    var seen: [FileStamp?] = []
    /// One for each table.
    var lastGood: [(file: InputFile, isUnterminated: Bool)] = []
    /// When the URLs are next fetched, by the clock.
    var nextFetch = 0.0
    /// The schema of each first table, so that a later one cannot be read in another way.
    var pinnedSettings: [[Setting]]?
  }

  /// The log is read by the operator, who gave flags.
  private static let interface = Interface.commandLine(command: "serve")

  /// The options that give the file's scale, which apply to every image of it.
  let scaleSettings: [Setting]
  /// The columns that a URL may name. An entry's texts are their cells.
  private let columns: [String]
  private let locations: [String]
  /// Those of the tables and of the catalogue that are not URLs.
  private let watchedPaths: [String]
  /// What the log calls it.
  private let name: String
  /// The seconds between fetches. Nil if there is no URL.
  let fetchInterval: Double?
  private let query: TableQuery
  private let isForced: Bool
  private let clock: SecondsClock
  private let scale: RatingScale
  private let log: @Sendable (String) -> Void
  private let index = Mutex<RatingIndex?>(nil)
  private let lastTotal = Mutex<RatedValue?>(nil)
  private let watch = Mutex(Watch())

  init(
    at locations: [String], options: ServerOptions, clock: @escaping SecondsClock = { SystemClock.seconds },
    log: @escaping @Sendable (String) -> Void
  ) throws {
    var query = TableQuery()
    scaleSettings = try query.take(from: options.dataSettings)
    query.chunking.jobCount = options.threads
    columns = options.columns
    var rating = Rating.blank
    try rating.apply(scaleSettings, assets: NoAssets())
    scale = try query.expectRatings(like: rating, isMaximumGiven: scaleSettings.contains { $0.has(key: "max") })
    query.keepTexts(ofColumns: columns)
    let allLocations = locations + [query.cataloguePath].compactMap { $0 }
    fetchInterval = allLocations.contains(where: WebOrigin.startsURL) ? Double(options.refreshInterval) : nil
    watchedPaths = allLocations.filter { !WebOrigin.startsURL($0) }
    name = locations.map(InputFile.name(of:)).listed(with: "and")
    (self.locations, self.query, self.log) = (locations, query, log)
    (isForced, self.clock) = (options.isForced, clock)
    try watch.withLock { try load(&$0) { false } }
  }

  func entry(named name: String) -> RatingTable.Entry? { index.withLock { $0?.entries[name] } }

  /// The rating of the whole table, as `--total` gives it. Nil if its rows cannot be averaged.
  var total: RatedValue? { lastTotal.withLock { $0 } }

  /// A URL's options, with the entry's cells in their placeholders. An empty cell leaves its option out.
  func filling(_ settings: [Setting], from entry: RatingTable.Entry?) throws -> [Setting] {
    try settings.compactMap { setting in
      guard setting.value.contains("{") else { return setting }
      let text = try locating(option: setting.key) {
        try Template.filled(setting.value) { name in
          // The reply is the same whether or not the table has such a column, so that a stranger cannot learn its
          // columns.
          guard let index = columns.firstIndex(where: { $0.foldedKey == name.foldedKey }) else {
            throw RatingsmithError("the server does not show a column \(name.quoted)", hint: "Write {{ for a brace.")
          }
          return Placeholder.escape(Template.encode(entry?.texts[index] ?? "", for: setting))
        }
      }
      return text.isEmpty ? nil : Setting(setting.key, text)
    }
  }

  /// Reloads the table if that is due. Call it a few times a second.
  func refresh(isCancelled: @escaping @Sendable () -> Bool) {
    watch.withLock { watch in
      guard haveFilesSettled(&watch) || fetchInterval != nil && clock() >= watch.nextFetch else { return }
      do { try load(&watch, isCancelled: isCancelled) } catch {
        if !isCancelled() { log("\(Self.interface.describe(error)) (keeping the last good data)") }
      }
    }
  }

  /// Whether a file has changed and all are then the same on two calls in a row, so that none is read half written.
  private func haveFilesSettled(_ watch: inout Watch) -> Bool {
    let stamps = watchedPaths.map(FileStamp.init(path:))
    defer { watch.seen = stamps }
    return stamps != watch.read && stamps == watch.seen && !watchedPaths.contains(where: Files.isBeingWritten)
  }

  private func load(_ watch: inout Watch, isCancelled: @escaping @Sendable () -> Bool) throws {
    var pause = fetchInterval ?? 0
    defer { watch.nextFetch = clock() + pause }
    watch.read = watchedPaths.map(FileStamp.init(path:))
    var locationsWithoutEnd: Set<String> = []
    let open = { (location: String) in
      try InputFile.at(location, isCopied: true, isCancelled: isCancelled) { reply in
        pause = max(pause, reply.requestedPause() ?? 0)
        if !reply.hasKnownEnd { locationsWithoutEnd.insert(location) }
      }
    }
    let catalogue = try query.cataloguePath.map { Catalogue(try open($0)) }
    let tables = try TableSet(
      locations.indices.map { index in
        var source = TableSource(try open(locations[index]), settings: watch.pinnedSettings?[index] ?? [])
        source.catalogue = catalogue
        return source
      })
    let files = tables.sources.map(\.file)
    let table = try tables.load(query)
    let previous = index.withLock { $0 }
    let fresh = try RatingIndex(table: table, scale: scale, previous: previous)
    if let previous, !isForced {
      let refusal = { [name] (cause: String) in
        RatingsmithError(
          cause, hint: "If that is right, restart the server, or run it with \(option: "force").", place: name)
      }
      // A reply with no Content-Length may have been cut anywhere. If the last good table ended with a line end, this
      // one must too.
      let isCut = try table.unterminatedFlags.indices.contains { index in
        let lastGood = watch.lastGood[index]
        let hasLostItsEnd = locationsWithoutEnd.contains(locations[index]) && !lastGood.isUnterminated
        return try table.unterminatedFlags[index]
          && (hasLostItsEnd || Self.isLastLine(of: files[index], cutFrom: lastGood.file))
      }
      if table.endsAbruptly || isCut { throw refusal("the table ends in the middle of a row") }
      let lostCount = previous.names.count { !fresh.names.contains($0) }
      guard 2 * lostCount <= previous.names.count else {
        throw refusal(
          "the table has lost \(lostCount.grouped) of \(counted(previous.names.count, "name")), which is over half")
      }
    }
    watch.pinnedSettings = watch.pinnedSettings ?? table.pinnedSettings
    watch.lastGood = Array(zip(files, table.unterminatedFlags))
    let total = Result { try loadTotal(of: tables.sources, pinnedSettings: watch.pinnedSettings ?? []) }
    index.withLock { $0 = fresh }
    lastTotal.withLock { $0 = try? total.get() }
    if case .failure(let error) = total { log("there is no total: \(Self.interface.describe(error))") }
    for problem in fresh.problems { log((locations.count == 1 ? "\(name), " : "") + Self.interface.describe(problem)) }
    let fate = table.isGrouped ? "are left out" : "keep their last good value"
    let errors = fresh.problemCount == 0 ? [] : ["rows with errors, which \(fate): \(fresh.problemCount.grouped)"]
    log((["read \(name)"] + table.notes.map { $0.text(for: Self.interface) } + errors).joined(separator: "; "))
  }

  private func loadTotal(of sources: [TableSource], pinnedSettings: [[Setting]]) throws -> RatedValue {
    var totalQuery = query
    _ = try totalQuery.take(from: [Setting("total", "true")])
    totalQuery.templates = []
    let pinned = zip(sources, pinnedSettings).map { source, settings in
      var source = source
      source.settings = settings
      return source
    }
    let table = try TableSet(pinned).load(totalQuery)
    return table.count == 0 ? RatedValue(score: nil) : try table.entry(at: 0).value
  }

  /// Whether the last line of `file` is only the start of a line of `whole`, as `b,3` is of `b,3.5`. It has then been cut
  /// off, even if it still parses as a row.
  private static func isLastLine(of file: InputFile, cutFrom whole: InputFile) throws -> Bool {
    let last = try file.bytes(in: file.size - (1 << 16)..<file.size).split(whereSeparator: \.isLineEnd).last ?? []
    var (line, isCut, isWhole): ([UInt8], Bool, Bool) = ([], false, false)
    func take(_ byte: UInt8) {
      guard byte.isLineEnd else { return line.append(byte) }
      if line.starts(with: last) {
        if line.dropFirst(last.count).contains(where: { $0 > 0x20 }) { isCut = true } else { isWhole = true }
      }
      line.removeAll(keepingCapacity: true)
    }
    try whole.read { $0.forEach(take) }
    take(10)
    return isCut && !isWhole
  }
}

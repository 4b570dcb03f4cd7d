import RatingImport
import RatingLayout
import RatingOptions
import RatingSystem
@_exported import Ratingsmith

/// Draws one image for each row of a table, or for each product in a table of reviews: CSV, JSON, YAML, XML, HTML or xlsx.
///
/// ```swift
/// let options = Batch.Options(formats: [.svg, .png])
/// let batch = try Batch("products.csv", to: "out", model: Rating(nil, style: .accented), options: options)
/// let report = try batch.run(onRowError: { print($0) })
/// ```
public struct Batch: Sendable {
  /// What a run read and wrote.
  public struct Report: Equatable, Sendable {
    /// The rows of this run: all the table's, or the rows or groups of its shard.
    public internal(set) var rowCount = 0
    /// The rows that could not be drawn.
    public internal(set) var failedRowCount = 0
    /// The rows or groups that were drawn as having no rating.
    public internal(set) var unratedRowCount = 0
    /// The image files that were written, or that a dry run would write.
    public internal(set) var writtenFileCount = 0
    /// The image files that were already as they should be.
    public internal(set) var unchangedFileCount = 0
    /// The images of earlier runs that this one did not write, and that `prune` would delete.
    public internal(set) var staleFiles: [String] = []
    /// The images of earlier runs that stay because their rows failed, even under `prune`.
    public internal(set) var keptFiles: [String] = []
    /// The stale images that `prune` deleted.
    public internal(set) var prunedFileCount = 0
    /// The cards of earlier runs that were deleted because their reviews are no longer public.
    public internal(set) var withdrawnFiles: [String] = []
    /// Which sheet and columns were used, and what was left out, merged, clamped or renamed.
    public internal(set) var notes: [String] = []
  }

  /// The path or URL of each table.
  package let inputs: [String]
  package let destination: String
  /// What the notes, the errors of rows and the manifest are worded for.
  let interface: Interface
  package var options = BatchOptions()
  var output = Output()
  let embedding: EmbedOptions
  var settings: [Setting]
  let assets: DiskAssets
  /// What must stay out of the errors and notes, which the manifest and the preview publish.
  var secrets: URLSecrets
  /// What stands before a file's name in its URL, after any base URL.
  var pathPrefix = ""
  private let cataloguePath: String?
  private let model: (any Configurable)?

  /// The files that its options have named so far.
  var pathsRead: Set<String> { assets.pathsRead.union(inputs + [cataloguePath].compactMap { $0 }) }

  var runFiles: RunFileNames { RunFileNames(shardNumber: options.shard?.number ?? 0) }

  /// The formats that it writes.
  package var formats: [Format] { Rendition.all(in: output).map(\.format) }

  /// Checks the options, and reads nothing but the theme.
  ///
  /// - Parameters:
  ///   - input: The table's path, its http(s) URL, or `-` for standard input.
  ///   - destination: A folder, a `.zip`, `.tar` or `.pdf` file, or `-` for a tar stream on standard output.
  ///   - options: The options of `ratingsmith batch`, without their dashes. Any may hold `{column}`.
  public init(_ input: String, to destination: String, options: KeyValuePairs<String, String> = [:]) throws {
    try self.init([input], to: destination, settings: options.map { Setting($0, $1) }, interface: .optionDictionary)
  }

  /// The same, with options that are put together at run time.
  @_disfavoredOverload
  public init(_ input: String, to destination: String, options: [String: String]) throws {
    try self.init([input], to: destination, options: options)
  }

  /// The same for several tables, whose products are merged by their keys.
  public init(_ inputs: [String], to destination: String, options: [String: String] = [:]) throws {
    try self.init(inputs, to: destination, settings: [Setting](options), interface: .optionDictionary)
  }

  /// `model` is what the drawing options are applied to. `makeAssets` is given the hosts of `fetch-from`, and is nil for
  /// the files of the working directory.
  package init(
    _ inputs: [String], to destination: String, settings: [Setting], interface: Interface,
    model: (any Configurable)? = nil, makeAssets: (([String]) -> DiskAssets)? = nil
  ) throws {
    self.model = model
    self.interface = interface
    self.inputs = inputs
    self.destination = destination
    var settings = settings
    try settings.checkForConflictingValues(of: "kind")
    let hosts = try ImageFetcher.takeHosts(from: &settings)
    let isDryRun = settings.contains { $0.has(key: "dryrun") }
    assets =
      makeAssets?(hosts)
      ?? DiskAssets(fetcher: ImageFetcher(hosts: hosts, pictureStore: PictureStore(isReadOnly: isDryRun)))
    // Threads that wait for a picture use no core.
    if !assets.fetcher.hosts.isEmpty { options.jobs = max(options.jobs, 6) }
    embedding = try EmbedOptions(taking: &settings, assets: assets)
    self.settings = try BatchOptions.table.apply(settings, to: &options, assets: assets)
    var importOptions = ImportOptions()
    _ = try ImportOptions.table.apply(self.settings, to: &importOptions, assets: assets)
    cataloguePath = importOptions.join
    secrets = URLSecrets(in: inputs + [cataloguePath ?? ""])
    output = try Output(taking: &self.settings, assets: assets)
    if let kind = embedding.kind, kind == .email {
      if output.formats.isEmpty { output.formats = [.png] }
      if output.scales.isEmpty { output.scales = [kind.defaultScale] }
    }
    if writesPages { try configureForPages(givenSettings: settings) }
    guard !options.prunes || !isArchive(destination) else {
      throw RatingsmithError("an archive is always written afresh", hint: "Leave the option out.", option: "prune")
    }
    try embedding.schema?.check(options.kind)
    guard options.indexPath == nil || options.shard?.count ?? 1 == 1 else {
      throw RatingsmithError(
        "a shard knows only some of the ratings", hint: "Write the index in a run without \(option: "shard").",
        option: "index")
    }
    if let shard = options.shard, shard.count > 1, destination != "-", isArchive(destination) || writesPages,
      !Files.split(destination).name.contains(where: \.isNumber)
    {
      throw RatingsmithError(
        "each shard would replace the others' archive",
        hint: "Put a number in its name, as in out-\(shard.number).zip.", option: "output")
    }
    for setting in self.settings
    where !options.kind.options.contains(setting) && !ImportOptions.table.keys.contains(setting) {
      let known =
        BatchOptions.table.descriptions + ImportOptions.table.descriptions + Output.options.descriptions
        + ImageFetcher.options.descriptions + EmbedOptions.table.descriptions + options.kind.options.descriptions
      throw RatingsmithError.unknownOption(setting, known: known, for: "a batch of \(options.kind)s")
    }
  }

  func makeSubjectTemplate() throws -> SubjectTemplate {
    var template = try SubjectTemplate(options.kind, settings: settings, assets: assets, model: model)
    template.query.chunking.jobCount = options.jobs
    template.query.chunking.byteCount = options.chunkByteCount ?? template.query.chunking.byteCount
    return template
  }

  /// What all its images have in common.
  package func fixedSubject() throws -> any Configurable { try makeSubjectTemplate().fixedSubject() }

  /// How `tables`, the opened inputs, would be read. Nothing is drawn.
  package func inspect(_ tables: TableSet) throws -> Inspection {
    Inspection(try tables.load(makeSubjectTemplate().query))
  }

  /// Draws the rows on all cores. A bad row is reported and the rest are drawn.
  ///
  /// It throws, having written nothing, if the table or the options are wrong; and it stops and throws if a write
  /// fails, after which a second run completes the work.
  ///
  /// - Parameters:
  ///   - progress: Given the number of rows done and their total.
  ///   - onRowError: Given each bad row's error, in row order. Calls to the two never overlap.
  @discardableResult
  public func run(
    progress: @escaping @Sendable (_ done: Int, _ total: Int) -> Void = { _, _ in },
    onRowError: @escaping @Sendable (RatingsmithError) -> Void = { _ in }
  ) throws -> Report {
    try run(openTables: { try TableSet(locations: $0) }, progress: progress, onRowError: onRowError)
  }

  /// Like `run`, on threads of its own. If its task is cancelled, it throws `CancellationError` after the images in hand.
  /// Every file is then whole, the manifest is the last run's, and a second run completes the work.
  @discardableResult
  public func runAsync(
    progress: @escaping @Sendable (_ done: Int, _ total: Int) -> Void = { _, _ in },
    onRowError: @escaping @Sendable (RatingsmithError) -> Void = { _ in }
  ) async throws -> Report {
    try await JobContext.runAsync { try run(progress: progress, onRowError: onRowError) }
  }

  /// - Parameters:
  ///   - openTables: Opens `inputs`. A pipe can be opened only once, so a caller that retries a run returns the same set.
  ///   - progress: As for the public `run`.
  ///   - onRowError: As for the public `run`.
  package func run(
    openTables: ([String]) throws -> TableSet, progress: @escaping (Int, Int) -> Void,
    onRowError: @escaping (RatingsmithError) -> Void
  ) throws -> Report {
    do {
      return try BatchRun(batch: self)
        .run(reading: openTables(inputs), progress: progress, onRowError: onRowError)
    } catch let error as RatingsmithError {
      throw secrets.removed(from: error)
    }
  }
}

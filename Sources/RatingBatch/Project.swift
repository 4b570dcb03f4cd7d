import RatingLayout
import RatingOptions
import RatingSystem

/// All of a site's rating images, with one index and one lock file. It is what `ratingsmith build` builds.
///
/// ```swift
/// let report = try Project(contentsOf: "ratingsmith.yaml").build()
/// for failure in report.failures { print(failure.error) }
/// ```
///
/// Each build reads the project file and the tables again, and draws only the images that have changed.
public struct Project: Sendable {
  /// The name of the project file that the command reads by default.
  public static let defaultFileName = "ratingsmith.yaml"

  /// The options of one build.
  public struct BuildOptions: Sendable {
    /// The names of the outputs to build. It is empty for all of them.
    public var outputNames: [String]
    /// Whether to write nothing, and only report what would change.
    public var isCheck: Bool
    /// Whether to build even if an input has lost over half of its products.
    public var isForced = false
    /// Whether to replace files that have an image's name and that the lock file does not list.
    public var overwrites = false
    /// The number of threads. By default there is one for each core.
    public var jobCount: Int?

    /// Creates options for a build that replaces only its own images.
    public init(outputNames: [String] = [], isCheck: Bool = false) {
      self.outputNames = outputNames
      self.isCheck = isCheck
    }
  }

  private let definition: ProjectDefinition

  /// Reads and checks a project file. It reads no table.
  ///
  /// - Parameter path: The project file. The paths in it are relative to it.
  /// - Throws: `RatingsmithError`, whose location has the line at fault.
  public init(contentsOf path: String = Project.defaultFileName) throws {
    try self.init(ProjectDefinition(path: path))
  }

  init(_ definition: ProjectDefinition) throws {
    _ = try ResolvedProject(definition, isReadOnly: true)
    self.definition = definition
  }

  /// Brings the images, the index and the lock file up to date, and deletes the images that left the project.
  ///
  /// If an input cannot be read, its outputs stay as they were and are listed in ``Report/failures``.
  ///
  /// - Parameters:
  ///   - options: Which outputs to build, and which guards to override.
  ///   - progress: Receives the number of products done and their total, over all outputs.
  ///   - onRowError: Receives the output directory and the error of each row that fails.
  /// - Returns: What was written, or for a check, what would be.
  /// - Throws: `RatingsmithError` if the project is invalid, would replace a file that it does not own, or cannot write.
  public func build(
    options: BuildOptions = BuildOptions(),
    progress: @escaping @Sendable (_ done: Int, _ total: Int) -> Void = { _, _ in },
    onRowError: @escaping @Sendable (_ directory: String, _ error: RatingsmithError) -> Void = { _, _ in }
  ) throws -> Report {
    var buildOptions = ProjectBuild.Options()
    let settings = [Setting](skippingNil: [
      "check": options.isCheck.flagText, "force": options.isForced.flagText, "overwrite": options.overwrites.flagText,
      "jobs": options.jobCount?.description,
    ])
    _ = try ProjectBuild.Options.table.apply(settings, to: &buildOptions, assets: NoAssets())
    let project = try ResolvedProject(definition, isReadOnly: options.isCheck)
    return try ProjectBuild(project, outputNames: options.outputNames, options: buildOptions)
      .run(progress: progress, onRowError: onRowError)
  }

  /// Builds on threads of its own. If its task is cancelled, it throws `CancellationError`, and the next build completes
  /// the work.
  public func buildAsync(
    options: BuildOptions = BuildOptions(),
    progress: @escaping @Sendable (_ done: Int, _ total: Int) -> Void = { _, _ in },
    onRowError: @escaping @Sendable (_ directory: String, _ error: RatingsmithError) -> Void = { _, _ in }
  ) async throws -> Report {
    try await JobContext.runAsync { try build(options: options, progress: progress, onRowError: onRowError) }
  }
}

import RatingLayout
import RatingOptions
import RatingSystem

/// A project before it is checked: the path of its file, or the members that such a file would have.
package struct ProjectDefinition: Sendable {
  let path: String
  /// Nil if they are read from `path`.
  fileprivate(set) var members: [JSONValue.Member]?
  /// By output name, the model to which that output's options are applied.
  fileprivate(set) var models: [String: any Configurable] = [:]

  package init(path: String) { self.path = path }
}

extension Project {
  /// One or more tables that are read as one, however many outputs use them.
  public struct Input: Sendable {
    /// The name by which outputs refer to it.
    public var name: String
    /// The path, URL or `SOURCE:ID` of each table.
    public var locations: [String]
    /// How the tables are read. A total, a sort order, a minimum count and a limit belong to an output.
    public var options: Table.Options

    /// Creates an input whose tables are merged by product.
    public init(_ name: String, from locations: [String], options: Table.Options = Table.Options()) {
      self.name = name
      self.locations = locations
      self.options = options
    }

    fileprivate func makeMember() throws -> JSONValue.Member {
      let settings = try locations.map { Setting("from", $0) } + options.makeSettings()
      return JSONValue.Member(key: name, value: .object(settings.map(\.member)))
    }
  }

  /// A set of images in a directory of its own.
  public struct Output: Sendable {
    /// The name of its directory, and its key in the index.
    public var name: String
    /// The names of its inputs. It may be empty if the project has only one.
    public var inputNames: [String]
    /// The kind and the look of every image. Nil draws the default stars.
    public var model: (any Drawable)?
    /// What to write. The index, pruning, shards and the guards belong to the project or to a build.
    public var options: Batch.Options
    /// Option keys with several values each, such as `["locale": ["en", "de"]]`. Each adds a level of directories.
    public var matrix: KeyValuePairs<String, [String]>

    /// Creates an output that draws `model` for each product of its inputs.
    public init(
      _ name: String, inputNames: [String] = [], model: (any Drawable)? = nil, options: Batch.Options = Batch.Options(),
      matrix: KeyValuePairs<String, [String]> = [:]
    ) {
      self.name = name
      self.inputNames = inputNames
      self.model = model
      self.options = options
      self.matrix = matrix
    }

    fileprivate func makeMember() throws -> JSONValue.Member {
      let model = try model?.requireConfigurable()
      // The index reads each product without a model, and so needs the scale as options.
      let rating = (model as? any ShowsRating)?.shownRating
      let bounds = [Setting](skippingNil: [
        "min": rating.flatMap { $0.minimum == Rating.blank.minimum ? nil : String($0.minimum) },
        "max": rating.flatMap { $0.maximum == Rating.blank.maximum ? nil : String($0.maximum) },
        "items": rating?.itemCount?.description,
      ])
      let dimensions = matrix.map { JSONValue.Member(key: $0, value: .array($1.map(JSONValue.string))) }
      let members =
        try ((model?.kindSettings ?? []) + bounds + options.makeSettings()).map(\.member) + [
          JSONValue.Member(key: "input", value: .array(inputNames.map(JSONValue.string))),
          JSONValue.Member(key: "matrix", value: .object(dimensions)),
        ]
      return JSONValue.Member(key: name, value: .object(members))
    }
  }

  /// Creates and checks a project that has no file. It reads no table.
  ///
  /// - Parameters:
  ///   - name: The lock file is `NAME.lock`. A build deletes the images that it lists and the project lacks, so two
  ///     projects in one directory need different names.
  ///   - directory: Where the lock file is, and what the other paths are relative to.
  ///   - outputDirectory: The directory that has a subdirectory for each output.
  ///   - indexPath: Where to write the ratings and their images as JSON.
  ///   - baseURL: The URL of `outputDirectory`, for the index.
  ///   - inputs: The tables.
  ///   - outputs: The sets of images.
  /// - Throws: `RatingsmithError` if a name or an option is invalid.
  public init(
    name: String, directory: String = ".", outputDirectory: String, indexPath: String? = nil, baseURL: String? = nil,
    inputs: [Input], outputs: [Output]
  ) throws {
    var definition = ProjectDefinition(path: Files.resolve(name, in: directory))
    let settings = [Setting](skippingNil: ["output": outputDirectory, "index": indexPath, "base-url": baseURL])
    definition.members =
      try settings.map(\.member) + [
        JSONValue.Member(key: "inputs", value: .object(inputs.map { try $0.makeMember() })),
        JSONValue.Member(key: "outputs", value: .object(outputs.map { try $0.makeMember() })),
      ]
    for output in outputs { definition.models[output.name] = try output.model?.requireConfigurable() }
    try self.init(definition)
  }
}

extension Setting {
  fileprivate var member: JSONValue.Member { JSONValue.Member(key: key, value: .string(value)) }
}

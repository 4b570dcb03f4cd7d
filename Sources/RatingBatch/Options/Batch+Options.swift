import RatingLayout
import RatingOptions
import Ratingsmith

extension Batch {
  /// What a batch writes, and how it reads its table. The model sets the look of the images.
  public struct Options: Sendable {
    /// The formats of each image. By default it is SVG.
    public var formats: [Format]
    /// The scales of each PNG, JPEG and WebP file. By default it is 1.
    public var scales: [Double]
    /// How the table is read.
    public var table: Table.Options
    /// The drawing options that differ between rows, by their keys, such as `["label": "{title}"]`.
    public var templates: [String: String] = [:]
    /// Whether a review card shows its author's full name. Otherwise it is shortened, whatever the model says.
    public var showsFullAuthorNames = false
    /// The hosts from which pictures may be fetched.
    public var fetchHosts: [String] = []

    /// Where to write the ratings by name as JSON, for a site generator.
    public var indexPath: String?
    /// What precedes a file's name in its URL, in the index and the manifest.
    public var baseURL: String?
    /// The schema.org type, such as `Product`, of the JSON-LD in the index and the manifest.
    public var schemaType: String?
    /// Whether to write a contact sheet, `ratingsmith-preview.html`.
    public var writesPreview = false

    /// Whether to delete the images of earlier runs that this one does not write.
    public var prunes = false
    /// Whether to prune even if over half of the names would be deleted.
    public var isForced = false
    /// Whether to replace files that have an image's name and that no manifest lists.
    public var overwrites = false
    /// Whether to check every row and write nothing.
    public var isDryRun = false
    /// The number of threads. By default there is one for each core.
    public var jobCount: Int?
    /// The share of the rows to draw: `number`, from 1, of `count` shares.
    public var shard: (number: Int, count: Int)?
    /// Any other option of `ratingsmith batch`, by its key, such as `["embed": "html"]`.
    public var additionalOptions: [String: String] = [:]

    /// Creates options for a batch that deletes nothing, and replaces only its own images.
    public init(formats: [Format] = [], scales: [Double] = [], table: Table.Options = Table.Options()) {
      self.formats = formats
      self.scales = scales
      self.table = table
    }

    func makeSettings() throws -> [Setting] {
      let pairs: KeyValuePairs<String, String?> = [
        "format": formats.map(\.rawValue).listText, "scale": scales.map(\.plain).listText,
        "author-style": showsFullAuthorNames ? "full" : nil, "fetch-from": fetchHosts.listText, "index": indexPath,
        "base-url": baseURL, "schema": schemaType, "preview": writesPreview.flagText, "prune": prunes.flagText,
        "force": isForced.flagText, "overwrite": overwrites.flagText, "dry-run": isDryRun.flagText,
        "jobs": jobCount?.description, "shard": shard.map { "\($0.number)/\($0.count)" },
      ]
      return try [Setting](skippingNil: pairs) + table.makeSettings() + [Setting](templates)
        + [Setting](additionalOptions)
    }
  }

  /// Creates a batch that draws `model` with each product's rating and count. It checks the options, and reads nothing.
  ///
  /// A card's title and the parts of a review also come from the table. Where a cell is empty, the model's remains.
  ///
  /// - Parameters:
  ///   - inputs: The path or http(s) URL of each table. Their products are merged by key.
  ///   - destination: A directory, or a `.zip` or `.tar` file.
  ///   - model: The kind and the look of every image. Nil draws the default stars.
  ///   - options: What to write, and how to read the tables.
  /// - Throws: `RatingsmithError` if an option is invalid.
  @_disfavoredOverload
  public init(_ inputs: [String], to destination: String, model: (any Drawable)? = nil, options: Options = Options())
    throws
  {
    let model = try model?.requireConfigurable()
    try self.init(
      inputs, to: destination, settings: (model?.kindSettings ?? []) + options.makeSettings(),
      interface: .optionDictionary, model: model)
  }

  /// Creates a batch that draws `model` with the rating and count of each product of one table.
  @_disfavoredOverload
  public init(_ input: String, to destination: String, model: (any Drawable)? = nil, options: Options = Options())
    throws
  {
    try self.init([input], to: destination, model: model, options: options)
  }
}

import RatingImport
import RatingLayout
import RatingOptions
import RatingSystem

@_exported import struct RatingImport.TableSchema

/// A table's ratings, read as a batch would read them, with nothing written.
///
/// ```swift
/// var options = Table.Options()
/// options.minimumCount = 10
/// for product in try Table("reviews.csv", options: options).products {
///   let svg = try renderer.svg(product.summary)
/// }
/// ```
public struct Table: Sendable {
  /// One row, or the reviews of one product.
  public struct Product: Sendable {
    /// Its id or name as the table writes it, or else its row's number.
    public let name: String
    /// What it is called, if the table says.
    public let title: String?
    /// The mean, on a scale up to `maximum`. Nil for unrated.
    public let value: Double?
    /// The top of its scale.
    public let maximum: Double
    /// The number of its reviews, if that is known.
    public let count: Int?
    /// The number of reviews at each level, if that is known.
    public let distribution: [Double: Int]?
    /// Its stars, with the count. Put it in a ``Badge`` or a ``Card`` for those.
    public let rating: Rating
    /// Its average beside its bars.
    public let summary: Summary
  }

  /// In the order of the table, or of `sort`.
  public let products: [Product]
  /// Every decision about how it was read, as an option of a batch.
  public let plan: [(option: String, value: String)]
  /// Which columns were used, and what was left out.
  public let notes: [String]
  /// How each input was read, in their order.
  public let schemas: [TableSchema]
  /// How the first input was read.
  public var schema: TableSchema { schemas[0] }

  /// Reads the table. It throws if a row cannot be read, or if the table could mean two things.
  ///
  /// - Parameters:
  ///   - input: Its path, its http(s) URL, or `-` for standard input.
  ///   - options: Those of a batch that say how to read a table, such as `value`, `max`, `where` and `jobs`.
  public init(_ input: String, options: [String: String] = [:]) throws {
    try self.init([input], options: options)
  }

  /// The same for several tables, whose products are merged by their keys.
  public init(_ inputs: [String], options: [String: String] = [:]) throws {
    try self.init(inputs, settings: [Setting](options), interface: .optionDictionary)
  }

  /// Reads tables whose products are merged by their keys.
  ///
  /// - Parameters:
  ///   - inputs: The path or http(s) URL of each table.
  ///   - model: The scale of the values, and the look of each product's ``Product/rating``. Nil is the default stars.
  ///   - options: How to read the tables.
  /// - Throws: `RatingsmithError` if a row cannot be read, or if a table has several readings.
  @_disfavoredOverload
  public init(_ inputs: [String], model: Rating? = nil, options: Options = Options()) throws {
    try self.init(inputs, settings: options.makeSettings(), interface: .optionDictionary, model: model)
  }

  /// Reads one table, with values on the scale of `model`.
  @_disfavoredOverload
  public init(_ input: String, model: Rating? = nil, options: Options = Options()) throws {
    try self.init([input], model: model, options: options)
  }

  /// `openTables` opens `inputs`. It is called after the settings are checked.
  package init(
    _ inputs: [String], settings: [Setting], interface: Interface, model: Rating? = nil,
    openTables: ([String]) throws -> TableSet = { try TableSet(locations: $0) }
  ) throws {
    let secrets = URLSecrets(in: inputs + settings.map(\.value))
    do {
      var batchOptions = BatchOptions()
      _ = try BatchOptions.table.apply(settings.filter { $0.has(key: "jobs") }, to: &batchOptions, assets: NoAssets())
      var template = try SubjectTemplate(
        .rating, settings: settings.filter { !$0.has(key: "jobs") }, assets: NoAssets(), model: model)
      template.query.chunking.jobCount = batchOptions.jobs
      var (query, blank) = (template.query, try template.fixedSubject() as? Rating ?? Rating(nil))
      query.keepsDistribution = true
      blank.showsReviewCount = model?.showsReviewCount ?? true
      let tables = try openTables(inputs)
      let inspection = Inspection(try tables.load(query))
      let table = inspection.table
      products = try tables.locatingInFile {
        if let failure = table.groupErrors.first.first { throw failure.error }
        return try (0..<table.count).map { try Product(at: $0, in: table, like: blank) }
      }
      schemas = table.schemas
      plan = inspection.options.map { ($0.key, $0.value) }
      notes = table.notes.map { $0.changingTexts(secrets.removed(from:)).text(for: interface) }
    } catch let error as RatingsmithError {
      throw secrets.removed(from: error).worded(for: interface)
    }
  }
}

extension Table.Product {
  fileprivate init(at index: Int, in table: RatingTable, like blank: Rating) throws {
    let name = table.name(at: index).text
    do {
      let entry = try table.entry(at: index)
      var (rating, summary) = (blank.withFewItems, Summary(blank))
      rating.show(entry.value)
      summary.show(entry.value)
      let placed = try PlacedValue(rating, limits: .standard)
      let levels = entry.value.distribution.flatMap { $0.isOfShares ? nil : $0.levels.map { ($0.level, $0.count) } }
      self.init(
        name: name, title: entry.title, value: placed.value?.double, maximum: placed.top.double,
        count: entry.value.count,
        distribution: levels.map { Dictionary(uniqueKeysWithValues: $0) }, rating: rating, summary: summary)
    } catch let error as RatingsmithError {
      throw table.locate(error.located(at: error.isAboutValue ? table.valueSource : nil), atEntry: index)
    }
  }
}

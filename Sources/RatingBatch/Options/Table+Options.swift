import RatingImport
import RatingLayout
import RatingOptions

extension Table {
  /// How a table is read, and which of its ratings are kept. Whatever is nil is detected from the headers and cells.
  ///
  /// ```swift
  /// var options = Table.Options()
  /// options.grouping = .by(column: "sku")
  /// options.filters = [.atLeast("rating", 4)]
  /// options.minimumCount = 10
  /// ```
  public struct Options: Sendable {
    /// The header of the column of ratings.
    public var valueColumn: String?
    /// The header of the column of review counts.
    public var countColumn: String?
    /// The header of the column that has each product's title.
    public var titleColumn: String?
    /// The template of each product's name, and so of its file names, such as `"{brand}/{sku}"`.
    public var nameTemplate: String?
    /// Which rows are averaged into one rating.
    public var grouping: Grouping?
    /// What one row is.
    public var rowType: TableSchema.RowType?
    /// The name of the vendor's export that the table is, or `"none"`.
    public var preset: String?
    /// The top of the scale of the table's values, if it differs from the model's. The values are converted.
    public var valueScale: Double?
    /// Whether a value outside the scale is clamped. Otherwise its row fails.
    public var clampsValues = false
    /// By the header of a status column, the values for which a review is public.
    public var publicValues: [String: [String]] = [:]
    /// The headers of the columns that are not a status and have no other role.
    public var ignoredColumns: [String] = []

    /// The conditions that every row must meet.
    public var filters: [Filter] = []
    /// The fewest reviews that a product may have.
    public var minimumCount: Int?
    /// The order of the products. Later keys break ties.
    public var sortOrder: [SortOrder] = []
    /// How many products are kept, after sorting.
    public var limit: Int?
    /// How many reviews of each product are kept, after sorting.
    public var limitPerProduct: Int?

    /// The path or URL of a catalogue, whose columns are added to each product.
    public var catalogue: String?
    /// The headers of the table's key and the catalogue's. By default they are the product columns.
    public var joinColumns: (table: String, catalogue: String)?
    /// A workbook's sheet, a zip's member, or the path of a list in JSON, YAML or XML.
    public var sheet: String?
    /// The table's encoding, if it is not UTF-8 and has no byte-order mark.
    public var encoding: String?
    /// Any other option of a table, by its key, such as `["date-order": "day-first"]`.
    public var additionalOptions: [String: String] = [:]

    /// Creates options that detect everything and keep every product.
    public init() {}

    func makeSettings() throws -> [Setting] {
      let pairs: KeyValuePairs<String, String?> = [
        "value": valueColumn?.asPlaceholder, "count": countColumn?.asPlaceholder,
        "product-title": titleColumn?.asPlaceholder, "name": nameTemplate, "rows": rowType?.rawValue, "preset": preset,
        "out-of": valueScale?.plain, "clamp": clampsValues.flagText, "having": minimumCount.map { "count>=\($0)" },
        "limit": limit?.description, "limit-per-product": limitPerProduct?.description, "join": catalogue,
        "join-on": joinColumns.map { "\($0.table.asPlaceholder)=\($0.catalogue.asPlaceholder)" }, "sheet": sheet,
        "encoding": encoding,
      ]
      var settings = [Setting](skippingNil: pairs) + [grouping?.setting].compactMap { $0 }
      settings += try publicValues.sorted { $0.key < $1.key }.map {
        try Filter.equal($0, $1).makeSetting(key: "public")
      }
      settings += ignoredColumns.map { Setting("ignore-column", $0) }
      settings += try filters.map { try $0.makeSetting(key: "where") }
      return settings + sortOrder.map(\.setting) + [Setting](additionalOptions)
    }
  }

  /// Which rows are averaged into one rating.
  public enum Grouping: Equatable, Sendable {
    /// The rows with the same cell in a column.
    case by(column: String)
    /// All rows, as one rating named `total`.
    case total
    /// No rows: each is a rating of its own.
    case eachRow

    fileprivate var setting: Setting {
      switch self {
      case .by(let column): Setting("group-by", column.asPlaceholder)
      case .total: Setting("total", "true")
      case .eachRow: Setting("no-group-by", "true")
      }
    }
  }

  /// What products are sorted by.
  public enum SortKey: Equatable, Sendable {
    /// The mean rating.
    case value
    /// The number of reviews.
    case count
    /// The cell in the column with this header.
    case column(String)

    fileprivate var text: String {
      switch self {
      case .value: "value"
      case .count: "count"
      case .column(let header): header.asPlaceholder
      }
    }
  }

  /// A sort key with its direction.
  public enum SortOrder: Equatable, Sendable {
    /// The lowest first.
    case ascending(SortKey)
    /// The highest first.
    case descending(SortKey)

    fileprivate var setting: Setting {
      switch self {
      case .ascending(let key): Setting("sort", "\(key.text) asc")
      case .descending(let key): Setting("sort", "\(key.text) desc")
      }
    }
  }
}

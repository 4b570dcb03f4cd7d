extension TableSchema {
  /// What a column is used for.
  public enum Role: String, CaseIterable, Sendable {
    /// The rating.
    case value
    /// The number of reviews.
    case count
    /// The top of the scale of the row's rating.
    case scale
    /// The key of the row's product.
    case product
    /// The name of the row's files.
    case name
    /// The product's title.
    case title
    /// The id by which copies of a review are found.
    case reviewID = "review id"
    /// The id that rows without a value repeat, as a product's variants do.
    case extraRowsID = "extra rows"
    /// The review's author.
    case author
    /// The review's body.
    case text
    /// The review's title.
    case heading
    /// The review's date.
    case date
    /// Whether the review is of a verified purchase.
    case verified

    /// The option that names its column.
    var option: String {
      switch self {
      case .scale: "out-of"
      case .product: "group-by"
      case .title: "product-title"
      case .reviewID: "review-id"
      case .extraRowsID: "extra-rows"
      case .heading: "title"
      case .value, .count, .name, .author, .text, .date, .verified: rawValue
      }
    }
  }

  /// What one row is.
  public enum RowType: String, CaseIterable, Sendable {
    /// A product, with its average.
    case products
    /// One review.
    case reviews
    /// The number of reviews at one level.
    case levels
    /// A product's average and count, which other rows repeat.
    case copies
  }

  /// What decided a role or the row type.
  public enum Source: String, Sendable {
    /// The caller's options.
    case option
    /// The preset of a vendor's export.
    case preset
    /// The column's header and type.
    case alias
  }
}

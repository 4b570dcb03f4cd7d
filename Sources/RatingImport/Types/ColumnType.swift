import RatingLayout
import RatingOptions

/// What most of a column's non-empty cells parse as. With the headers and the options, it alone decides the schema.
struct ColumnType: Sendable {
  enum RatingType: String {
    /// No cell is finer than a half.
    case stars
    case decimal
  }

  var isEmpty = true
  /// Neither numbers nor booleans.
  var isText = false
  var isProse = false
  var isBoolean = false

  // The rest is computed only for the columns whose header or option could give them a numeric role or a date.

  var rating: RatingType?
  /// Whether most ratings are at most 10, or at most the maximum.
  var fitsScale = false
  /// Whether some rating lies between 0 and 1, which shows that the scale starts at 0.
  var startsAtZero = false
  var isInteger = false
  var isPercentage = false
  var isInWords = false
  /// The scale that most cells name, as `8/10` does.
  var namedScale: Double?
  var ratingMark = MarkEvidence()
  var integerMark = MarkEvidence()
  /// The orders that some date proves.
  var dateOrders: Set<WrittenDate.Order> = []

  /// For `inspect`.
  var description: String {
    if isEmpty { return "empty" }
    if let rating, fitsScale || !isInteger { return rating.rawValue }
    return isInteger ? "integer" : isBoolean ? "boolean" : isProse ? "prose" : isText ? "text" : "any"
  }
}

/// The type of each column, and of each template that an option gives for a number.
struct ColumnTypes: Sendable {
  /// By a template's text.
  var byTemplate: [String: ColumnType] = [:]

  subscript(template: Template) -> ColumnType { byTemplate[template.text] ?? ColumnType() }
  subscript(column: Column) -> ColumnType { byTemplate[column.placeholder] ?? ColumnType() }
}

import RatingLayout
import RatingOptions

/// Keeps a request from changing the meaning of a rating that comes from the data file or a source.
enum StoredRatingOptions {
  /// Overrides the `min` and `max` of any theme. The data file's own scale settings follow it, and override it in turn.
  static let defaultScale = [Setting("min", "0"), Setting("max", "5")]

  /// Throws if `settings` give a value, a count, a scale, or rows with literal values.
  static func check(_ settings: [Setting], of kind: Kind, isFromDataFile: Bool) throws {
    let origin = isFromDataFile ? "data" : "source"
    for setting in settings {
      if let key = ["min", "max"].first(where: setting.has(key:)) {
        throw RatingsmithError(
          "the \(origin) gives the rating's scale",
          hint: "Leave it out. \(option: "items") sets the number of items.", option: key)
      }
      let rowKeys = isFromDataFile && hasOnlyColumnValues(setting.value) ? [] : kind.model.manual.valueSources
      if let key = (["value", "count"] + rowKeys).first(where: setting.has(key:)) {
        throw RatingsmithError("the \(origin) gives the rating", hint: "Leave it out.", option: key)
      }
    }
  }

  /// Whether every value in `NAME:VALUE` rows is a placeholder, as in `Story:{story};Music:{music}/10` or `{aspects}`.
  private static func hasOnlyColumnValues(_ rows: String) -> Bool {
    let fields = rows.split(separator: ":", omittingEmptySubsequences: false).map(\.trimmed)
    return fields.dropFirst(fields.count > 1 ? 1 : 0).allSatisfy { $0.hasPrefix("{") && !$0.hasPrefix("{{") }
  }
}

import RatingLayout
import RatingOptions

/// What is known about one vendor's export. Columns that it does not mention are matched by their aliases.
///
/// A header is compared in its folded form. A leading or trailing `*` matches any text.
struct Preset: Sendable {
  let name: String
  /// The headers that identify the export.
  let signature: [String]
  let rows: RowType
  /// The headers for each role. The first that the table has, with any cell, is used.
  let roles: [Role: [String]]
  /// By header, the cells of a status column that are public or non-public, beside the usual ones.
  var publicValues: [String: Set<String>] = [:]
  var nonPublicValues: [String: Set<String>] = [:]
  /// The headers that have no role and are no status.
  var ignored: [String] = []
  /// Conditions as `where` takes them. One whose column the table lacks is skipped.
  var filters: [String] = []
  var dateOrder: WrittenDate.Order?

  /// Returns the preset called `name`, or for nil the one that `columns` identify.
  static func find(named name: String?, for columns: Columns) -> Preset? {
    guard name == nil else { return all.first { $0.name == name } }
    let headers = Set(columns.all.map(\.foldedHeader))
    return all.first { $0.signature.allSatisfy { headers.contains($0.foldedKey) } }
  }

  /// Returns the columns that `patterns` match, in the order of the patterns.
  static func findColumns(_ patterns: [String], in columns: Columns) -> [Column] {
    patterns.map(\.foldedKey).flatMap { pattern in
      columns.all.filter { column in
        if pattern.hasPrefix("*") { return column.foldedHeader.hasSuffix(pattern.dropFirst()) }
        return pattern.hasSuffix("*")
          ? column.foldedHeader.hasPrefix(pattern.dropLast()) : column.foldedHeader == pattern
      }
    }
  }
}

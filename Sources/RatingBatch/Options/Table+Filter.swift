import RatingLayout
import RatingOptions

extension Table {
  /// A condition on one column of a row. Text is compared without regard to letter case.
  public struct Filter: Equatable, Sendable {
    private let column: String
    private let comparison: String
    private let operands: [String]

    /// Keeps the rows whose cell in `column` is one of `values`.
    public static func equal(_ column: String, _ values: [String]) -> Filter {
      Filter(column: column, comparison: "==", operands: values)
    }

    /// Keeps the rows whose cell in `column` is none of `values`.
    public static func notEqual(_ column: String, _ values: [String]) -> Filter {
      Filter(column: column, comparison: "!=", operands: values)
    }

    /// Keeps the rows whose cell in `column` contains `text`.
    public static func contains(_ column: String, _ text: String) -> Filter {
      Filter(column: column, comparison: "~", operands: [text])
    }

    /// Keeps the rows whose number in `column` is `bound` or greater.
    public static func atLeast(_ column: String, _ bound: Double) -> Filter {
      Filter(column: column, comparison: ">=", operands: [bound.plain])
    }

    /// Keeps the rows whose number in `column` is `bound` or less.
    public static func atMost(_ column: String, _ bound: Double) -> Filter {
      Filter(column: column, comparison: "<=", operands: [bound.plain])
    }

    /// Keeps the rows whose date in `column` is at most `days` before today, in UTC.
    public static func recent(_ column: String, days: Int) -> Filter {
      Filter(column: column, comparison: ">=", operands: ["-\(days)d"])
    }

    func makeSetting(key: String) throws -> Setting {
      guard !operands.isEmpty, !operands.contains(where: { $0.contains("|") }) else {
        throw RatingsmithError("expected 1 or more values without \"|\" for the column \(column.quoted)", option: key)
      }
      return Setting(key, column.asPlaceholder + comparison + operands.joined(separator: "|"))
    }
  }
}

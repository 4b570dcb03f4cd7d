/// How well a column matches the one that the caller is looking for, the target.
package enum TargetMatch: Comparable, Sendable {
  case absent, weak, strong
}

/// What a header or a JSON key says about the structure of a file.
package struct KeyTraits: OptionSet, Sendable {
  package let rawValue: UInt8

  package init(rawValue: UInt8) { self.rawValue = rawValue }

  /// The target's usual name, without a qualifier.
  package static let target = KeyTraits(rawValue: 1 << 0)
  /// An id or a name.
  package static let identifier = KeyTraits(rawValue: 1 << 1)
  /// A list of child records that each describe their parent.
  package static let childList = KeyTraits(rawValue: 1 << 2)
  /// A field that only such a child record has.
  package static let childField = KeyTraits(rawValue: 1 << 3)
  /// A list that only supplements the record that contains it.
  package static let auxiliaryList = KeyTraits(rawValue: 1 << 4)
  /// A header that spreadsheets generate for a pivot table.
  package static let pivotHeader = KeyTraits(rawValue: 1 << 5)
}

/// The caller's knowledge of the data, by which a reader finds the separator, the header row, the sheet and the list.
package protocol TableClassifier {
  /// The folded names of the columns that the table must have.
  var requiredColumns: Set<String> { get }
  /// Whether a list of child records is preferred to the records that contain it.
  var prefersChildRecords: Bool { get }

  /// - Parameters:
  ///   - header: The column's header, or the path of a JSON field.
  ///   - cells: Returns a sample of the column. It is called only if the header could match.
  func match(header: String, cells: () -> [Cell]) -> TargetMatch
  func classify(key: String) -> KeyTraits
  /// Returns the number in `cell`, or nil if it has none with that decimal mark.
  func parseNumber(in cell: Cell, hasDecimalComma: Bool) -> Double?
}

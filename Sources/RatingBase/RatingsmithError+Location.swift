extension RatingsmithError {
  /// The position of an error in its input. A property is nil if it does not apply or is unknown.
  public struct Location: Equatable, Sendable {
    /// The path of the file, or the origin of a URL. For an error in a project's table, it is the table's.
    public private(set) var file: String?
    /// The line in ``file``, from 1.
    public private(set) var line: Int?
    /// The record of a table, from 1. The header is not counted.
    public private(set) var row: Int?
    /// The column's header. One of over 60 characters is truncated, and ends with an ellipsis.
    public private(set) var column: String?

    /// - Parameter text: Comma-separated components from the outermost to the innermost, as in `description`. Each is a
    ///   file name, `line N`, `row N`, `column "HEADER"`, or another noun with a quoted name.
    fileprivate init(parsing text: String) {
      var isInFileName = false
      for component in Self.splitComponents(of: text) {
        let parseNumber = { (prefix: String) in
          component.hasPrefix(prefix) ? Int(component.dropFirst(prefix.count)) : nil
        }
        let continuesFileName = isInFileName
        isInFileName = false
        if let number = parseNumber("line ") {
          line = number
        } else if let number = parseNumber("row ") {
          row = number
        } else if component.hasPrefix("column \"") {
          column = String(component.dropFirst("column \"".count).dropLast())
        } else if row == nil, !component.contains("\""), !component.isEmpty {
          file = continuesFileName ? "\(file ?? ""), \(component)" : component
          line = nil
          isInFileName = true
        }
      }
    }

    /// Splits `text` at each comma that is not in a quoted name.
    private static func splitComponents(of text: String) -> [String] {
      text.split(separator: ", ", omittingEmptySubsequences: false).reduce(into: []) { components, part in
        if let last = components.last, last.contains("\""), !last.hasSuffix("\"") {
          components[components.count - 1] += ", " + part
        } else {
          components.append(String(part))
        }
      }
    }
  }

  /// The file, line, row and column at fault.
  public var location: Location { Location(parsing: place ?? "") }
}

/// Options that would resolve an ambiguity.
package struct Suggestion: Equatable, Sendable {
  package struct Option: Equatable, Sendable {
    package let key: String
    /// Nil for a flag.
    package var value: String?
  }

  package var options: [Option]
  /// A sample cell or a short explanation, which helps the user to choose.
  package var detail: String

  package init(_ options: KeyValuePairs<String, String?>, detail: String = "") {
    self.options = options.map(Option.init)
    self.detail = detail
  }

  package var hint: Hint { "\(options: options.map { ($0.key, $0.value) })" }
}

extension RatingsmithError {
  private static let suggestionLimit = 8

  /// An error for input that has several readings.
  ///
  /// - Parameters:
  ///   - message: The cause, which names the columns at issue.
  ///   - suggestions: The most likely first.
  package init(ambiguity message: String, suggestions: [Suggestion]) {
    let shown = Array(suggestions.prefix(Self.suggestionLimit))
    let widths = shown.map { $0.hint.text(for: .commandLine(command: nil)).count }
    let columnWidth = min(60, widths.max() ?? 0)
    var hint = Hint(shown.count == 1 ? "If that is right, add:" : "Choose one:")
    for (suggestion, width) in zip(shown, widths) {
      let padding = suggestion.detail.isEmpty ? "" : String(repeating: " ", count: 3 + max(0, columnWidth - width))
      hint = "\(hint)\n  \(suggestion.hint)\(padding)\(suggestion.detail)"
    }
    self.init(message, hint: hint)
    self.suggestions = shown
  }
}

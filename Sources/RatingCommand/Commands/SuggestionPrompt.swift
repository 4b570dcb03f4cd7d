import RatingImport
import RatingLayout
import RatingOptions
import RatingSystem

/// Lets a user at a terminal choose among the suggestions of an ambiguity error.
enum SuggestionPrompt {
  /// Runs `body`. After each ambiguity error, prompts for a suggestion and runs it again with that one's options.
  ///
  /// - Parameters:
  ///   - printsFlags: Whether to print the flags that skip the prompts next time.
  ///   - body: Is given the options that were chosen so far.
  static func retry<Result>(printsFlags: Bool = true, _ body: ([Setting]) throws -> Result) throws -> Result {
    var chosen: [Setting] = []
    while true {
      do {
        let result = try body(chosen)
        if printsFlags, !chosen.isEmpty { Console.tell("To skip the prompt next time, add: \(chosen.asFlags)") }
        return result
      } catch let error as RatingsmithError where isInteractive && !error.suggestions.isEmpty {
        guard let suggestion = prompt(for: error) else { throw error }
        chosen += makeSettings(of: suggestion)
      }
    }
  }

  private static var isInteractive: Bool {
    StandardInput.isTerminal && StandardStream.error.isTerminal && CurrentProcess.variable("CI") == nil
  }

  private static func makeSettings(of suggestion: Suggestion) -> [Setting] {
    suggestion.options.map { Setting($0.key, $0.value ?? "true") }
  }

  /// Nil if the user enters an empty line or ends the input.
  private static func prompt(for error: RatingsmithError) -> Suggestion? {
    let suggestions = error.suggestions
    Console.tell("\(error.place.map { "\($0): " } ?? "")\(error.message).")
    for (index, suggestion) in suggestions.enumerated() {
      Console.tell("  \(index + 1). \(makeSettings(of: suggestion).asFlags)   \(suggestion.detail)")
    }
    while true {
      Console.tell("Enter a number from 1 to \(suggestions.count), or nothing to stop: ", terminator: "")
      guard let line = readLine().visibleText else { return nil }
      if let number = Int(line), suggestions.indices.contains(number - 1) { return suggestions[number - 1] }
    }
  }
}

/// Anything that stops an image from being made: where it is, what is wrong, and what would work.
public struct RatingsmithError: Error, Equatable, Sendable, CustomStringConvertible {
  /// Whose problem it is.
  public enum Kind: Sendable {
    /// A value, an option or a file's contents are wrong, or past a limit.
    case input
    /// The machine failed: a write, an allocation or a library.
    case system
  }

  /// Whose problem it is.
  public var kind: Kind
  /// The file, line, row or column at fault, as text. ``location`` has its parts.
  public var place: String?
  /// The key of the option at fault, such as `item-size`, if there is one.
  public var option: String?
  /// What is wrong.
  public var message: String
  /// What would work.
  public var hint: String? {
    get { typedHint?.text(for: interface) }
    set { typedHint = newValue.map { Hint($0) } }
  }
  /// Whether the error is about the value itself. The value has no flag to put in `option`, so this is how a batch
  /// knows to name the column that it came from.
  package var isAboutValue = false
  package private(set) var typedHint: Hint?
  /// For an ambiguous input, the readings that the hint lists.
  package internal(set) var suggestions: [Suggestion] = []
  /// Nil if `code` follows from the other properties.
  package var explicitCode: Code?
  package private(set) var interface = Interface.optionDictionary

  package init(
    _ message: String, hint: String? = nil, option: String? = nil, place: String? = nil, kind: Kind = .input,
    code: Code? = nil
  ) {
    explicitCode = code
    self.kind = kind
    self.place = place
    self.option = option
    self.message = message
    self.hint = hint
  }

  /// For a hint that names options.
  package init(
    _ message: String, hint: Hint, option: String? = nil, place: String? = nil, kind: Kind = .input, code: Code? = nil
  ) {
    self.init(message, option: option, place: place, kind: kind, code: code)
    typedHint = hint
  }

  /// The key of the option at fault, which may be the value's.
  package var faultyKey: String? { option ?? (isAboutValue ? "value" : nil) }

  /// The place, the option, the message and the hint, on one line.
  public var description: String {
    let problem = [place, option.map(interface.name(ofOption:)), message].compactMap { $0 }.joined(separator: ": ")
    return hint.map { "\(problem). \($0)" } ?? problem
  }

  /// The same error, with options named as the users of `interface` write them.
  package func worded(for interface: Interface) -> RatingsmithError {
    var error = self
    error.interface = interface
    return error
  }

  /// The same error, with its place, its message and its hint rewritten.
  package func changingTexts(_ change: (String) -> String) -> RatingsmithError {
    var error = self
    (error.place, error.message, error.typedHint) = (
      place.map(change), change(message), typedHint?.changingTexts(change)
    )
    return error
  }

  /// Fills in what the code that raised the error could not know.
  @usableFromInline package func located(at place: String? = nil, option: String? = nil) -> RatingsmithError {
    var error = self
    error.place = self.place ?? place
    error.option = self.option ?? option
    return error
  }
}

/// Runs `body`, adding a place or an option to any error that lacks one.
@inlinable
package func locating<Result>(
  _ place: @autoclosure () -> String? = nil, option: String? = nil, _ body: () throws -> Result
) throws -> Result {
  do {
    return try body()
  } catch let error as RatingsmithError {
    throw error.located(at: place(), option: option)
  }
}

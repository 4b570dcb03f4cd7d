/// A way of giving options, which decides how messages name them.
package enum Interface: Equatable, Sendable {
  /// Flags. The command is nil where none was named.
  case commandLine(command: String?)
  /// A URL's query.
  case query
  /// The keys that `Batch`, `Kit` and themes take.
  case optionDictionary
  /// The keys of a project file.
  case project
  /// The keyword arguments of Python.
  case keywords
  /// The properties of a model. It lists those that are not simply the option's key in camel case.
  case model(properties: [String: String])

  /// An error on one line.
  package func describe(_ error: any Error) -> String {
    (error as? RatingsmithError)?.worded(for: self).description ?? "\(error)"
  }

  func name(ofOption key: String) -> String {
    switch self {
    case .commandLine: return "--" + key
    case .query: return key
    case .project: return Self.buildFlags.contains(key) ? "--" + key : key
    case .keywords: return key.replacing("-", with: "_")
    case .optionDictionary: return key == "output" ? "destination" : key
    case .model(let properties):
      let words = key.split(separator: "-").map(String.init)
      return properties[key] ?? (words.prefix(1) + words.dropFirst().map(\.capitalized)).joined()
    }
  }

  func spelling(ofOption key: String, value: String?) -> String {
    let name = name(ofOption: key)
    if self == .project, value == nil, key.hasPrefix("no-") || key == "total" { return "\(key): true" }
    guard let value else { return self == .optionDictionary ? "\"\(name)\"" : name }
    return switch self {
    case .commandLine: name + (value.hasPrefix("-") ? "=" : " ") + Self.quotedForShell(value)
    case .query: "\(name)=\(value)"
    case .project: "\(name): \(Self.quoteForYAML(value))"
    case .keywords: Double(value) == nil ? "\(name)=\"\(value)\"" : "\(name)=\(value)"
    case .optionDictionary: "\"\(name)\": \"\(value)\""
    case .model: "\(name) = \(value)"
    }
  }

  /// The options that the command `build` takes, and its file does not.
  private static let buildFlags = ["force", "overwrite", "project", "check", "watch"]

  /// Returns `text` as a YAML scalar.
  package static func quoteForYAML(_ text: String) -> String {
    let isPlain =
      text.utf8.first?.isLetterOrDigit == true && text.allBytes { $0.isLetterOrDigit || "._-/".utf8.contains($0) }
    return isPlain && text.lowercased() != "null" ? text : text.json
  }

  private static func quotedForShell(_ word: String) -> String {
    let isPlain = !word.isEmpty && word.allBytes { $0.isLetterOrDigit || ".,_-:".utf8.contains($0) }
    return isPlain ? word : "'\(word.replacing("'", with: #"'\''"#))'"
  }

  var joint: String { if case .commandLine = self { " " } else { self == .query ? "&" : ", " } }

  var optionListHint: String {
    switch self {
    case .commandLine(let command): "The options are listed by ratingsmith \(command.map { $0 + " " } ?? "")--help-all."
    case .query: "The playground, at /, lists the options."
    case .optionDictionary, .project, .keywords, .model: "The options are listed in docs/options.md."
    }
  }
}

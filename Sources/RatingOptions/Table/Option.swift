import RatingLayout

/// A key with its text, from a flag, a URL's query or a theme.
package struct Setting: Hashable, Sendable {
  package let key: String
  /// The form in which keys are compared.
  let foldedKey: String
  package var value: String
  /// The file and line, if it came from one.
  package var place: String?

  package init(_ key: String, _ value: String, place: String? = nil) {
    self.key = key
    foldedKey = key.foldedKey
    self.value = value
    self.place = place
  }

  /// - Parameter key: In its folded form.
  package func has(key: String) -> Bool { foldedKey == key }
}

/// What an option takes.
package enum OptionSyntax: Sendable {
  case flag
  case choice([String])
  case color
  case number
  /// Anything else, with a word for it in the help.
  case text(String)
  /// The name of something that an `AssetSource` finds.
  case asset(AssetKind)
}

package enum AssetKind: String, Sendable {
  case icon, image, template, font, theme, directory
}

/// Finds the files that options name. Options have no other way to open a file, so the source controls which files they
/// can read.
package protocol AssetSource: Sendable {
  /// A file if `name` is one, and otherwise the icon of that name in `directories` or among the built-in icons.
  func icon(named name: String, directories: [String]) throws -> Icon
  /// Returns the path of a directory of named icons.
  func resolveIconDirectory(_ name: String) throws -> String
  /// A picture that is shown large, whose file may be larger than an icon's.
  func image(named name: String) throws -> Icon
  func template(named name: String) throws -> CardTemplate
  /// A font file if `name` is one, and otherwise a family.
  func typeface(named name: String) throws -> Typeface
  func theme(named name: String) throws -> Theme
}

/// For options that name no file, or that must not be allowed to.
package struct NoAssets: AssetSource {
  package init() {}

  package func icon(named name: String, directories: [String]) throws -> Icon { throw refusal }
  package func resolveIconDirectory(_ name: String) throws -> String { throw refusal }
  package func image(named name: String) throws -> Icon { throw refusal }
  package func template(named name: String) throws -> CardTemplate { throw refusal }
  package func theme(named name: String) throws -> Theme { throw refusal }
  package func typeface(named name: String) throws -> Typeface { throw refusal }

  private var refusal: RatingsmithError { RatingsmithError("no file can be named here") }
}

/// One entry of an option table. Flags, placeholders, queries, themes, help, completions, the reference page and the
/// playground's form all come from these.
package final class Option<Target>: Sendable {
  package typealias Setter = @Sendable (inout Target, String, any AssetSource) throws -> Void

  package let description: OptionDescription
  package let set: Setter

  package init(_ key: String, _ syntax: OptionSyntax, _ help: String, group: String = "", set: @escaping Setter) {
    description = OptionDescription(key: key, syntax: syntax, help: help, group: group)
    self.set = set
  }

  package var key: String { description.key }

  package func apply(_ text: String, to target: inout Target, assets: any AssetSource) throws {
    try locating(option: key) { try set(&target, text, assets) }
  }
}

/// What the help says of an option.
package struct OptionDescription: Sendable {
  package let key: String
  package let syntax: OptionSyntax
  package let help: String
  /// The heading that it stands under.
  package var group = ""

  package var isFlag: Bool { if case .flag = syntax { true } else { false } }

  /// The word for its value: `COLOR`, or nothing for a flag.
  package var placeholder: String {
    switch syntax {
    case .flag: ""
    case .choice: "NAME"
    case .color: "COLOR"
    case .number: "N"
    case .text(let word): word
    case .asset(let kind): kind == .font ? "FONT" : kind == .directory ? "DIR" : "FILE"
    }
  }

  package var choices: [String] { if case .choice(let choices) = syntax { choices } else { [] } }
}

extension Option {
  /// The same option for something that holds a `Target`.
  ///
  /// - Parameter reach: Lends the whole's part to the change that it is given.
  func within<Whole>(_ reach: @escaping @Sendable (inout Whole, (inout Target) throws -> Void) throws -> Void)
    -> Option<Whole>
  {
    Option<Whole>(key, description.syntax, description.help) { whole, text, assets in
      try reach(&whole) { try self.set(&$0, text, assets) }
    }
  }
}

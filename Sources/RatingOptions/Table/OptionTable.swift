import RatingLayout

/// The keys of some options, found in any spelling. It is the part of an option table that is the same for any target.
package final class OptionKeys: Sendable {
  package let descriptions: [OptionDescription]
  /// The indices of the flags, each of which also has a `no-` form.
  private let flags: [Int]
  /// The place of each folded key, and after those of each flag's `no-` form.
  private let places: [String: Int]

  package init(_ descriptions: [OptionDescription]) {
    self.descriptions = descriptions
    flags = descriptions.indices.filter { descriptions[$0].isFlag }
    let keys = descriptions.map(\.key) + flags.map { "no" + descriptions[$0].key }
    places = Dictionary(zip(keys.map(\.foldedKey), 0...)) { first, _ in first }
  }

  package func contains(_ setting: Setting) -> Bool { places[setting.foldedKey] != nil }

  /// The option that a setting names, and the text to give it: `no-wrap` is `wrap` with "false".
  package func resolve(_ setting: Setting) throws -> (index: Int, text: String)? {
    guard let index = places[setting.foldedKey] else { return nil }
    guard index >= descriptions.count else { return (index, setting.value) }
    let flag = flags[index - descriptions.count]
    let isSet = try locating(setting.place, option: descriptions[flag].key) { try OptionValue.boolean(setting.value) }
    return (flag, isSet ? "false" : "true")
  }
}

/// The options that can be applied to one type.
package final class OptionTable<Target>: Sendable {
  package let keys: OptionKeys
  let options: [Option<Target>]

  /// Creates a table from groups of options, each under the heading that the help shows for it.
  package init(_ groups: KeyValuePairs<String, [Option<Target>]>) {
    options = groups.flatMap { heading, options in
      options.map { Option($0.key, $0.description.syntax, $0.description.help, group: heading, set: $0.set) }
    }
    keys = OptionKeys(options.map(\.description))
  }

  package var descriptions: [OptionDescription] { keys.descriptions }

  package func resolve(_ setting: Setting) throws -> (option: Option<Target>, text: String)? {
    try keys.resolve(setting).map { (options[$0], $1) }
  }

  /// Applies the settings that this table knows, and returns the others.
  package func apply(_ settings: [Setting], to target: inout Target, assets: any AssetSource) throws -> [Setting] {
    guard settings.contains(where: keys.contains) else { return settings }
    return try settings.filter { setting in
      guard let (option, text) = try resolve(setting) else { return true }
      try locating(setting.place) { try option.apply(text, to: &target, assets: assets) }
      return false
    }
  }
}

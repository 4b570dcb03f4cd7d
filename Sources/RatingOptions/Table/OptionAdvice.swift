import RatingLayout

/// What to say to someone who has reached for the wrong option.
extension RatingsmithError {
  /// What people mean by keys that other tools have, where no likeness of spelling would find it.
  private static let intendedOptions: [String: (key: String, value: String?)] = [
    "color": ("on-color", nil), "starcolor": ("on-color", nil), "size": ("item-size", nil),
    "starsize": ("item-size", nil), "dark": ("appearance", "dark"), "darkmode": ("appearance", "dark"),
    "light": ("appearance", "light"),
  ]

  /// For a key that is not among `known`, with the one that was probably meant.
  package static func unknownOption(_ setting: Setting, known: [OptionDescription], for purpose: String)
    -> RatingsmithError
  {
    RatingsmithError(
      "\(setting.key.quoted) is not an option of \(purpose)",
      hint: advice(for: setting.key, among: known.map(\.key)) ?? .optionList, place: setting.place, code: .unknownOption
    )
  }

  /// For a top-level key of a theme that is not among `known`. It may be a valid option of a table or a batch,
  /// such as `output`, so a distant match, such as `cutout`, is not suggested.
  package static func unknownThemeKey(_ setting: Setting, known: [OptionDescription]) -> RatingsmithError {
    let cause: Hint = "A theme holds only drawing options, so pass table, batch and server options to the command."
    let suggestion = advice(for: setting.key, among: known.map(\.key), requiresSameInitial: true)
    return RatingsmithError(
      "\(setting.key.quoted) is not an option of a theme", hint: suggestion.map { "\($0) \(cause)" } ?? cause,
      place: setting.place, code: .unknownOption)
  }

  /// The hint for a theme that was not found, if its name is really that of an appearance.
  package static func appearanceHint(forTheme name: String) -> Hint? {
    Appearance.allCases.first { $0.rawValue == name.foldedKey }.map {
      "Did you mean \(option: "appearance", $0.rawValue)?"
    }
  }

  private static func advice(for key: String, among known: [String], requiresSameInitial: Bool = false) -> Hint? {
    let american = key.foldedKey.replacing("colour", with: "color")
    if american != key.foldedKey, let respelled = known.first(where: { $0.foldedKey == american }) {
      return "Did you mean \(option: respelled)?"
    }
    if let intended = intendedOptions[american], known.contains(intended.key) {
      return "Did you mean \(option: intended.key, intended.value)?"
    }
    let owners = RatingOptions.Kind.allCases.filter { $0.options.contains(Setting(american, "")) }
    guard owners.isEmpty else { return "It applies to \(owners.map { "a \($0)" }.listed())." }
    let candidates = known.filter { !requiresSameInitial || $0.first == american.first }
    return candidates.closest(to: american).map { "Did you mean \(option: $0)?" }
  }
}

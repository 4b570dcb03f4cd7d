import RatingLayout
import RatingOptions

/// What a command line says for certain about each option. A theme may set any option that is not given, and a
/// placeholder may stand for anything, so every question here is answered "no" when in doubt.
struct GivenOptions {
  let settings: [Setting]
  let hasPlaceholders: Bool

  /// Whether the option is on the command line, other than to switch it off.
  func asksFor(_ key: String, isSwitch: Bool) -> Bool { isSwitch ? switchState(key) == true : last(key) != nil }

  /// Whether none of these is set by any means.
  func lacks(_ keys: String...) -> Bool { last("theme") == nil && keys.allSatisfy { last($0) == nil } }

  /// The option's text, if it is given and is the same for every image.
  func text(_ key: String) -> String? {
    last(key).flatMap { hasPlaceholders && $0.value.contains("{") ? nil : $0.value }
  }

  /// The choice that is given, or `fallback` if nothing can have set it.
  func choice<Choice: CaseIterable & RawRepresentable<String>>(_ key: String, or fallback: Choice? = nil) -> Choice? {
    lacks(key) ? fallback : text(key).flatMap { try? OptionValue.choice($0.trimmed) as Choice }
  }

  /// Nil if the switch is not given, or depends on the row.
  func switchState(_ key: String) -> Bool? {
    let folded = key.foldedKey
    guard let setting = settings.last(where: { $0.has(key: folded) || $0.has(key: "no" + folded) }) else { return nil }
    return (try? OptionValue.boolean(setting.value.trimmed)).map { $0 == setting.has(key: folded) }
  }

  private func last(_ key: String) -> Setting? { settings.last { $0.has(key: key.foldedKey) } }
}

import RatingLayout
import RatingOptions
import RatingSystem

/// Converts the members of a project file into settings that know their lines.
final class ProjectValues {
  let path: String
  let assets: ProjectAssets
  /// The values that the environment gave to options.
  private(set) var secrets: [String] = []

  init(path: String, assets: ProjectAssets) {
    self.path = path
    self.assets = assets
  }

  /// The members of a project that is defined in Swift have no line.
  func locate(_ member: JSONValue.Member) -> String { member.line == 0 ? path : "\(path), line \(member.line)" }

  func makeError(_ message: String, hint: String? = nil, at member: JSONValue.Member) -> RatingsmithError {
    RatingsmithError(message, hint: hint, option: member.key, place: locate(member))
  }

  /// Returns the members of a mapping. A key without a value has none.
  func parseMapping(_ member: JSONValue.Member) throws -> [JSONValue.Member] {
    switch member.value {
    case .object(let members): return members
    case .literal("null"): return []
    default: throw makeError("expected a mapping of keys and values", at: member)
    }
  }

  func parseText(_ member: JSONValue.Member) throws -> String { try parseText(member.value, of: member) }

  /// Returns one setting for each value of the member.
  func parseSettings(_ member: JSONValue.Member) throws -> [Setting] {
    let key = member.key.foldedKey
    let values: [JSONValue] = if case .array(let elements) = member.value { elements } else { [member.value] }
    let texts = try values.flatMap { try parseTexts($0, of: member) }
    let isOneValue = ProjectKeys.commaListKeys.contains(key) && !texts.isEmpty
    return (isOneValue ? [texts.joined(separator: ",")] : texts).map { Setting(member.key, $0, place: locate(member)) }
  }

  /// Returns the settings for each value of a `matrix` key, with the name of that value's directory.
  func parseMatrixValues(_ member: JSONValue.Member) throws -> [Setting] {
    let values: [JSONValue] = if case .array(let elements) = member.value { elements } else { [member.value] }
    guard !values.isEmpty else { throw makeError("expected at least 1 value, got an empty list", at: member) }
    return try values.map { Setting(member.key, try parseText($0, of: member), place: locate(member)) }
  }

  private func parseTexts(_ value: JSONValue, of member: JSONValue.Member) throws -> [String] {
    let key = member.key.foldedKey
    guard case .object(let members) = value, !members.allSatisfy({ $0.value == .literal("null") }) else {
      return [try expandVariables(in: parseText(value, of: member), of: member)]
    }
    if key == "theme" {
      let name = "the theme at \(locate(member)), number \(assets.inlineThemes.count + 1)"
      assets.inlineThemes[name] = try Theme(mapping: value, in: path, assets: assets.root)
      return [name]
    }
    if key == "slots" {
      return try members.flatMap { slot in
        guard case .object(let settings) = slot.value else {
          throw RatingsmithError.missingSlotKey.located(at: locate(slot))
        }
        return try settings.map {
          SlotSettings.formatOption(slotName: slot.key, key: $0.key, value: try parseText($0.value, of: $0))
        }
      }
    }
    guard (ProjectKeys.repeatedPairKeys + ProjectKeys.joinedPairKeys).contains(key) else {
      throw makeError("expected text, got a mapping", at: member)
    }
    let pairs = try members.map { "\($0.key):\(try parseText($0.value, of: member))" }
    return ProjectKeys.joinedPairKeys.contains(key) ? [pairs.joined(separator: ";")] : pairs
  }

  private func parseText(_ value: JSONValue, of member: JSONValue.Member) throws -> String {
    switch value {
    case .literal("null"): throw RatingsmithError.missingYAMLValue.located(at: locate(member), option: member.key)
    case .string(let text), .literal(let text): return text
    case .object(let members) where members.count == 1 && members[0].value == .literal("null"):
      throw makeError(
        "YAML reads an unquoted placeholder as a mapping", hint: "Put quotes around it: \"{\(members[0].key)}\".",
        at: member)
    case .object, .array: throw makeError("expected one value, got a list or a mapping", at: member)
    }
  }

  /// An input's variables are expanded when it is opened, so that a missing one fails only that input.
  private func expandVariables(in text: String, of member: JSONValue.Member) throws -> String {
    let key = member.key.foldedKey
    guard text.contains("${") else { return text }
    if key == "baseurl" || key == "link" {
      throw makeError("expected a URL without ${VARIABLE}, since the index publishes it", at: member)
    }
    guard key == "image" else { return text }
    let expanded = try locating(locate(member), option: member.key) { try EnvironmentTemplate(text, isURL: true) }
    secrets += expanded.secrets
    return expanded.text
  }
}

import RatingBatch
import RatingImport
import RatingLayout
import RatingOptions
import RatingSystem

/// A value whose type has no exact meaning for its option. Python raises it as a `TypeError`.
struct ValueTypeError: Error {
  let key: String
  let typeName: String

  init(typeName: String, key: String) {
    self.typeName = typeName
    self.key = key
  }

  init(_ value: JSONValue, key: String) {
    let typeName =
      switch value {
      case _ where value.numberText != nil: "number"
      case .object: "mapping"
      case .array: "list"
      case .string: "str"
      case .literal(let text): text == "null" ? "None" : "bool"
      }
    self.init(typeName: typeName, key: key)
  }
}

/// Converts the `options` of a request to settings. A list repeats its option, and null omits it.
struct OptionConverter {
  private static let keys = OptionKeys(
    Kind.allCases.flatMap(\.options.descriptions) + ImportOptions.table.descriptions + BatchOptions.table.descriptions
      + Output.options.descriptions + EmbedOptions.table.descriptions + ImageFetcher.options.descriptions)
  /// Beside the options that name one picture, these take an attachment.
  private static let attachmentKeys = ["entrylogo", "entryscorelogos", "scorelogos", "join"]
  /// What stands for a theme that is a mapping.
  private static let themeName = "(the theme)"

  private let attachments: [String: [UInt8]]
  /// The members of a theme that was given as a mapping.
  private var themeMembers: [JSONValue.Member]?
  private(set) var settings: [Setting] = []

  init(_ request: Request) throws {
    attachments = request.attachments
    var settings: [Setting] = []
    for member in request["options"]?.members ?? [] {
      if case .object(let members) = member.value, member.key.foldedKey == "theme" {
        themeMembers = members
        settings.append(Setting(member.key, Self.themeName))
      } else {
        try appendSettings(for: member, to: &settings)
      }
    }
    self.settings = settings
  }

  /// Returns what finds the files, the attachments and the theme that `settings` name.
  func makeAssets(fetcher: ImageFetcher = ImageFetcher()) throws -> DiskAssets {
    let assets = DiskAssets(fetcher: fetcher, inlinePictures: attachments)
    guard let themeMembers else { return assets }
    let theme = try locating(option: "theme") { try makeTheme(themeMembers, assets: assets) }
    return DiskAssets(owner: assets, inlineThemes: [Self.themeName: theme], inlinePictures: attachments)
  }

  private func makeTheme(_ members: [JSONValue.Member], assets: DiskAssets) throws -> Theme {
    var shared: [Setting] = []
    var sections: [Kind: [Setting]] = [:]
    for member in members where !member.key.hasPrefix("$") {
      guard let kind = Kind(rawValue: member.key.foldedKey) else {
        try appendSettings(for: member, to: &shared)
        continue
      }
      guard case .object(let own) = member.value else { throw ValueTypeError(member.value, key: member.key) }
      for ownMember in own { try appendSettings(for: ownMember, to: &sections[kind, default: []]) }
    }
    return try Theme(settings: shared, sections: sections, assets: assets)
  }

  private func appendSettings(for member: JSONValue.Member, to settings: inout [Setting]) throws {
    let key = member.key
    switch member.value {
    case .literal("null"): break
    case .string, .literal: settings.append(Setting(key, try formatScalar(member.value, key: key)))
    case .object: settings += try formatItem(member.value, key: key).map { Setting(key, $0) }
    case .array(let elements):
      let texts = try elements.filter { $0 != .literal("null") }.flatMap { try formatItem($0, key: key) }
      let isOneValue = ProjectKeys.commaListKeys.contains(key.foldedKey) && !texts.isEmpty
      settings += (isOneValue ? [texts.joined(separator: ",")] : texts).map { Setting(key, $0) }
    }
  }

  private func formatItem(_ value: JSONValue, key: String) throws -> [String] {
    guard case .object(let members) = value, value.numberText == nil else { return [try formatScalar(value, key: key)] }
    let foldedKey = key.foldedKey
    if foldedKey == "slots" {
      return try members.flatMap { slot in
        guard case .object(let own) = slot.value else { throw ValueTypeError(slot.value, key: key) }
        return try own.filter { $0.value != .literal("null") }.map {
          let text = try formatScalar($0.value, key: key, isPairValue: true)
          return SlotSettings.formatOption(slotName: slot.key, key: $0.key, value: text)
        }
      }
    }
    if ProjectKeys.repeatedPairKeys.contains(foldedKey) { return try formatPairs(members, key: key) }
    guard ProjectKeys.joinedPairKeys.contains(foldedKey) else { throw ValueTypeError(value, key: key) }
    let pairs = try formatPairs(members, key: key)
    // An empty `grades` removes the default grades.
    return pairs.isEmpty && foldedKey != "grades" ? [] : [pairs.joined(separator: ";")]
  }

  /// Returns `NAME:VALUE` for each member. An aspect or an entry that is null is unrated, and any other is omitted.
  private func formatPairs(_ members: [JSONValue.Member], key: String) throws -> [String] {
    let foldedKey = key.foldedKey
    return try members.filter { $0.value != .literal("null") || ["aspect", "entry"].contains(foldedKey) }.map {
      member in
      try checkForZeroCharacter(in: member.key, key: key)
      let formatField = { $0 == .literal("null") ? "none" : try formatScalar($0, key: key, isPairValue: true) }
      let text =
        switch member.value {
        case .array(let fields) where foldedKey == "entry": try fields.map(formatField).joined(separator: ":")
        case .object(let logos) where foldedKey == "entryscorelogos":
          try formatPairs(logos, key: "score_logos").joined(separator: ";")
        default: try formatField(member.value)
        }
      return "\(member.key):\(text)"
    }
  }

  private func formatScalar(_ value: JSONValue, key: String, isPairValue: Bool = false) throws -> String {
    if let digits = value.numberText {
      // A count such as 12.000 would be read as twelve thousand. With a fourth decimal place it cannot be.
      let isAmbiguous =
        digits.utf8.dropLast(3).last == UInt8(ascii: ".") && digits.utf8.suffix(3).allSatisfy(\.isDigit)
      guard isAmbiguous else { return digits }
      if isPairValue || key == "value" { return digits + "0" }
      return if case .number = try Self.findOption(key)?.syntax { digits + "0" } else { digits }
    }
    switch value {
    case .string(let text):
      try checkForZeroCharacter(in: text, key: key)
      guard try attachments[text] == nil || Self.takesAttachment(key) else {
        throw ValueTypeError(typeName: "bytes", key: key)
      }
      return text
    case .literal(let text) where try Self.findOption(key)?.isFlag != false: return text
    default: throw ValueTypeError(value, key: key)
    }
  }

  private static func findOption(_ key: String) throws -> OptionDescription? {
    try keys.resolve(Setting(key, "true")).map { keys.descriptions[$0.index] }
  }

  private static func takesAttachment(_ key: String) throws -> Bool {
    if case .asset(let kind) = try findOption(key)?.syntax { return kind == .icon || kind == .image }
    return attachmentKeys.contains(key.foldedKey)
  }
}

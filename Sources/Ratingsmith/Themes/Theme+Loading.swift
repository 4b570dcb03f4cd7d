import RatingLayout
import RatingOptions
import RatingSystem

extension Theme {
  /// Reads a `.json`, `.yaml` or `.nss` file. The paths in it are relative to it.
  public init(contentsOf path: String) throws { try self.init(contentsOf: path, owner: nil) }

  init(contentsOf path: String, owner: DiskAssets?) throws {
    let bytes = try Files.read(path, limit: DiskAssets.sizeLimit)
    let content: Content = try inFile(path) {
      let text = try TextDecoding.utf8(from: bytes)
      let isJSON =
        path.fileExtension == "json" || path.fileExtension != "nss" && text.first { $0 > 0x20 } == UInt8(ascii: "{")
      if ["yaml", "yml"].contains(path.fileExtension) {
        let documents = try YAMLParser.parseDocuments(in: text)
        return try Self.makeContent(of: documents.count == 1 ? documents[0] : .array(documents), path: path)
      }
      if isJSON {
        let reader = try JSONReader()
        return try Self.makeContent(
          path: path, getLine: { reader.line },
          read: { receive in try text.withUnsafeBytes { try reader.read($0, isLast: true, receive) } })
      }
      return .sheet(try StyleSheet(String(decoding: text, as: UTF8.self), fileName: path))
    }
    self.init(content: content, assets: DiskAssets(folder: Files.split(path).folder, owner: owner))
  }

  /// A theme that the YAML file at `path` spells out as `mapping`.
  package init(mapping: JSONValue, in path: String, assets: DiskAssets) throws {
    self.init(content: try inFile(path) { try Self.makeContent(of: mapping, path: path) }, assets: assets)
  }

  /// A theme that a program passes as settings, with the `sections` for single kinds.
  package init(settings: [Setting], sections: [Kind: [Setting]], assets: DiskAssets) throws {
    for setting in settings { try Self.check(setting, in: nil) }
    for kind in Kind.allCases {
      for setting in sections[kind] ?? [] { try Self.check(setting, in: kind) }
    }
    self.init(content: .settings(settings, sections: sections), assets: assets)
  }

  /// What a JSON theme says of the format and the scale.
  package var outputSettings: [Setting] {
    guard case .settings(let settings, _) = content else { return [] }
    return settings.filter(Output.options.keys.contains)
  }

  private static func makeContent(of mapping: JSONValue, path: String) throws -> Content {
    var line = 1
    return try makeContent(
      path: path, getLine: { line },
      read: { receive in
        try mapping.sendEvents(
          to: { event in
            guard case .null = event else { return try receive(event) }
            throw RatingsmithError.missingYAMLValue.located(at: "line \(line)")
          }, onLine: { line = $0 })
      })
  }

  /// - Parameters:
  ///   - path: The theme's file, for messages.
  ///   - getLine: Returns the line of the current event.
  ///   - read: Sends the theme's events to the function that it is given.
  private static func makeContent(
    path: String, getLine: @escaping () -> Int, read: ((JSONReader.Event) throws -> Void) throws -> Void
  ) throws -> Content {
    let misshapen = RatingsmithError(
      "a theme is one object of option keys, with text, numbers, true or false as values, and a section for any kind",
      hint: #"Write it like {"brand-color": "gold", "rating": {"item-size": 32}}."#)
    var settings: [Kind?: [Setting]] = [:]
    var (key, section, depth, isInList, count): (Setting, Kind?, Int, Bool, Int) = (Setting("", ""), nil, 0, false, 0)
    var place: String { "line \(getLine())" + (section.map { ", section \($0.rawValue.quoted)" } ?? "") }
    // Inside a `slots` mapping: the keys of the open objects, which are `slots` and then a slot's name.
    var slotPath: [String] = []
    func receive(_ event: JSONReader.Event) throws {
      let value: String
      switch event {
      case .startObject where !isInList && (slotPath.count == 1 || slotPath.isEmpty && key.has(key: "slots")):
        return slotPath.append(key.key)
      case .endObject where !slotPath.isEmpty:
        slotPath.removeLast()
        return
      case .startObject:
        guard slotPath.isEmpty else { throw misshapen }
        let named = depth == 1 && !isInList ? Kind(rawValue: key.key.foldedKey) : nil
        guard named != nil || count == 0 else { throw misshapen }
        (section, depth, count) = (named, depth + 1, count + 1)
        return
      case .endObject:
        (section, depth) = (nil, depth - 1)
        return
      case .startArray, .endArray:
        guard depth > 0, isInList || repeatedKeys.contains(key.key.foldedKey) else { throw misshapen }
        return isInList.toggle()
      case .key(let bytes):
        count += 1
        guard count <= 10_001 else { throw RatingsmithError("the theme is past the limit of 10,000 settings") }
        key = Setting(String(decoding: bytes, as: UTF8.self), "", place: "\(path), \(place)")
        return slotPath.isEmpty ? try check(key, in: section) : ()
      case .null: return
      case .boolean(let isTrue): value = String(isTrue)
      case .string(let bytes), .number(let bytes): value = String(decoding: bytes, as: UTF8.self)
      }
      if let slotName = slotPath.last {
        guard slotPath.count == 2 else { throw RatingsmithError.missingSlotKey }
        let text = SlotSettings.formatOption(slotName: slotName, key: key.key, value: value)
        return settings[section, default: []].append(Setting("slots", text, place: key.place))
      }
      guard depth > 0, Kind(rawValue: key.key.foldedKey) == nil else { throw misshapen }
      if !key.key.hasPrefix("$") { settings[section, default: []].append(Setting(key.key, value, place: key.place)) }
    }
    try read { event in try locating(place) { try receive(event) } }
    guard count > 0 else { throw misshapen }
    let sections = Kind.allCases.compactMap { kind in settings[kind].map { (kind, $0) } }
    return .settings(settings[nil] ?? [], sections: Dictionary(uniqueKeysWithValues: sections))
  }

  /// The options whose value may be a list, in their folded form.
  private static let repeatedKeys = [
    "tint", "style", "aspect", "entry", "entrylogo", "entryscorelogos", "slot", "slots",
  ]

  /// Keys such as `$schema` and `$comment` are free for other tools.
  private static func check(_ key: Setting, in section: Kind?) throws {
    guard key.key.foldedKey != "theme" else {
      throw RatingsmithError("a theme cannot name another theme", place: key.place)
    }
    let tables = section.map { [$0.options] } ?? Kind.allCases.map(\.options) + [Output.options.keys]
    let isSection = section == nil && Kind(rawValue: key.key.foldedKey) != nil
    if key.key.hasPrefix("$") || isSection || tables.contains(where: { $0.contains(key) }) { return }
    let known = tables.flatMap(\.descriptions).filter { $0.key != "theme" }
    if let section { throw RatingsmithError.unknownOption(key, known: known, for: "a \(section)") }
    throw RatingsmithError.unknownThemeKey(key, known: known)
  }
}

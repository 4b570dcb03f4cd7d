import RatingImport
import RatingLayout
import RatingOptions
import RatingSources
import RatingSystem

extension ResolvedProject {
  /// Reads and checks a project.
  ///
  /// - Parameters:
  ///   - definition: The project file, or its members.
  ///   - isReadOnly: Whether the cache of fetched pictures must not change.
  ///   - onPathsRead: Is given the files that its options name, even if it then throws.
  package init(_ definition: ProjectDefinition, isReadOnly: Bool, onPathsRead: (Set<String>) -> Void = { _ in }) throws
  {
    let parser = ProjectParser(definition, isReadOnly: isReadOnly)
    defer { onPathsRead(parser.values.assets.pathsRead) }
    do {
      self = try parser.parse()
    } catch let error as RatingsmithError {
      throw error.worded(for: .project)
    }
  }
}

/// Checks the structure of a project file, and makes a batch for each directory of each output.
private struct ProjectParser {
  private typealias Member = JSONValue.Member

  /// The options of an output, or of the top level, which gives their defaults.
  private struct OutputOptions {
    var settings: [Setting] = []
    var inputNames: [Setting]?
    var matrix: [[Setting]]?
  }

  private static let targetLimit = 10_000
  private static let anyOutputKeys = OptionKeys(
    ProjectKeys.output.descriptions + Kind.allCases.flatMap(\.options.descriptions))
  private static let projectKeys = OptionKeys(anyOutputKeys.descriptions + ProjectKeys.topLevel.descriptions)
  private static let matrixKeys = OptionKeys(
    anyOutputKeys.descriptions.filter { !["input", "matrix"].contains($0.key) })

  private let definition: ProjectDefinition
  private let path: String
  private let directory: String
  let values: ProjectValues

  init(_ definition: ProjectDefinition, isReadOnly: Bool) {
    self.definition = definition
    path = definition.path
    directory = Files.split(path).folder
    values = ProjectValues(path: path, assets: ProjectAssets(directory: directory, isReadOnly: isReadOnly))
  }

  func parse() throws -> ResolvedProject {
    let members = try definition.members ?? readMembers()
    let find = { (key: String) in members.first { $0.key.foldedKey == key } }
    let require = { (key: String, example: String) in
      try find(key)
        ?? { throw RatingsmithError("the key is missing", hint: "Add \(example).", option: key, place: path) }()
    }
    if let version = find("version"), case let text = try values.parseText(version), text != "1" {
      throw values.makeError(
        "expected 1, got \(text.quoted)", hint: "A later format needs a later release.", at: version)
    }
    let shared = try parseOptions(
      members.filter { !ProjectKeys.topLevel.contains(Setting($0.key, "")) }, isTopLevel: true)
    let inputs = try parseNames(require("inputs", "inputs: {shop: reviews.csv}")).map(parseInput)
    let outputMembers = try parseNames(require("outputs", "outputs: {stars: {show-value: true}}"))
    let ownOptions = try outputMembers.map { try parseOptions(values.parseMapping($0), isTopLevel: false) }
    let outputMember = try require("output", "output: static/ratings")
    let outputText = try values.parseText(outputMember)
    guard !outputText.isEmpty else { throw values.makeError("the directory's name is empty", at: outputMember) }
    let outputDirectory = Files.makeRelative(Files.resolve(outputText, in: directory), to: directory)
    let indexPath = try find("index").map { Files.resolve(try values.parseText($0), in: directory) }
    let outputs = try zip(outputMembers, ownOptions).map { member, own in
      try makeOutput(
        member, own: own, shared: shared, inputs: inputs, outputDirectory: outputDirectory, indexPath: indexPath)
    }
    return ResolvedProject(
      path: path, directory: directory, outputDirectory: outputDirectory, indexPath: indexPath, inputs: inputs,
      outputs: outputs, sharedSettings: shared.settings, assets: values.assets, secrets: values.secrets)
  }

  private func readMembers() throws -> [Member] {
    guard Files.exists(path) else {
      throw RatingsmithError(
        "the project file \(path) does not exist", hint: "Write one with: ratingsmith init FILE", code: .fileNotFound)
    }
    let text = try inFile(path) { try TextDecoding.utf8(from: Files.read(path, limit: (5_000_000, "5 MB"))) }
    let documents: [JSONValue]
    do {
      documents = try YAMLParser.parseDocuments(in: text)
    } catch var error as RatingsmithError {
      let number = error.place.flatMap { Int($0.dropFirst("line ".count)) } ?? 0
      let line = text.split(separator: 10, omittingEmptySubsequences: false).dropFirst(max(0, number - 1)).first
      if line?.contains(UInt8(ascii: "{")) == true { error.hint = #"Put quotes around a value that has a {column}."# }
      throw error.inFile(path)
    }
    guard documents.count == 1, case .object(let members) = documents[0] else {
      throw RatingsmithError("expected one mapping with the keys output, inputs and outputs", place: path)
    }
    // Such keys are free for anchors and for other tools.
    return members.filter { !$0.key.hasPrefix("x-") && !$0.key.hasPrefix("$") }
  }

  /// Returns the members of `inputs` or `outputs`, whose keys must be usable as the names of directories.
  private func parseNames(_ section: Member) throws -> [Member] {
    let members = try values.parseMapping(section)
    guard !members.isEmpty else { throw values.makeError("expected at least 1 member", at: section) }
    try checkDirectoryNames(members.map { Setting(section.key, $0.key, place: values.locate($0)) }, isExact: true)
    return members
  }

  private func checkDirectoryNames(_ settings: [Setting], isExact: Bool) throws {
    var names: Set<String> = []
    for setting in settings {
      let name = FileNames.safe(setting.value)
      let problem =
        name.isEmpty || isExact && name != setting.value
        ? "cannot be the name of a directory"
        : names.insert(TextDecoding.caseFolded(name)).inserted ? nil : "would have the same directory as another"
      if let problem {
        throw RatingsmithError("\(setting.value.quoted) \(problem)", option: setting.key, place: setting.place)
      }
    }
  }

  private func checkKey(of member: Member, among known: OptionKeys, for owner: String) throws {
    let setting = Setting(member.key, "", place: values.locate(member))
    guard !known.contains(setting) else { return }
    let homes = [
      ("an input", ProjectKeys.input), ("an output", Self.anyOutputKeys), ("the top level", ProjectKeys.topLevel),
    ]
    if let home = homes.first(where: { $0.1.contains(setting) }) {
      throw values.makeError("expected a key of \(owner), got a key of \(home.0)", at: member)
    }
    throw RatingsmithError.unknownOption(setting, known: known.descriptions, for: owner)
  }

  private func parseInput(_ input: Member) throws -> ResolvedProject.Input {
    let isShort = input.value.string != nil || !input.value.elements.isEmpty
    let members = try isShort ? [Member(key: "from", value: input.value, line: input.line)] : values.parseMapping(input)
    for member in members { try checkKey(of: member, among: ProjectKeys.input, for: "an input") }
    var settings = try members.flatMap(values.parseSettings)
    let take = { (isTaken: (Setting) -> Bool) in
      defer { settings.removeAll(where: isTaken) }
      return settings.filter(isTaken)
    }
    let locations = take { $0.has(key: "from") }
    guard !locations.isEmpty else {
      throw values.makeError("expected the key from in this input", hint: "Add from: reviews.csv.", at: input)
    }
    try settings.checkForConflictingValues(of: "join")
    let catalogue = take { $0.has(key: "join") }.last
    let headers = take { $0.has(key: "headers") }
    let entryName = take { $0.has(key: "entryname") }.last?.value ?? input.key
    let sourceSettings = take(SourceOptions.table.keys.contains)
    for header in headers { _ = try locating(header.place, option: "headers") { try SourceHeader(header.value) } }
    var sources = SourceOptions()
    _ = try SourceOptions.table.apply(sourceSettings, to: &sources, assets: NoAssets())
    var query = TableQuery()
    _ = try query.take(from: settings)
    return ResolvedProject.Input(
      name: input.key, locations: locations, catalogue: catalogue, headers: headers, entryName: entryName,
      sourceSettings: sourceSettings, settings: settings)
  }

  private func parseOptions(_ members: [Member], isTopLevel: Bool) throws -> OutputOptions {
    var options = OutputOptions()
    for member in members {
      let known = isTopLevel ? Self.projectKeys : Self.anyOutputKeys
      try checkKey(of: member, among: known, for: isTopLevel ? "a project" : "an output")
      switch member.key.foldedKey {
      case "input": options.inputNames = try values.parseSettings(member)
      case "matrix":
        options.matrix = try values.parseMapping(member).map { dimension in
          try checkKey(of: dimension, among: Self.matrixKeys, for: "a matrix")
          let settings = try values.parseMatrixValues(dimension)
          try checkDirectoryNames(settings, isExact: false)
          return settings
        }
      default: options.settings += try values.parseSettings(member)
      }
    }
    return options
  }

  private func makeOutput(
    _ member: Member, own: OutputOptions, shared: OutputOptions, inputs: [ResolvedProject.Input],
    outputDirectory: String,
    indexPath: String?
  ) throws -> ResolvedProject.Output {
    let location = values.locate(member)
    let inputNames = try resolveInputNames(own.inputNames ?? shared.inputNames, of: member, among: inputs.map(\.name))
    let combinations = try (own.matrix ?? shared.matrix ?? []).reduce([[]]) { (combinations: [[Setting]], dimension) in
      guard combinations.count * dimension.count <= Self.targetLimit else {
        throw values.makeError(
          "the matrix has more than the limit of \(Self.targetLimit.grouped) combinations", at: member)
      }
      return combinations.flatMap { combination in dimension.map { combination + [$0] } }
    }
    let targets = try combinations.map { matrix in
      let subdirectory = ([member.key] + matrix.map { FileNames.safe($0.value) }).joined(separator: "/")
      let directory = Files.resolve(subdirectory, in: outputDirectory)
      var settings = shared.settings + own.settings + matrix
      do {
        settings = try Self.selectShared(shared.settings, for: own.settings + matrix) + own.settings + matrix
        var batch = try Batch(
          inputNames, to: Files.resolve(directory, in: self.directory) + "/", settings: settings, interface: .project,
          model: definition.models[member.key], makeAssets: values.assets.findAssets)
        batch.pathPrefix = subdirectory + "/"
        batch.options.indexPath = indexPath
        _ = try batch.fixedSubject()
        return ResolvedProject.Target(batch: batch, directory: directory, matrix: matrix, settings: settings)
      } catch let error as RatingsmithError {
        throw error.locate(among: settings, orAt: location)
      }
    }
    return ResolvedProject.Output(
      name: member.key, location: location, inputNames: inputNames, settings: own.settings, targets: targets)
  }

  private func resolveInputNames(_ given: [Setting]?, of output: Member, among names: [String]) throws -> [String] {
    guard let given, !given.isEmpty else {
      guard names.count > 1 else { return names }
      throw values.makeError(
        "expected the key input, since the project has several inputs",
        hint: "Add input with \(names.listed()), or a list of them.", at: output)
    }
    for (index, setting) in given.enumerated() {
      let isRepeated = given[..<index].contains { $0.value == setting.value }
      guard isRepeated || !names.contains(setting.value) else { continue }
      throw RatingsmithError(
        isRepeated ? "\(setting.value.quoted) is given twice" : "there is no input \(setting.value.quoted)",
        hint: "The inputs are \(names.listed(with: "and")).", option: "input", place: setting.place)
    }
    return given.map(\.value)
  }

  /// Returns the top-level options that apply to an output with the options `own`.
  private static func selectShared(_ shared: [Setting], for own: [Setting]) throws -> [Setting] {
    var options = BatchOptions()
    let kindSettings = (shared + own).filter { $0.has(key: "kind") }
    _ = try BatchOptions.table.apply(kindSettings, to: &options, assets: NoAssets())
    let kind = options.kind
    return try shared.filter { setting in
      if setting.has(key: "kind") { return setting == kindSettings.last }
      if setting.has(key: "schema") {
        let type = try locating(setting.place, option: "schema") { try SchemaType(setting.value) }
        return (try? type.check(kind)) != nil
      }
      if setting.has(key: "limitperproduct") { return kind == .review }
      if setting.has(key: "groupby") || setting.has(key: "total") { return kind != .review }
      return ProjectKeys.output.contains(setting)
        || kind.options.contains(setting) && kind.takesFromTopLevel(setting)
    }
  }
}

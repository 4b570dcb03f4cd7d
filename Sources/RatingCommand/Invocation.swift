import RatingLayout
import RatingOptions
import RatingSystem
import Ratingsmith

/// A command line, split into its command, operands and settings.
struct Invocation {
  let command: Command
  private(set) var operands: [String] = []
  var settings: [Setting] = []
  private var (asksForHelp, asksForAllHelp) = (false, false)
  /// What is wrong with the arguments. Parsing goes on past a mistake, since a later `--help` still gives help.
  private var mistakes: [RatingsmithError] = []

  /// Returns the exit status: 0 done; 1 some rows or a write failed; 2 wrong usage or input, nothing written.
  static func run() -> Int32 {
    var interface = Interface.commandLine(command: nil)
    do {
      let arguments = try CurrentProcess.arguments()
      let named = arguments.first.flatMap(Command.init(name:))
      interface = named?.interface ?? interface
      if arguments.isEmpty {
        Console.tell(Help.overview)
        return 2
      } else if arguments[0] == "--version" || arguments[0] == "-V" {
        try Console.output(line: "ratingsmith \(productVersion)")
      } else {
        let invocation = Invocation(named ?? .standard, arguments: arguments.dropFirst(named == nil ? 0 : 1))
        guard arguments[0] == "help" || invocation.asksForHelp else { return try invocation.perform() ? 0 : 1 }
        let topic = named ?? arguments.dropFirst().first.flatMap(Command.init(name:))
        let isWhole = invocation.asksForAllHelp
        let hasTopic = topic != nil || isWhole || arguments.count > 1
        try Console.output(line: hasTopic ? Help.page(of: topic ?? .standard, isWhole: isWhole) : Help.overview)
      }
      return 0
    } catch {
      Console.tell("ratingsmith: \(interface.describe(error))")
      return (error as? RatingsmithError)?.kind == .input ? 2 : 1
    }
  }

  private init(_ command: Command, arguments: ArraySlice<String>) {
    self.command = command
    let known = Dictionary(command.acceptedOptions.map { ($0.key.foldedKey, $0) }) { first, _ in first }
    let find = { (key: String) in
      let negated = key.foldedKey.hasPrefix("no") ? known[String(key.foldedKey.dropFirst(2))] : nil
      return known[key.foldedKey] ?? (negated?.isFlag == true ? negated : nil)
    }
    var rest = arguments
    while let argument = rest.popFirst() {
      if argument == "--" {
        operands += rest
        break
      }
      if ["--help", "-h", "--help-all"].contains(argument) {
        (asksForHelp, asksForAllHelp) = (true, asksForAllHelp || argument == "--help-all")
        continue
      }
      // -2 and -.5 are values, and - is standard input.
      let isFlag = argument.hasPrefix("--") || argument.hasPrefix("-") && argument.dropFirst().first?.isLetter == true
      let parts = argument.drop { $0 == "-" }.unicodeScalars.split(
        separator: "=", maxSplits: 1, omittingEmptySubsequences: false
      ).map(String.init)
      let key = parts[0] == "o" && isFlag ? "output" : parts[0]
      guard isFlag || parts.count == 2 && find(key) != nil else {
        operands.append(argument)
        continue
      }
      guard let option = find(key) else {
        mistakes.append(.unknownOption(Setting(key, ""), known: command.options, for: "ratingsmith \(command)"))
        continue
      }
      if parts.count == 2 || option.isFlag {
        settings.append(Setting(key, parts.count == 2 ? parts[1] : Self.takeFlagValue(from: &rest)))
      } else if let value = rest.popFirst(), !Self.isNeverAValue(value) {
        settings.append(Setting(key, value))
      } else {
        let hint = "\(option.help) Put = before one that looks like a flag."
        mistakes.append(
          RatingsmithError("expected a value (\(option.placeholder)), got none", hint: hint, option: option.key))
      }
    }
  }

  /// A flag stands alone, unless true, false or a placeholder follows it. An empty argument turns it off.
  private static func takeFlagValue(from rest: inout ArraySlice<String>) -> String {
    guard let next = rest.first, ["true", "false", ""].contains(next) || next.first == "{" && next.last == "}" else {
      return "true"
    }
    rest.removeFirst()
    return next.isEmpty ? "false" : next
  }

  /// Whether the argument is written as a flag, even a misspelt one. `-5` and `-- sold out --` are not.
  private static func isNeverAValue(_ argument: String) -> Bool {
    let name = argument.prefix { $0 != "=" }
    return name == "-o" || name == "-h"
      || name.hasPrefix("--") && name.dropFirst(2).first?.isLetter == true && !name.contains(" ")
  }

  /// Returns whether all of the work was done.
  private func perform() throws -> Bool {
    if let mistake = mistakes.first { throw mistake }
    for key in ["join", "project", "assets", "output", "index"] { try settings.checkForConflictingValues(of: key) }
    try checkThemeNames()
    switch command {
    case .image(let kind): try drawImage(kind)
    case .batch: return try runBatch()
    case .build: return try build()
    case .initialize: try writeProject()
    case .inspect: try inspect()
    case .kit: try writeKit()
    case .serve: try serve()
    case .manual: try printManual()
    }
    return true
  }

  private func checkThemeNames() throws {
    for setting in settings where setting.has(key: "theme") {
      guard let hint = RatingsmithError.appearanceHint(forTheme: setting.value), !Files.isFile(setting.value) else {
        continue
      }
      throw RatingsmithError("there is no file \(setting.value.quoted)", hint: hint, option: "theme")
    }
  }

  /// An operand that was probably meant to follow `-o`.
  private func strayDestination(after allowedCount: Int) -> String? {
    guard !settings.contains(where: { $0.has(key: "output") }) else { return nil }
    switch command {
    case .image: return operands.first { Format(path: $0) != nil }
    case .batch, .kit: return operands.count == allowedCount + 1 ? operands.last : nil
    case .build, .initialize, .inspect, .serve, .manual: return nil
    }
  }

  /// The tables of a batch. An operand after the first that names no table is reported as `operand` reports it.
  func listTableOperands() throws -> [String] {
    let isTable = { (operand: String) in
      operand == "-" || WebOrigin.startsURL(operand) || Files.exists(operand) && !Files.isFolder(operand)
        || !operand.fileExtension.isEmpty && settings.contains { $0.has(key: "output") }
    }
    if operands.count > 1, operands.dropFirst().allSatisfy(isTable) { return operands }
    guard let input = try operand() else {
      throw RatingsmithError("expected a table to read", hint: "Give one, as in: \(command.examples[0])")
    }
    return [input]
  }

  /// The one operand, if there is one.
  func operand(allowed: Bool = true) throws -> String? {
    if let path = strayDestination(after: allowed ? 1 : 0) {
      throw RatingsmithError("\(path.quoted) was not expected", hint: "To write there, put -o before it.")
    }
    guard operands.count <= (allowed ? 1 : 0) else {
      if command == .standard, let name = Command.allCases.map(\.description).closest(to: operands[0]) {
        throw RatingsmithError("\(operands[0].quoted) is not a command here", hint: "Did you mean ratingsmith \(name)?")
      }
      throw RatingsmithError(
        "\(operands[allowed ? 1 : 0].quoted) was not expected",
        hint: "Put quotes around text with spaces. Usage: \(command.usage)")
    }
    return operands.first
  }
}

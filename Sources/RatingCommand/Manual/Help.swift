import RatingLayout
import RatingOptions

/// What `--help` prints.
enum Help {
  static let tagline = "Draws star ratings, badges, review summaries and cards."
  static let exitStatuses =
    "0 done; 1 some rows, an input or a write failed, or --check found changes; 2 wrong usage or input, nothing written."

  static var overview: String {
    let commands = Command.allCases.map {
      "  " + $0.description + String(repeating: " ", count: 12 - $0.description.count) + $0.summary
    }
    return """
      \(tagline)

      Examples:
      \(Command.allCases.dropLast().map { "  " + $0.examples[0] }.joined(separator: "\n"))

      Commands (each has its own --help, and --help-all):
      \(commands.joined(separator: "\n"))

      Exit status: \(exitStatuses)
      """
  }

  /// - Parameter isWhole: Whether it lists every option, and not only those that most people need.
  static func page(of command: Command, isWhole: Bool) -> String {
    let examples = command.examples.map { "  " + $0 }.joined(separator: "\n")
    let common = command.commonKeys.compactMap { key in
      (command.options + command.acceptedOptions).first { $0.key == key }
    }
    let groups = isWhole ? command.optionGroups : common.isEmpty ? [] : [("Common options", common)]
    let rest = isWhole || common.isEmpty ? "" : "For all options: ratingsmith \(command) --help-all"
    return
      ([command.summary, "Examples:\n" + examples, "Usage: " + command.usage, command.remark] + groups.map(list) + [
        rest
      ])
      .filter { !$0.isEmpty }.joined(separator: "\n\n")
  }

  private static func list(heading: String, options: [OptionDescription]) -> String {
    let margin = String(repeating: " ", count: 26)
    let lines = options.map { option in
      let flag = "  " + option.flagWithPlaceholder
      return flag + margin.dropFirst(min(25, flag.count))
        + wrapped(option.fullHelp, width: 74).joined(separator: "\n" + margin)
    }
    return ([heading + ":"] + lines).joined(separator: "\n")
  }

  private static func wrapped(_ text: String, width: Int) -> [String] {
    text.split(separator: " ").reduce(into: []) { lines, word in
      if let last = lines.last, last.count + word.count < width {
        lines[lines.count - 1] += " " + word
      } else {
        lines.append(String(word))
      }
    }
  }
}

extension Command {
  var remark: String {
    switch self {
    case .image: "A VALUE of - is read from standard input."
    case .build: "It builds the named outputs, or all. The keys of a project file are the options of a batch."
    case .initialize: "It takes the options of a batch, and writes them into the project."
    case .batch: "Any option may hold {column}. With --kind, the options of that kind apply."
    case .inspect: "It takes any option of a batch. Its last line is the schema, as options for one."
    case .kit: "With --kind, the options of that kind apply."
    default: ""
    }
  }

  /// The options that most people need, for the short help.
  fileprivate var commonKeys: [String] {
    let (file, look) = ("output scale", "brand-color theme background appearance locale font")
    let keys =
      switch self {
      case .image(.rating): "\(file) embed from count max items style shape item-size label show-value \(look)"
      case .image(.badge): "\(file) embed link from count max items style label grades logo color label-color \(look)"
      case .image(.summary): "\(file) from distribution aspect count max title bar-labels item-size width \(look)"
      case .image(.comparison): "\(file) entry entry-logo title style from having sort limit item-size \(look)"
      case .image(.card): "\(file) from title subtitle image logo frame style template count max entry aspect \(look)"
      case .image(.review):
        "\(file) text title author date verified subtitle image logo frame style template max \(look)"
      case .image(.stepper): "\(file) min max step title hint field-name \(look)"
      case .batch:
        "\(file) kind format value count name group-by total join where having sort limit max show-value show-count brand-color theme index prune preview"
      case .build: "project check watch force overwrite"
      case .initialize: "project kind value count group-by join max sheet"
      case .inspect: "kind value count name group-by no-group-by total where max sheet no-header"
      case .kit: "output for kind step vector max style shape item-size brand-color theme"
      case .serve: "host port data columns missing theme assets sources refresh cors access-log"
      case .manual: ""
      }
    return keys.split(separator: " ").map(String.init)
  }

  var optionGroups: [(heading: String, options: [OptionDescription])] {
    options.reduce(into: []) { groups, option in
      if groups.last?.heading != option.group { groups.append((option.group, [])) }
      groups[groups.count - 1].options.append(option)
    }
  }
}

extension OptionDescription {
  var flagWithPlaceholder: String { ((key == "output" ? "-o, --" : "--") + key + " " + placeholder).trimmed }
  var fullHelp: String { choices.isEmpty ? help : "\(help) One of \(choices.listed())." }
}

import RatingLayout
import RatingOptions

/// The manual page and the option reference. Each lists every option once, grouped by purpose.
enum Reference {
  private struct Entry {
    let option: OptionDescription
    var commands: [Command]

    /// The commands that take the option. A batch and a kit take all of a kind's, so they are not listed for those.
    var scope: String {
      let kinds = Kind.allCases.filter { commands.contains(.image($0)) }
      let isDrawingOption = kinds.contains { $0.options.contains(Setting(option.key, "")) }
      let others = isDrawingOption ? [] : commands.filter { !Kind.allCases.map(Command.image).contains($0) }
      let missingKinds = Kind.allCases.filter { !kinds.contains($0) }.map(\.rawValue)
      let kindNames =
        missingKinds.isEmpty
        ? ["every kind"]
        : missingKinds.count <= 2 ? ["every kind but \(missingKinds.listed(with: "and"))"] : kinds.map(\.rawValue)
      return (kindNames + others.map(\.description)).joined(separator: ", ")
    }
  }

  /// The groups in the order of their first option, with those of the drawing options first.
  private static func listGroups() -> [(heading: String, entries: [Entry])] {
    var entries: [Entry] = []
    for command in Command.allCases {
      for option in command.options {
        if let index = entries.firstIndex(where: {
          $0.option.key == option.key && $0.option.fullHelp == option.fullHelp
        }) {
          entries[index].commands.append(command)
        } else {
          entries.append(Entry(option: option, commands: [command]))
        }
      }
    }
    let drawingGroups = Kind.allCases.flatMap(\.options.descriptions).map(\.group)
    var listed: Set<String> = []
    return (drawingGroups + entries.map(\.option.group)).filter { listed.insert($0).inserted }.compactMap { heading in
      let members = entries.filter { $0.option.group == heading }
      // Options that share a key stay together.
      var keys: Set<String> = []
      let sorted = members.map(\.option.key).filter { keys.insert($0).inserted }.flatMap { key in
        members.filter { $0.option.key == key }
      }
      return sorted.isEmpty ? nil : (heading, sorted)
    }
  }

  static var markdown: String {
    let escape = { (text: String) in text.replacing("|", with: "\\|") }
    let commandRows = Command.allCases.map { "| `\(escape($0.usage))` | \("\($0.summary) \($0.remark)".trimmed) |" }
    let groups = listGroups().map { heading, entries in
      let hasOneScope = entries.allSatisfy { $0.scope == entries[0].scope }
      let header =
        hasOneScope
        ? "For \(entries[0].scope).\n\n| Option | Meaning (default) |\n|---|---|"
        : "| Option | Meaning (default) | For |\n|---|---|---|"
      let rows = entries.map {
        "| `\(escape($0.option.flagWithPlaceholder))` | \(escape($0.option.fullHelp)) |"
          + (hasOneScope ? "" : " \($0.scope) |")
      }
      return (["## \(heading)\n", header] + rows).joined(separator: "\n")
    }
    let introduction = """
      # Options

      <!-- Made by `ratingsmith manual markdown`. -->

      An option has the same key as a flag, in a URL's query, in a theme and in a project. Keys ignore case, `-` and `_`, so
      `labelColor` is `label-color`. A boolean is `--key`, `--no-key` or `key=true|false`. Options override the theme, which
      overrides the style. `batch` and `kit` also take the options of the kind that they draw.

      Exit status: \(Help.exitStatuses)

      ## Commands

      | Usage | Purpose |
      |---|---|
      \(commandRows.joined(separator: "\n"))
      """
    return ([introduction] + groups).joined(separator: "\n\n")
  }

  static var manPage: String {
    let roff = { (text: String) in
      "\\&" + text.replacing("\\", with: "\\e").replacing("-", with: "\\-").replacing("'", with: "\\(aq")
    }
    let commands = Command.allCases.flatMap { [".TP", ".B " + roff($0.usage), roff("\($0.summary) \($0.remark)")] }
    let options = listGroups().flatMap { heading, entries in
      [".SS \(heading)"]
        + entries.flatMap {
          [".TP", ".B " + roff($0.option.flagWithPlaceholder), roff("\($0.option.fullHelp) For \($0.scope).")]
        }
    }
    let body = commands + [".SH OPTIONS"] + options
    let head = [
      ".TH RATINGSMITH 1 \"\" \"ratingsmith \(productVersion)\"", ".SH NAME", "ratingsmith \\- \(Help.tagline)",
      ".SH EXAMPLES", ".nf",
    ]
    let examples = Command.allCases.flatMap(\.examples).map(roff)
    return (head + examples + [".fi", ".SH COMMANDS"] + body + [".SH EXIT STATUS", Help.exitStatuses]).joined(
      separator: "\n")
  }
}

import RatingLayout

/// Shell completions for commands, options and their choices.
enum Completions {
  private static let commandNames = Command.allCases.map(\.description).joined(separator: " ")

  /// The default command goes last, as the pattern that matches anything.
  private static let patterns = Command.allCases.reversed().map {
    (command: $0, pattern: $0 == .standard ? "*" : $0.description)
  }

  static var bash: String {
    let cases = patterns.map { command, pattern in
      let choices = command.options.filter { !$0.choices.isEmpty }.map {
        "        --\($0.key)) words='\($0.choices.joined(separator: " "))' ;;\n"
      }
      return """
            \(pattern))
              case $3 in
        \(choices.joined())        *) [[ $2 == -* ]] && words='\(command.options.map { "--\($0.key) " }.joined())--help --help-all' ;;
              esac ;;
        """
    }
    return """
      _ratingsmith() {
        local words=
        [[ $COMP_CWORD == 1 ]] && words='\(commandNames)'
        case ${COMP_WORDS[1]} in
      \(cases.joined(separator: "\n"))
        esac
        mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
      }
      complete -o default -F _ratingsmith ratingsmith
      """
  }

  static var zsh: String {
    let cases = patterns.map { command, pattern in
      let specifications = command.options.map { option in
        let value =
          option.isFlag
          ? ""
          : ":\(option.placeholder):"
            + (option.choices.isEmpty ? "_files" : "(\(option.choices.joined(separator: " ")))")
        return quoted("*--\(option.key)[\(option.help)]\(value)")
      }
      let operands = [quoted("1:command:(\(commandNames))"), quoted("*:file:_files")]
      return "  \(pattern)) _arguments \((specifications + operands).joined(separator: " \\\n    ")) ;;"
    }
    return "#compdef ratingsmith\ncase $words[2] in\n\(cases.joined(separator: "\n"))\nesac"
  }

  static var fish: String {
    Command.allCases.flatMap { command in
      let others = Command.allCases.dropFirst().map(\.description).joined(separator: " ")
      let condition =
        command == .standard ? "not __fish_seen_subcommand_from \(others)" : "__fish_seen_subcommand_from \(command)"
      return ["complete -c ratingsmith -n __fish_use_subcommand -a \(command) -d \(quoted(command.summary))"]
        + command.options.map { option in
          let value =
            option.isFlag
            ? "" : option.choices.isEmpty ? " -r" : " -x -a \(quoted(option.choices.joined(separator: " ")))"
          return "complete -c ratingsmith -n \(quoted(condition)) -l \(option.key)\(value) -d \(quoted(option.help))"
        }
    }.joined(separator: "\n")
  }

  private static func quoted(_ text: String) -> String { "'\(text.replacing("'", with: "'\\''"))'" }
}

import RatingOptions

/// The documents that are generated from the option tables.
enum ManualForm: String, CaseIterable {
  case man, markdown, bash, zsh, fish, python, schema
}

extension Invocation {
  func printManual() throws {
    let text =
      switch try OptionValue.choice(operand() ?? "") as ManualForm {
      case .man: Reference.manPage
      case .markdown: Reference.markdown
      case .bash: Completions.bash
      case .zsh: Completions.zsh
      case .fish: Completions.fish
      case .python: PythonStubs.text
      case .schema: ProjectSchema.text
      }
    try Console.output(line: text)
  }
}

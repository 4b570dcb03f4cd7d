import RatingBatch
import RatingImport
import RatingLayout
import RatingOptions
import RatingServer
import Ratingsmith

enum Command: Hashable, CaseIterable, CustomStringConvertible {
  /// Draws one image.
  case image(Kind)
  case build, initialize, batch, inspect, kit, serve, manual

  static var allCases: [Command] {
    Kind.allCases.map(Command.image) + [.build, .initialize, .batch, .inspect, .kit, .serve, .manual]
  }
  /// The command that runs when none is named.
  static let standard = Command.image(.rating)

  init?(name: String) {
    guard let command = Self.allCases.first(where: { $0.description == name }) else { return nil }
    self = command
  }

  /// Its name.
  var description: String {
    switch self {
    case .image(let kind): kind.rawValue
    case .build: "build"
    case .initialize: "init"
    case .batch: "batch"
    case .inspect: "inspect"
    case .kit: "kit"
    case .serve: "serve"
    case .manual: "manual"
    }
  }

  var interface: Interface { self == .build ? .project : .commandLine(command: description) }

  var summary: String {
    switch self {
    case .image(let kind): kind.model.manual.summary
    case .build: "Bring all of a project's images, and its index, up to date."
    case .initialize: "Write a project file for some tables."
    case .batch: "Draw an image for each product in a CSV, JSON, YAML, XML or xlsx file."
    case .inspect: "Show how a table is read and why, or list a template's slots."
    case .kit: "Draw every value of a scale, as web, Xcode or Android assets."
    case .serve: "Serve images by URL, with a playground."
    case .manual:
      "Print the manual page, the option reference, shell completions, Python's types or a project's schema."
    }
  }

  var usage: String {
    let operands =
      switch self {
      case .image(let kind):
        "\(kind.model.manual.needsValue && kind.model.manual.valueSources.isEmpty ? "VALUE" : "[VALUE]") [-o FILE] [OPTIONS]"
      case .build: "[OUTPUT...] [OPTIONS]"
      case .initialize: "FILE|URL... [OPTIONS]"
      case .batch: "FILE|URL... -o DIRECTORY|ARCHIVE|PDF [OPTIONS]"
      case .inspect: "FILE|URL|TEMPLATE [OPTIONS]"
      case .kit: "-o DIRECTORY|ARCHIVE [OPTIONS]"
      case .serve: "[OPTIONS]"
      case .manual: ManualForm.allCases.map(\.rawValue).joined(separator: "|")
      }
    return "ratingsmith \(self == .standard ? "[\(self)]" : description) \(operands)"
  }

  var examples: [String] {
    switch self {
    case .image(let kind): kind.model.manual.examples
    case .build: ["ratingsmith build", "ratingsmith build --check"]
    case .initialize: ["ratingsmith init reviews.csv"]
    case .batch:
      [
        "ratingsmith batch products.csv -o out --format svg,png",
        "ratingsmith batch reviews.csv --show-value --show-count -o out",
        "ratingsmith batch films.xlsx --value '{score}' --max 10 --items 5 -o out.zip",
      ]
    case .inspect: ["ratingsmith inspect reviews.csv", "ratingsmith inspect post.svg"]
    case .kit: ["ratingsmith kit -o assets", "ratingsmith kit --for xcode --style tiles -o assets"]
    case .serve: ["ratingsmith serve --port 8080", "ratingsmith serve --data products.csv"]
    case .manual: ["source <(ratingsmith manual bash)"]
    }
  }

  /// The options that this command's help lists.
  var options: [OptionDescription] {
    let destination = Destination.options.descriptions
    let output = destination + EmbedOptions.table.descriptions
    let fetching = ImageFetcher.options.descriptions
    return switch self {
    case .image(let kind):
      output + Output.options.descriptions + (kind.model is any Framed.Type ? fetching : []) + kind.options.descriptions
        + (kind.model is any ShowsRating.Type ? RatingOrigin.options : [])
    case .batch:
      output + Output.options.descriptions + fetching + BatchOptions.table.descriptions
        + ImportOptions.table.descriptions
        + Rating.options.descriptions
    case .build: ProjectBuild.Options.table.descriptions
    case .initialize: ProjectBuild.Options.table.descriptions.filter { $0.key == "project" } + Command.inspect.options
    case .inspect:
      BatchOptions.table.descriptions.filter { ["kind", "jobs"].contains($0.key) } + ImportOptions.table.descriptions
        + Rating.options.descriptions.filter { $0.group == "Value" || $0.key == "show-count" }
    case .kit:
      destination + Kit.options.descriptions
        + Rating.options.descriptions.filter { $0.key != "value" && $0.key != "step" }
    case .serve: ServerOptions.table.descriptions
    case .manual: []
    }
  }

  /// The options that this command accepts: those in its help, and those of any other kind that `--kind` can choose.
  var acceptedOptions: [OptionDescription] {
    if self == .inspect { return Command.batch.acceptedOptions }
    if self == .initialize {
      return options + ProjectKeys.output.descriptions.filter { $0.group != "" }
        + Kind.allCases.flatMap(\.options.descriptions)
    }
    if case .image = self { return options + Summary.options.descriptions.filter { $0.key == "title" } }
    return options + (self == .batch || self == .kit ? Kind.allCases.flatMap(\.options.descriptions) : [])
  }
}

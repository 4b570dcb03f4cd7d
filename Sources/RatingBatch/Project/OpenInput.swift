import RatingImport
import RatingLayout
import RatingOptions
import RatingSources
import RatingSystem

/// The files of one input of a project, each opened or fetched once.
struct OpenInput {
  /// Those that could be opened.
  private(set) var sources: [TableSource] = []
  private(set) var catalogue: Catalogue?
  /// The first error, which fails the input.
  private(set) var error: RatingsmithError?
  /// The local files that it names.
  private(set) var paths: [String] = []
  /// Its URLs, and the values that the environment gave to them and to their headers.
  private(set) var urls: [String] = []
  private(set) var secrets: [String] = []

  private let input: ResolvedProject.Input
  private let project: ResolvedProject

  init(_ input: ResolvedProject.Input, of project: ResolvedProject) {
    self.input = input
    self.project = project
    if let setting = input.catalogue { catalogue = open(setting).map { Catalogue($0.file) } }
    for setting in input.locations {
      guard var source = open(setting) else { continue }
      source.settings += input.settings
      source.catalogue = catalogue
      source.entryName = input.entryName
      sources.append(source)
    }
  }

  private mutating func open(_ setting: Setting) -> TableSource? {
    do {
      return try openTable(at: setting.value)
    } catch let failure {
      let failure = failure as? RatingsmithError ?? RatingsmithError("\(failure)")
      error = error ?? failure.located(option: setting.key).locate(among: [setting], orAt: setting.place ?? "")
      return nil
    }
  }

  private mutating func openTable(at template: String) throws -> TableSource {
    let location = try EnvironmentTemplate(template, isURL: true)
    secrets += location.secrets
    if WebOrigin.startsURL(location.text) {
      urls.append(location.text)
      secrets += input.headers.flatMap { (try? EnvironmentTemplate($0.value))?.secrets ?? [] }
      let headers = try input.headers.map { try SourceHeader($0.value).line() }
      return TableSource(try InputFile.at(location.text, headers: headers.isEmpty ? nil : headers))
    }
    guard location.secrets.isEmpty, template != "-" else {
      throw RatingsmithError(
        template == "-" ? "a project cannot read standard input" : "only a URL may have a ${VARIABLE}")
    }
    var options = SourceOptions()
    _ = try SourceOptions.table.apply(input.sourceSettings, to: &options, assets: NoAssets())
    options.resolvePaths(in: project.directory)
    paths += options.list + [project.resolve(template)]
    guard !Files.isFile(project.resolve(template)), let (source, id) = try options.findSource(in: template) else {
      return TableSource(try InputFile(path: project.resolve(template)))
    }
    return try source.fetchTable(id: id)
  }
}

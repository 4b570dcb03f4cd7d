import RatingImport
import RatingLayout
import RatingOptions
import RatingSources
import RatingSystem
import Ratingsmith

/// `--from`: the files, URLs or sources that one image takes its rating from.
struct RatingOrigin {
  private var locations: [String] = []
  private var cataloguePaths: [String] = []
  private var sources = SourceOptions()

  private static let table = OptionTable<RatingOrigin>([
    "Live ratings": [
      .text(
        "from", "LOCATION",
        "Take the rating from a table's file, -, a URL or SOURCE:ID. Repeat it to merge. Options may hold {column}."
      ) {
        $0.locations.append($1)
      }
    ]
  ])

  /// `--from` and the options that go with it.
  static var options: [OptionDescription] {
    table.descriptions + SourceOptions.table.descriptions + ImportOptions.table.descriptions
  }

  /// Nil if there is no `--from`.
  init?(taking settings: inout [Setting]) throws {
    let companion = settings.first { SourceOptions.table.keys.contains($0) || ImportOptions.table.keys.contains($0) }
    settings = try Self.table.apply(settings, to: &self, assets: NoAssets())
    settings = try SourceOptions.table.apply(settings, to: &sources, assets: NoAssets())
    cataloguePaths = settings.filter { $0.has(key: "join") }.map(\.value)
    guard locations.isEmpty else { return }
    guard let companion else { return nil }
    throw RatingsmithError("requires a table or a source to read", hint: "Add --from.", option: companion.key)
  }

  /// The files that it may read.
  var paths: [String] { locations + cataloguePaths + sources.list }

  /// Reads the rating, and makes the subject that shows it.
  func subject(_ kind: Kind, settings: [Setting], assets: any AssetSource) throws -> any Configurable {
    // This also finds a wrong option before anything is fetched.
    let template = try SubjectTemplate(kind, settings: settings, assets: assets)
    guard locations.count == 1, let (source, id) = try findSource(in: locations[0]) else {
      let tables = try TableSet(locations: locations) { location in
        try findSource(in: location).map { try $0.source.fetchTable(id: $0.id) }
          ?? TableSource(InputFile.at(location, patience: .oneImage))
      }
      return try SuggestionPrompt.retry { chosen in
        try Self.makeSubject(
          from: tables,
          template: chosen.isEmpty ? template : SubjectTemplate(kind, settings: settings + chosen, assets: assets))
      }
    }
    let reply = try source.reply(for: id, using: Downloader())
    guard let rating = try source.rating(in: reply, settings: settings, templates: template.query.templates) else {
      throw RatingsmithError("\(source.name) has no \(id.quoted)", option: "from")
    }
    var subject = try template.subject(filledWith: rating.texts, from: source.blankSubject(of: kind))
    try subject.show(rating.value)
    return subject
  }

  private static func makeSubject(from tables: TableSet, template: SubjectTemplate) throws -> any Configurable {
    var table = try tables.load(template.query)
    if template.query.listsProducts, table.count > 0 {
      let entries = try tables.locatingInFile { try table.collapseIntoComparison() }
      return try template.subject(filledWith: table.texts(at: 0)).adding(entries)
    }
    let entry = try tables.locatingInFile(table.onlyEntry)
    var subject = try template.subject(filledWith: entry.texts)
    try subject.show(entry.value)
    return subject
  }

  /// A file that exists wins, even if its name looks like `SOURCE:ID`.
  private func findSource(in location: String) throws -> (source: RatingSource, id: String)? {
    Files.isFile(location) ? nil : try sources.findSource(in: location)
  }
}

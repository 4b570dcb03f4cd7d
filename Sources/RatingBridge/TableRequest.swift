import RatingBatch
import RatingImport
import RatingLayout
import RatingOptions
import RatingSystem

/// The operations on tables. A table or a catalogue that is an attachment is read like a file with those bytes.
struct TableRequest: Sendable {
  private let request: Request
  private let locations: [String]
  private let options: OptionConverter

  init(_ request: Request) throws {
    self.request = request
    locations = try request.getTexts("tables")
    options = try OptionConverter(request)
  }

  /// Responds with `products` and `notes`. The progress is in bytes.
  func read(job: Job, into response: inout JSONWriter) throws {
    job.useReadProgress()
    let table = try Table(locations, settings: options.settings, interface: .keywords, openTables: openTables)
    response.beginObject()
    response.write(key: "notes", strings: table.notes)
    response.write(key: "products")
    response.beginArray()
    for product in table.products { response.write(product) }
    response.endArray()
    response.endObject()
  }

  /// Responds with the batch's report. The progress is in products.
  func runBatch(job: Job, into response: inout JSONWriter) throws {
    var settings = options.settings
    let isDryRun = settings.contains { $0.has(key: "dryrun") }
    let assets = try options.makeAssets(
      fetcher: ImageFetcher(
        hosts: ImageFetcher.takeHosts(from: &settings), pictureStore: PictureStore(isReadOnly: isDryRun)))
    let batch = try Batch(
      locations, to: request.getText("output"), settings: settings, interface: .keywords, makeAssets: { _ in assets })
    let errors = Monitor<[RatingsmithError]>([])
    let report = try batch.run(
      openTables: openTables, progress: job.setProgress, onRowError: { error in errors.update { $0.append(error) } })
    response.write(report, rowErrors: errors.update { $0 })
  }

  private func openTables(at locations: [String]) throws -> TableSet {
    let catalogueName = options.settings.last { $0.has(key: "join") }?.value
    let catalogue = catalogueName.flatMap(openAttachment).map(Catalogue.init)
    return try TableSet(locations: locations) { location in
      var source = try TableSource(openAttachment(named: location) ?? InputFile.at(location))
      source.catalogue = catalogue
      return source
    }
  }

  private func openAttachment(named name: String) -> InputFile? {
    request.attachments[name].map { InputFile(bytes: $0, name: name) }
  }
}

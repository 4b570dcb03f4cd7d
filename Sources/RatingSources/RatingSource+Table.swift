import RatingImport
import RatingLayout
import RatingOptions
import RatingSystem

extension RatingSource {
  /// Fetches the rating of `id` as a table of one product, which can be merged with other tables.
  package func fetchTable(id: String) throws -> TableSource {
    guard let value = try rating(in: reply(for: id, using: Downloader()))?.value else {
      throw RatingsmithError("\(name) has no \(id.quoted)", option: "from")
    }
    let rating = value.score.map { "\($0.value.plain)/\(($0.scale ?? 5).plain)" } ?? ""
    let fields = "\"id\":\(id.json),\"rating\":\(rating.json)" + (value.count.map { ",\"count\":\($0)" } ?? "")
    let settings = [
      Setting("value", "{rating}"), Setting("rows", "products"), Setting("product", "{id}"),
      Setting("allow-scales", (value.score?.scale ?? 5).plain), Setting("zero", "rated"),
    ]
    var source = TableSource(InputFile(bytes: Array("[{\(fields)}]".utf8), name: "\(name):\(id)"), settings: settings)
    source.entryName = (blankSubject(of: .badge) as? Badge)?.label
    return source
  }
}

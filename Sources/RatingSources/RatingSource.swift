import RatingImport
import RatingLayout
import RatingOptions
import RatingSystem

/// A store or an API that gives one rating for each id.
package struct RatingSource: Sendable {
  private typealias Sign = (field: String, text: String?)

  /// Thrown for a product whose rating the store holds back. Unlike other failures, it is safe to show to anyone.
  package static let withheld = RatingsmithError(
    "the source gives out no rating for this kind of product, even for one that has been rated", kind: .system)

  package let name: String
  private let country: String
  private var address: SourceAddress?
  private var label: String?
  private var maximum: Int?
  /// The scale that values are converted to, if the store's own pages do that.
  private var shownMaximum: Int?
  /// A field that marks an unknown id, and the text that it must have, if any.
  private var unknownSign: Sign?
  /// The same for the products whose rating the store holds back, giving 0 or nothing in its place.
  private var withheldSign: Sign?
  private var unknownStatuses: Set<Int> = []
  private var pausingStatuses: Set<Int> = []
  private var headers: [SourceHeader] = []
  /// A field that every known id has. It tells a product without a rating from a reply that is something else.
  private var knownSign: String?
  private var tableSettings: [Setting] = []

  init(name: String, settings: [Setting], country: String) throws {
    (self.name, self.country) = (name, country)
    if let stray = try Self.fields.apply(settings, to: &self, assets: NoAssets()).first {
      throw RatingsmithError(
        "\(stray.key.quoted) is not a field of a source", hint: "Use \(Self.fields.descriptions.map(\.key).listed()).")
    }
    guard address != nil else { throw RatingsmithError("the field \"url\" is required") }
    guard shownMaximum == nil || maximum != nil else {
      throw RatingsmithError("the field \"shown-of\" requires \"max\"")
    }
    var query = TableQuery()
    _ = try query.take(from: tableSettings)
    for template in [query.value, query.count] { _ = try template.map(Template.columnNames) }
  }

  private static let fields = OptionTable<RatingSource>([
    "Source": [
      .parsed("url", .text("URL"), "", parse: SourceAddress.init) { $0.address = $1 },
      .text("label", "TEXT", "") { $0.label = $1 },
      .whole("max", in: 1...1_000_000, "") { $0.maximum = $1 },
      .whole("shown-of", in: 1...1_000_000, "") { $0.shownMaximum = $1 },
      .text("unknown", "FIELD", "") { $0.unknownSign = sign($1) },
      .text("withheld", "FIELD", "") { $0.withheldSign = sign($1) },
      .parsed("unknown-status", .number, "", parse: statuses) { $0.unknownStatuses.formUnion($1) },
      .parsed("pause-status", .number, "", parse: statuses) { $0.pausingStatuses.formUnion($1) },
      .parsed("headers", .text("HEADER"), "", parse: SourceHeader.init) { $0.headers.append($1) },
      .text("known", "FIELD", "") { $0.knownSign = $1 },
    ]
      + (["value", "count"] + ImportOptions.table.descriptions.map(\.key)).map { key in
        .text(key, "TEXT", "") { $0.tableSettings.append(Setting(key, $1)) }
      }
  ])

  private static func sign(_ text: String) -> Sign {
    text.halves(around: "=").map { ($0.before, $0.after) } ?? (text, nil)
  }

  private static func statuses(_ text: String) throws -> [Int] {
    try text.split(separator: ",").map { word in
      guard let status = Int(word.trimmed), (400...599).contains(status) else {
        throw RatingsmithError("\(word.trimmed.quoted) is not an HTTP status from 400 to 599")
      }
      return status
    }
  }

  /// Throws if no id could be fetched: libcurl is missing, the URL is malformed or a header lacks its variable.
  package func checkReadiness() throws {
    _ = try locating(name) { try (WebOrigin(of: url(for: "a.b")), headers.map { try $0.line() }) }
  }

  /// The seconds for which the reply asks that the store be left alone.
  package func pause(after reply: WebReply) -> Double? {
    unknownStatuses.contains(reply.status) ? nil : reply.requestedPause(alsoAt: pausingStatuses)
  }

  /// It throws if the id could not be put in the URL safely.
  package func url(for id: String) throws -> String { try address?.url(for: id, country: country) ?? "" }

  package func reply(for id: String, using downloader: Downloader) throws -> WebReply {
    let url = try url(for: id)
    return try locating(name) {
      try downloader.get(url, patience: .oneImage, hostHeaders: headers.map { try $0.line() })
    }
  }

  /// What an image starts from. The source's label is a badge's default, and free text in any other kind.
  package func blankSubject(of kind: Kind) -> any Configurable {
    guard var badge = kind.model.blank as? Badge else { return kind.model.blank }
    badge.label = label
    return badge
  }

  /// The rating in a reply, or nil if the source does not know the id.
  ///
  /// - Parameters:
  ///   - reply: What the source answered.
  ///   - settings: Options for reading it, over the source's own.
  ///   - templates: Further texts to fill from it.
  package func rating(in reply: WebReply, settings: [Setting] = [], templates: [Setting] = []) throws
    -> (value: RatedValue, texts: [String])?
  {
    guard !reply.isNotFound, !unknownStatuses.contains(reply.status) else { return nil }
    if let seconds = pause(after: reply) {
      throw RatingsmithError(
        "the source responded with HTTP status \(reply.status), which means too many requests",
        hint: "Try again in \(counted(Int(seconds), "second")).", place: name, kind: .system)
    }
    let body = try locating(name, reply.content)
    var query = TableQuery()
    _ = try query.take(from: tableSettings + settings)
    query.templates = templates
    let named = try [query.value, query.count].map { try $0.map(Template.columnNames) ?? [] }
    // A named value is a path from the top level, so that a seller's or a similar product's rating is never taken for
    // it. Only options that are about a list of rows send the loader looking for one.
    let sheet = (tableSettings + settings).last { $0.has(key: "sheet") }?.value
    let isOfRows = (tableSettings + settings).contains {
      ["where", "total", "groupby", "having", "sort", "limit"].contains(where: $0.has(key:))
    }
    let isObject = body.first { $0 > 0x20 } == UInt8(ascii: "{")
    let isTopLevel = sheet.map { $0 == "." } ?? (query.value != nil && !isOfRows && isObject)
    var rating = Rating.blank
    if let maximum { (rating.maximum, rating.itemCount) = (maximum, 5) }
    var isWithheld = false
    let levels = try query.levels.map(Template.columnNames) ?? []
    let wanted = named.joined() + levels + [unknownSign?.field, withheldSign?.field, knownSign].compactMap { $0 }
    let found = ReplyFields(in: body, wanted: wanted, nested: isTopLevel ? [] : named.joined() + levels)
    if let found {
      if let (field, text) = unknownSign, found.flags(field, as: text) { return nil }
      isWithheld = withheldSign.map { found.flags($0, as: $1) } ?? false
      guard named[0].allSatisfy(found.has) else {
        if isWithheld { throw Self.withheld.located(at: name) }
        guard knownSign.map(found.has) == true else { throw unreadable(body, query: query) }
        return (RatedValue(score: nil), templates.map { _ in "" })
      }
      if !named[1].allSatisfy(found.has) { query.count = "" }
      if !levels.allSatisfy(found.has) { query.levels = "" }
    }
    let scale = try query.expectRatings(like: rating, isMaximumGiven: maximum != nil)
    if isTopLevel, found != nil { query.expectOneProduct() }
    do {
      let entry = try RatingTable.load(InputFile(bytes: body, name: name), query: query).onlyEntry()
      _ = try PlacedValue(entry.value.score, on: scale)
      if isWithheld, entry.value.score == nil { throw Self.withheld.located(at: name) }
      var value = entry.value
      value.score = value.score.map(onShownScale)
      return (value, entry.texts)
    } catch let error as RatingsmithError where error.kind == .input {
      throw unreadable(body, query: query)
    }
  }

  /// The score keeps its scale, so that it is right on any number of items.
  private func onShownScale(_ score: Score) -> Score {
    let scale = score.scale ?? Double(maximum ?? 5)
    var score = score
    score.scale = scale
    return shownMaximum.map { Score(value: score.value * Double($0) / scale, scale: Double($0)) } ?? score
  }

  /// The loader's own message is not passed on. It quotes the reply, and a reply may repeat the URL with its token.
  private func unreadable(_ body: [UInt8], query: TableQuery) -> RatingsmithError {
    let wanted = "one rating from 0 to \(maximum ?? 5)" + (query.value.map { " at \($0.quoted)" } ?? "")
    let columns = query.templates.isEmpty ? "" : ", with the columns that the options name"
    return RatingsmithError(
      FileKind(of: body).map { "the response is \($0.name), not a rating" }
        ?? "the response does not hold \(wanted)\(columns)",
      hint: "For the details, save a reply and read that file with \(option: "from").", place: name, kind: .system)
  }
}

import RatingBase
import RatingSystem

/// Where the table is in a file, and how it is encoded. Whatever is nil is detected.
package struct ReadOptions: Equatable, Sendable {
  package var encoding: String?
  /// A workbook's sheet, the path of a list, or a zip's member. `MEMBER:SHEET` names a member and a sheet in it.
  package var sheet: String?
  package var separator: UInt8?
  /// Counting the rows that are not empty from 1. It is 0 if there is no header.
  package var headerRow: Int?

  package init(sheet: String? = nil, separator: UInt8? = nil, headerRow: Int? = nil) {
    self.sheet = sheet
    self.separator = separator
    self.headerRow = headerRow
  }
}

/// A file's table.
package struct OpenTable {
  package var source: any RecordSource
  /// For the summary: which member, sheet or list of the file it is.
  package var notes: [Hint] = []
  /// The options that open the same table again. Those with their usual value are nil.
  package var options = ReadOptions()
  /// The size of the file after decompression.
  package var byteCount = 0
}

/// Opens any kind of table, telling the kinds apart by their contents and not by their names.
package struct TableFile {
  private static let conversionHint =
    "Save it as .xlsx or CSV, without a password, or run: soffice --convert-to xlsx FILE."

  private let classifier: any TableClassifier
  private let chunking: Chunking

  package static func open(
    _ file: InputFile, options: ReadOptions, classifier: any TableClassifier, chunking: Chunking = Chunking()
  ) throws -> OpenTable {
    try TableFile(classifier: classifier, chunking: chunking).open(file, options: options)
  }

  private func open(_ file: InputFile, options: ReadOptions) throws -> OpenTable {
    switch FileKind(of: try file.bytes(in: 0..<4_096)) {
    case .gzip:
      let unpacked = try InputFile(unpacking: file) { try Gzip.read(file, $0) }
      return try openUnpacked(unpacked, options: options)
    case .zip: return try openZip(file, options: options)
    default: return try openUnpacked(file, options: options)
    }
  }

  private func openZip(_ file: InputFile, options: ReadOptions) throws -> OpenTable {
    let zip = try ZipArchive(file)
    let names = try zip.names()
    if names.contains("mimetype"), names.contains("content.xml") {
      throw RatingsmithError(
        "expected a table in a supported format, got an ODS spreadsheet", hint: Self.conversionHint)
    }
    guard !names.contains(where: { $0 == "[Content_Types].xml" || $0.hasPrefix("xl/") }) else {
      return try openUnpacked(file, options: options)
    }
    let openMember = { (name: String, options: ReadOptions) in
      let member = try InputFile(unpacking: file) { _ = try zip.read(name, body: $0) }
      return try openUnpacked(member, options: options)
    }
    guard names.count != 1 else { return try openMember(names[0], options) }

    var memberOptions = options
    let parts = options.sheet?.halves(around: ":")
    memberOptions.sheet = parts?.after
    let name = try findMember(named: parts?.before ?? options.sheet, among: names)
    do {
      var table = try openMember(name, memberOptions)
      table.notes.insert("rows from the member \(name.quoted), one of \(names.count.grouped)", at: 0)
      table.options.sheet = table.options.sheet.map { "\(name):\($0)" } ?? name
      return table
    } catch let error as RatingsmithError where !error.suggestions.isEmpty {
      throw RatingsmithError(
        ambiguity: error.message,
        suggestions: error.suggestions.map { Suggestion(["sheet": "\(name):\($0.options[0].value ?? "")"]) })
    }
  }

  private func findMember(named expected: String?, among names: [String]) throws -> String {
    let matches = names.filter { $0 == expected } + names.filter { Files.split($0).name == expected }
    if let first = matches.first, first == expected || matches.count == 1 { return first }
    guard !names.isEmpty else { throw RatingsmithError("the zip file is empty") }
    let candidates = names.map { name in
      let stem = String(Files.split(name).name.prefix { $0 != "." })
      let isLikely =
        classifier.match(header: stem) { [] } > .absent || classifier.classify(key: stem).contains(.childList)
      return Candidate(subject: name, name: name, evidence: [Clue("is named like the data", isLikely)])
    }
    throw RatingsmithError(
      ambiguity: "the zip file has \(counted(names.count, "member"))"
        + (expected.map { ", and not one \($0.quoted)" } ?? ""),
      suggestions: Choice(candidates).candidates.map { Suggestion(["sheet": $0.name]) })
  }

  private func openUnpacked(_ file: InputFile, options: ReadOptions) throws -> OpenTable {
    let finder = HeaderFinder(classifier: classifier, givenRow: options.headerRow)
    let readList = { (events: any JSONEventSource) in
      try JSONListFinder(finder: finder).records(in: events, named: options.sheet)
    }
    var table: OpenTable
    switch FileKind(of: try file.bytes(in: 0..<4_096)) {
    case .zip: table = try Workbook(file).sheet(named: options.sheet, finder: finder)
    case .xml: table = try readList(ParsedDocument(xml: file))
    case .html: table = try readList(ParsedDocument(html: TableText(file, encoding: options.encoding)))
    case let kind?:
      throw RatingsmithError(
        "expected a table in a supported format, got \(kind.name)", hint: Self.makeRemedy(for: kind))
    case nil:
      let text = try TableText(file, encoding: options.encoding, chunking: chunking)
      try text.checkIsText()
      if LooseJSON.isJSON(text.start) {
        table = try readList(JSONText(text))
      } else if YAMLParser.isYAML(text.start) {
        table = try readList(ParsedDocument(yaml: text))
      } else if options.sheet == nil {
        table = try DelimitedText(text, separator: options.separator).table(finder: finder)
      } else {
        throw RatingsmithError("a CSV file has no sheets", hint: "Leave the option out.", option: "sheet")
      }
    }
    table.options.encoding = options.encoding
    table.byteCount = file.size
    return table
  }

  private static func makeRemedy(for kind: FileKind) -> String {
    switch kind {
    case .oldOffice: conversionHint
    case .parquet: #"Convert it to CSV, as in: duckdb -csv -c "from 'FILE'" | ratingsmith batch -."#
    case .bzip2, .xz, .zstandard, .gzip: "Decompress it, and pipe it to: ratingsmith batch -."
    default: "Export it as CSV, JSON, YAML, XML or xlsx."
    }
  }
}

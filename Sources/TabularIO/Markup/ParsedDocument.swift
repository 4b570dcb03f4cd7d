import RatingBase
import RatingSystem

/// A YAML, XML or HTML file, held in memory as the JSON values that it stands for.
struct ParsedDocument: JSONEventSource {
  /// The largest file, in bytes. Its values take about 10 times its size.
  static let byteLimit = 256_000_000

  private let values: [JSONValue]

  init(yaml text: TableText) throws {
    try Self.checkSize(of: text.file, format: "YAML")
    values = try YAMLParser.parseDocuments(in: text.readAll())
  }

  init(xml file: InputFile) throws {
    try Self.checkSize(of: file, format: "XML")
    values = [try XMLTree(parsing: file).convertToJSON()]
  }

  init(html text: TableText) throws {
    try Self.checkSize(of: text.file, format: "HTML")
    values = [try LinkedData.extractGraph(fromHTML: text.readAll())]
  }

  var startsWithList: Bool { if case .array = values.first { true } else { false } }

  func read(
    _ receive: (JSONReader.Event) throws -> Void, brokenLine: (RatingsmithError, _ isLast: Bool) throws -> Void
  ) throws {
    for value in values { try value.sendEvents(to: receive) }
  }

  private static func checkSize(of file: InputFile, format: String) throws {
    guard file.size > byteLimit else { return }
    throw RatingsmithError("the file is larger than the limit of 256 MB for \(format)", hint: "Export CSV or JSON.")
  }
}

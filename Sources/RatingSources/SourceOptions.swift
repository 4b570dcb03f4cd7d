import RatingLayout
import RatingOptions
import RatingSystem

/// The options that choose sources, and the reading of the files that they name.
package struct SourceOptions: Sendable {
  /// Names of built-in sources, and paths of files.
  package private(set) var list: [String] = []
  private var country = "us"

  package init() {}

  package static let table = OptionTable<SourceOptions>([
    "Live ratings": [
      .text("sources", "LIST", "Built-in sources and JSON files of more, such as appstore,shop.json.") {
        $0.list += $1.split(separator: ",").map(\.trimmed)
      },
      .parsed("country", .text("CODE"), "The country whose App Store is asked (us).", parse: countryCode) {
        $0.country = $1
      },
    ]
  ])

  /// The listed sources, by name. A later one replaces an earlier one of the same name.
  package func listed() throws -> [String: RatingSource] {
    guard !list.isEmpty else { return [:] }
    let builtIn = try builtIn()
    return try list.reduce(into: [:]) { sources, item in
      if let source = builtIn[item] {
        sources[item] = source
        return
      }
      guard Files.isFile(item) || !Self.isName(item) else {
        throw Self.unknownSource(item, among: builtIn).located(option: "sources")
      }
      let bytes = try locating(option: "sources") { try Files.read(item, limit: (1_000_000, "1 MB")) }
      sources.merge(try inFile(item) { try read(bytes) }) { _, later in later }
    }
  }

  /// A listed source, or else a built-in one.
  package func source(named name: String) throws -> RatingSource {
    let all = try builtIn().merging(listed()) { _, listed in listed }
    guard let source = all[name] else { throw Self.unknownSource(name, among: all) }
    return source
  }

  /// Returns the source and the id that `SOURCE:ID` names, or nil for a URL or a path.
  package func findSource(in location: String) throws -> (source: RatingSource, id: String)? {
    guard !WebOrigin.startsURL(location), let (name, id) = location.halves(around: ":"), Self.isName(name) else {
      return nil
    }
    guard !id.hasPrefix("//") else { throw RatingsmithError("only http and https URLs are fetched", option: "from") }
    return (try source(named: name), id)
  }

  /// Makes the listed files relative to `directory`.
  package mutating func resolvePaths(in directory: String) {
    list = list.map { Self.isName($0) ? $0 : Files.resolve($0, in: directory) }
  }

  /// A name starts with a letter, so that a URL's `8.6/10` is never taken for a source and an id.
  package static func isName(_ text: String) -> Bool {
    text.first?.isLetter == true && text.utf8.allSatisfy { $0.isLetterOrDigit || "-_".utf8.contains($0) }
  }

  private func builtIn() throws -> [String: RatingSource] { try read(Array(builtInSourcesJSON.utf8)) }

  private func read(_ json: [UInt8]) throws -> [String: RatingSource] {
    let wrongShape = RatingsmithError(
      "expected one JSON object of sources by name",
      hint: #"Write it like {"shop": {"url": "https://example.com/api/{id}", "value": "{rating}"}}."#)
    var fields: [String: [Setting]] = [:]
    try JSONLeaves.read(json) { path, text in
      // Keys such as `$comment` are free for other tools.
      guard let text, !path.contains(where: { $0.hasPrefix("$") }) else { return }
      let lists = ["where", "having", "sort", "status", "headers", "unknownstatus", "pausestatus"]
      guard path.count == 2 || path.count == 3 && lists.contains(path[1].foldedKey) else { throw wrongShape }
      // Headers are an object, whose keys are their names, or else a list of whole lines.
      let isNamed = path.count == 3 && path[1].foldedKey == "headers" && Int(path[2]) == nil
      fields[path[0], default: []].append(Setting(path[1], isNamed ? "\(path[2]): \(text)" : text))
    }
    guard !fields.isEmpty else { throw wrongShape }
    return try fields.sorted { $0.key < $1.key }.reduce(into: [:]) { sources, item in
      guard Self.isName(item.key), !["id", "http", "https"].contains(item.key) else {
        throw RatingsmithError(
          "\(item.key.quoted) cannot name a source", hint: "Use a word other than id, http and https.")
      }
      do {
        sources[item.key] = try RatingSource(name: item.key, settings: item.value, country: country)
      } catch var error as RatingsmithError {
        // The mistake is in a field of the sources file, so it is named in the place and not spelt as a flag.
        (error.place, error.option) = ("source \(item.key.quoted)" + (error.option.map { ", " + $0 } ?? ""), nil)
        throw error
      }
    }
  }

  private static func unknownSource(_ name: String, among sources: [String: RatingSource]) -> RatingsmithError {
    RatingsmithError(
      "there is no source or file \(name.quoted)",
      hint: "Use \(sources.keys.sorted().listed()), or describe your own in a JSON file for \(option: "sources").")
  }

  private static func countryCode(_ text: String) throws -> String {
    let code = text.lowercased()
    guard code.utf8.count == 2, code.utf8.allSatisfy(\.isLowercaseLetter) else {
      throw RatingsmithError("\(text.quoted) is not a country's code", hint: "Write its two letters, like de.")
    }
    return code
  }
}

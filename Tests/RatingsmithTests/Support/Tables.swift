import Foundation
import RatingLayout
import RatingOptions
import RatingSystem
import Ratingsmith
import Testing

@testable import RatingImport

/// A table's text, with what must come of it.
struct TableCase: CustomTestStringConvertible, Sendable {
  let testDescription: String
  let text: String
  let options: [String]
  let expected: [String]

  init(_ name: String, _ text: String, _ options: String..., gives expected: String...) {
    (testDescription, self.text, self.options, self.expected) = (name, text, options, expected)
  }
}

/// Options are written `key=value`.
func table(_ text: String, _ options: [String] = []) throws -> RatingTable {
  try RatingTable.load(InputFile(bytes: Array(text.utf8), name: "t"), query: query(options))
}

func query(_ options: [String]) throws -> TableQuery {
  try query(settings: options.map { $0.halves(around: "=") ?? ($0, "") }.map { Setting($0, $1) })
}

func query(settings: [Setting]) throws -> TableQuery {
  let kind = settings.last { $0.key == "kind" }.flatMap { Kind(rawValue: $0.value) } ?? .rating
  return try SubjectTemplate(kind, settings: settings.filter { $0.key != "kind" }, assets: NoAssets()).query
}

/// Each entry as "name value/scale count", or as the place and message of its error.
func entries(_ text: String, _ options: [String] = []) throws -> [String] {
  let file = InputFile(bytes: Array(text.utf8), name: "t")
  let inspection = try Inspection(RatingTable.load(file, query: query(options)))
  let found = try entries(of: inspection.table)
  // Every table of every test also shows that its schema, given as options, reads the same.
  let given = options.map { $0.halves(around: "=") ?? ($0, "") }.map { Setting($0, $1) }
  let stated = try query(
    settings: given.filter { ["kind", "min", "max", "items", "clamp", "text", "author", "subtitle"].contains($0.key) }
      + inspection.options)
  #expect(try entries(of: RatingTable.load(file, query: stated)) == found, "\(inspection.options.asFlags)")
  return found
}

func entries(of table: RatingTable) throws -> [String] {
  let describe = { (error: RatingsmithError) in "\(error.place ?? ""): \(error.message)" }
  var names = FileNames(table: table)
  return try (0..<table.count).map { index in
    let name = names.next(index)
    do {
      let entry = try table.entry(at: index)
      let value = entry.value.score.map {
        FixedPoint($0.value).rounded(places: 2).description + ($0.scale.map { "/" + $0.plain } ?? "")
      }
      return "\(name) \(value ?? "none") \(entry.value.count.map(String.init) ?? "-")"
    } catch let error as RatingsmithError {
      return describe(error.inRow(table.name(at: index).row))
    }
  } + table.groupErrors.first.map { describe($0.error) }
}

/// The table is read, and has these entries.
func expectEntries(_ table: TableCase) throws { #expect(try entries(table.text, table.options) == table.expected) }

/// The table is refused, with each of these in the message.
func expectStop(_ table: TableCase) {
  let message = failure { try entries(table.text, table.options) }
  #expect(table.expected.allSatisfy(message.contains), "\(message)")
}

/// The options of each suggestion for a table, as `key=value`. It is empty if the table is read or has another error.
func listSuggestions(_ text: String, _ options: [String] = []) -> [[String]] {
  do {
    _ = try table(text, options)
    return []
  } catch {
    return (error as? RatingsmithError)?.suggestions.map { $0.options.map { "\($0.key)=\($0.value ?? "true")" } } ?? []
  }
}

/// The entries of every reading that up to `depth` suggestions in a row lead to, the likeliest first.
func listReadings(_ text: String, _ options: [String] = [], depth: Int = 3) -> [[String]] {
  listSuggestions(text, options).flatMap { suggestion in
    (try? entries(text, options + suggestion)).map { [$0] }
      ?? (depth > 1 ? listReadings(text, options + suggestion, depth: depth - 1) : [])
  }
}

/// The table stops, and a suggestion gives these entries.
func expectSuggestion(_ table: TableCase) {
  #expect(
    listReadings(table.text, table.options).contains(table.expected),
    "\(failure { try entries(table.text, table.options) })")
}

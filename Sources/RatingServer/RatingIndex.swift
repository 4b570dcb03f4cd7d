import RatingImport
import RatingLayout

/// A table's ratings by name, for looking up single ones.
struct RatingIndex: Sendable {
  typealias Entry = RatingTable.Entry

  /// Each rating under the name that the table gives it. It is also under the file name that a batch would use, unless
  /// that is another row's name in the table.
  private(set) var entries: [String: Entry] = [:]
  /// The names as the table writes them.
  private(set) var names: Set<String> = []
  /// The errors of the first ten rows that could not be read. `problemCount` counts all such rows.
  private(set) var problems: [RatingsmithError] = []
  private(set) var problemCount = 0

  /// - Parameters:
  ///   - table: The table.
  ///   - scale: What its values must fit.
  ///   - previous: The index from the last load. A row that can no longer be read keeps its value from there.
  init(table: RatingTable, scale: RatingScale, previous: RatingIndex?) throws {
    (problems, problemCount) = (table.groupErrors.first.prefix(10).map(\.error), table.groupErrors.count)
    var fileNames = FileNames(table: table)
    for index in 0..<table.count {
      let (text, fileName) = (table.name(at: index).text, fileNames.next(index))
      let isFirst = names.insert(text).inserted
      var entry: Entry?
      do {
        entry = try table.entry(at: index)
        _ = try locating(table.valueSource) { try PlacedValue(entry?.value.score, on: scale) }
      } catch let error as RatingsmithError {
        if problems.count < 10 { problems.append(table.locate(error, atEntry: index)) }
        problemCount += 1
        entry = previous?.entries[isFirst ? text : fileName]
      }
      if isFirst { entries[text] = entry }
      if !names.contains(fileName) { entries[fileName] = entry }
    }
  }
}

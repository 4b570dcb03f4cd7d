import RatingLayout
import RatingOptions
import RatingSystem

/// One or more files as the things that they rate: an entry for each row, or for each product.
///
/// This is the one way in which a table is read, whether for a batch, a project or the server.
package struct RatingTable: Sendable {
  package struct Entry: Sendable {
    /// The row, or a group's first, counting records from 1.
    package let row: Int
    package let value: RatedValue
    /// One for each of the query's templates.
    package let texts: [String]
    /// What its product is called, if the table says.
    package let title: String?
  }

  /// A row that could not be added to its group.
  package struct RowError: Sendable {
    package let row: Int
    /// Its group's name as a file has it, which is certain only if the row's cells are where the header says.
    package let name: String
    package let isIntact: Bool
    package var error: RatingsmithError
  }

  let query: TableQuery
  /// One for each file, and then one for each catalogue that has products without reviews.
  let parts: [TablePart]
  /// By part: the name of its file.
  let fileNames: [String]
  /// The number of parts that are files of ratings.
  let sourceCount: Int
  /// Nil if there is one part.
  let merge: PartMerge?
  /// For the summary: what was chosen, and what was skipped, merged or clamped.
  package internal(set) var notes: [Hint]
  /// The indices of the selected entries. Nil for all.
  var order: [Int]?
  /// Whether its one entry stands for a comparison of all the products.
  var isCollapsed = false

  /// Reads the file. It throws an ambiguity error, with suggestions, if the file has several readings.
  package static func load(_ file: InputFile, query: TableQuery) throws -> RatingTable {
    try TableSet([TableSource(file)]).load(query)
  }

  /// For each file, the options that read another file with its schema, and reject one that lacks a column of it.
  package var pinnedSettings: [[Setting]] {
    // These options add to a list, and the query has them already.
    parts.prefix(sourceCount).map { $0.schemaOptions.filter { $0.key != "public" } }
  }

  /// The number of entries.
  package var count: Int { order?.count ?? merge?.count ?? parts[0].count }
  /// The number of records in the files.
  package var rowCount: Int { parts.prefix(sourceCount).reduce(0) { $0 + $1.file.rowCount } }
  /// One for each file of ratings.
  package var schemas: [TableSchema] { parts.prefix(sourceCount).map(\.schema) }
  package var isGrouped: Bool { parts.contains { $0.groups != nil } }
  package var isOfSingleReviews: Bool { parts.contains { $0.schema.rows == .reviews && $0.schema.groupKey == nil } }
  /// Whether it is one total or one comparison.
  package var isTotal: Bool { isCollapsed || parts[0].schema.groupKey == .total }
  package var hasNames: Bool { parts.count > 1 || parts[0].schema[.name] != nil }
  /// Whether a file stops in the middle of a record, as one does that is still being written.
  package var endsAbruptly: Bool { parts.contains(where: \.file.endsAbruptly) }
  /// For each file, whether it is delimited text whose last line has no line end.
  package var unterminatedFlags: [Bool] { parts.prefix(sourceCount).map(\.file.isUnterminated) }

  /// The first of the rows that could not be added to their groups, and the number of all. In a table that is not
  /// grouped, a bad row is an entry that throws.
  package var groupErrors: (first: [RowError], count: Int) {
    parts.indices.reduce(into: ([], 0)) { errors, index in
      errors.count += parts[index].groups?.errors.count ?? 0
      errors.first += (parts[index].groups?.errors.first ?? []).map { rowError in
        var rowError = rowError
        rowError.error = locate(rowError.error, inPart: index)
        return rowError
      }
    }
  }

  /// What errors call the value's column, and that of each of the query's templates.
  package var valueSource: String { sourceCount > 1 ? "the value" : parts[0].schema.notation.value?.name ?? "the mean" }
  package func source(ofTemplate index: Int) -> String { parts[0].schema.templates[index].name }

  /// The entries of the parts that the entry at `index` is made from.
  func listMembers(at index: Int) -> ArraySlice<PartMerge.Member> {
    let index = order?[index] ?? index
    return merge?.listMembers(at: index) ?? [PartMerge.Member(part: 0, index: index)]
  }

  @inline(__always) private func getFirstMember(at index: Int) -> PartMerge.Member {
    let index = order?[index] ?? index
    return merge?.listMembers(at: index).first ?? PartMerge.Member(part: 0, index: index)
  }

  @inline(__always) private func withFirstMember<Result>(at index: Int, _ body: (TablePart, Int) throws -> Result)
    rethrows -> Result
  {
    let member = getFirstMember(at: index)
    return try body(parts[member.part], member.index)
  }

  /// An entry's row, and its name as the table writes it.
  package func name(at index: Int) -> (row: Int, text: String) {
    isCollapsed ? (1, Template.total.text) : withFirstMember(at: index) { $0.name(at: $1) }
  }

  func splitName(at index: Int) -> [String]? { isCollapsed ? nil : withFirstMember(at: index) { $0.splitName(at: $1) } }

  /// The normalised key of the entry's product, or nil if it has none.
  func findProductKey(at index: Int) -> String? { withFirstMember(at: index) { $0.findProductKey(at: $1) } }

  /// Returns what identifies the entry's product under any query of the same files, or nil if it is of no one product.
  package func identifyProduct(at index: Int) -> String? {
    let member = getFirstMember(at: index)
    let part = parts[member.part]
    guard !isTotal else { return nil }
    let isProductRow = sourceCount == 1 && part.schema.groupKey == nil && part.schema.rows != .reviews
    return isProductRow ? "\(member.part)\n\(part.name(at: member.index).row)" : findProductKey(at: index)
  }

  /// An entry's text for each of the query's templates, even if the entry is faulty.
  package func texts(at index: Int) -> [String] {
    PartMerge.selectFirstTexts(listMembers(at: index).map { parts[$0.part].texts(at: $0.index) })
  }

  /// Whether the entry's cells are where the header says, so that its name can be trusted.
  package func isIntact(at index: Int) -> Bool { withFirstMember(at: index) { $0.getRow(at: $1).problem == nil } }

  package func entry(at index: Int) throws -> Entry {
    guard !isCollapsed else { return Entry(row: 1, value: RatedValue(score: nil), texts: texts(at: 0), title: nil) }
    let index = order?[index] ?? index
    return try merge?.makeEntry(at: index, parts: parts) ?? parts[0].entry(at: index)
  }

  /// The identity of the review that a card shows. Nil for other kinds.
  package func reviewIdentity(at index: Int) -> ReviewIdentity? {
    query.kind == .review ? withFirstMember(at: index) { $0.reviewIdentity(at: $1) } : nil
  }

  /// What a product, or an input's total, is called in a comparison.
  func title(at index: Int) throws -> String {
    try merge?.entryNames?[order?[index] ?? index] ?? withFirstMember(at: index) { try $0.title(at: $1) }
  }

  /// Adds the row of the entry at `index` to `error`, and the file if there are several.
  package func locate(_ error: RatingsmithError, atEntry index: Int) -> RatingsmithError {
    let member = merge?.findFaultyMember(at: order?[index] ?? index, parts: parts) ?? getFirstMember(at: index)
    return locate(error.inRow(parts[member.part].name(at: member.index).row), inPart: member.part)
  }

  private func locate(_ error: RatingsmithError, inPart index: Int) -> RatingsmithError {
    sourceCount > 1 || index > 0 ? error.inFile(fileNames[index]) : error
  }

  /// Returns a row's `error` as the manifest and the preview may publish it.
  package func redact(_ error: RatingsmithError) -> RatingsmithError {
    var error = error
    // A path on the user's machine is not published.
    for name in parts.count > 1 ? fileNames : [] where error.place?.hasPrefix(name) == true {
      error.place = error.place.map { Files.split(name).name + $0.dropFirst(name.count) }
    }
    return parts.prefix(sourceCount).reduce(error) { $1.redact($0) }
  }

  /// For each file, the keys of the products that it has rows for. Rows without a product have their names.
  package func listKeysBySource() -> [[String]] {
    parts.prefix(sourceCount).map { part in
      (0..<part.count).map { (part.keyTemplate == nil ? nil : part.findProductKey(at: $0)) ?? part.name(at: $0).text }
    }
  }
}

extension RatingsmithError {
  /// - Parameter number: Counting records from 1.
  package func inRow(_ number: Int) -> RatingsmithError {
    var error = self
    error.place = "row \(number)" + (place.map { ", " + $0 } ?? "")
    return error
  }
}

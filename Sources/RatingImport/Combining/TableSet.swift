import RatingLayout
import RatingOptions
import RatingSystem

/// One file of ratings, and how it is read.
package struct TableSource {
  package let file: InputFile
  /// The options of its input in a project.
  package var settings: [Setting]
  /// Takes the place of the option `join`.
  package var catalogue: Catalogue?
  /// What a comparison of totals calls it. Files with the same name are one entry.
  package var entryName: String?

  package init(_ file: InputFile, settings: [Setting] = []) {
    file.attachToCurrentJob()
    self.file = file
    self.settings = settings
  }

  fileprivate var sheet: String? { settings.last { $0.has(key: "sheet") }?.value }
}

/// Open files that are read as one table, under any number of queries. Queries that use the rows alike share one read.
package final class TableSet {
  package let sources: [TableSource]
  private var catalogues: [String: Catalogue] = [:]
  private var earlierOutputs: [[TableLoader.Output]] = []

  package init(_ sources: [TableSource]) throws {
    self.sources = sources
    guard (1...CopyFinder.fileLimit).contains(sources.count) else {
      throw RatingsmithError("expected 1 to \(CopyFinder.fileLimit) tables, got \(sources.count)")
    }
    for (index, source) in sources.enumerated() {
      guard
        let earlier = try sources[..<index].first(where: {
          try $0.sheet == source.sheet && $0.file.isSame(as: source.file)
        })
      else { continue }
      throw RatingsmithError(
        "\(earlier.file.name) and \(source.file.name) are the same table, so its ratings would count twice",
        hint: "Give it once.")
    }
  }

  /// Opens each path, URL or `-`.
  package convenience init(
    locations: [String], open: (String) throws -> TableSource = { TableSource(try InputFile.at($0)) }
  ) throws {
    guard locations.count(where: { $0 == "-" }) <= 1 else { throw RatingsmithError("standard input is given twice") }
    try self.init(locations.map(open))
  }

  /// Reads the files. It throws an ambiguity error, with suggestions, if one has several readings.
  package func load(_ query: TableQuery) throws -> RatingTable {
    var query = query
    query.isOneOfSeveral = sources.count > 1
    let queries = try sources.map { try query.adapt(toInput: $0.settings) }
    let reused = earlierOutputs.lazy.map { zip($0, queries).compactMap { $0.reuse(for: $1) } }
    let outputs = try reused.first { $0.count == queries.count } ?? read(queries)
    return try locatingInFile {
      var parts = outputs.map(\.part)
      var notes = zip(outputs, sources).flatMap { output, source in
        output.notes.map { sources.count > 1 ? "\(source.file.name): \($0)" : $0 }
      }
      var fileNames = sources.map(\.file.name)
      for (part, catalogue) in try UnreviewedProducts(outputs).makeParts() {
        parts.append(part)
        fileNames.append(catalogue.file.name)
        notes.append("added \(counted(part.count, "product")) without reviews from \(catalogue.file.name)")
      }
      let entryNames = try listEntryNames(for: query)
      let merge =
        parts.count == 1 && entryNames == nil
        ? nil : try PartMerge(parts, fileNames: fileNames, query: query, entryNames: entryNames)
      var table = RatingTable(
        query: query, parts: parts, fileNames: fileNames, sourceCount: sources.count, merge: merge,
        notes: notes + (merge?.notes ?? []))
      guard table.count > 0 || table.groupErrors.count > 0 else {
        let causes = outputs.flatMap(\.part.file.rowNotes).map { $0.text(for: .optionDictionary) }
        throw RatingsmithError("no row is left to draw: \(causes.joined(separator: "; "))")
      }
      try table.select()
      return table
    }
  }

  /// Runs `body`, and adds the file's name to its error if there is only one file.
  package func locatingInFile<Result>(_ body: () throws -> Result) throws -> Result {
    try sources.count == 1 ? inFile(sources[0].file.name, body) : body()
  }

  private func read(_ queries: [TableQuery]) throws -> [TableLoader.Output] {
    let loaders = try zip(sources, queries).map { source, query in
      let catalogue = try source.catalogue ?? query.cataloguePath.map(openCatalogue)
      try catalogue?.load(for: query.options, chunking: query.chunking)
      return try inFile(source.file.name) { try TableLoader(source.file, query: query, catalogue: catalogue) }
    }
    let copies = try CopyFinder.findCopies(among: loaders.map(\.copyFinder), jobCount: queries[0].chunking.threadCount)
    try checkForeignCopies(copies)
    let outputs = try sources.indices.map { index in
      try inFile(sources[index].file.name) {
        let output = try loaders[index].finish(excluding: copies[index])
        guard !sources[index].file.hasChanged else {
          throw RatingsmithError("the file changed while it was being read", hint: "Try again.")
        }
        return output
      }
    }
    earlierOutputs.append(outputs)
    return outputs
  }

  private func openCatalogue(at location: String) throws -> Catalogue {
    let catalogue = try catalogues[location] ?? Catalogue(locating(option: "join") { try InputFile.at(location) })
    catalogues[location] = catalogue
    return catalogue
  }

  /// Two services may both number their reviews from 1. Few real copies differ, since few reviews are edited.
  private func checkForeignCopies(_ copies: [Copies]) throws {
    let conflictCount = copies.reduce(0) { $0 + $1.foreignConflictCount }
    guard conflictCount >= 5, 2 * conflictCount > copies.reduce(0, { $0 + $1.foreignCount }) else { return }
    throw RatingsmithError(
      ambiguity:
        "\(counted(conflictCount, "review")) share a product and an id with a different review in another file, so the files may number their reviews separately",
      suggestions: [Suggestion(["review-id": ""], detail: "count every row")])
  }

  /// Nil unless each input is one entry of a comparison.
  private func listEntryNames(for query: TableQuery) throws -> [String]? {
    guard query.listsProducts, query.options.grouping == .total else { return nil }
    let given = query.options.entryNames
    guard given.isEmpty || given.count == sources.count else {
      throw RatingsmithError(
        "expected one for each of \(counted(sources.count, "input")), got \(given.count)", option: "entry-name")
    }
    guard given.isEmpty else { return given }
    guard sources.count > 1 || sources[0].entryName != nil else { return nil }
    let stems = sources.map { String(Files.split($0.file.name).name.prefix { $0 != "." }) }
    return zip(sources, stems).map { source, stem in
      source.entryName ?? (stems.count { $0 == stem } == 1 ? stem : source.file.name)
    }
  }
}

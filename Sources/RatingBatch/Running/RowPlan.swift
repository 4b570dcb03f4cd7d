import RatingImport
import RatingLayout
import RatingOptions
import RatingSystem

/// A batch's table, and how each of its entries becomes a subject.
struct RowPlan: Sendable {
  /// What one entry contributes. Entries for which it is equal have the same picture.
  struct Content: Hashable {
    var value: RatedValue
    /// One for each templated option.
    var texts: [String]
  }

  let table: RatingTable
  let markup: RowMarkup?
  let options: SubjectTemplate
  /// Whether each entry is a page of one PDF, and has no file of its own.
  let makesPages: Bool
  private let interface: Interface
  private let secrets: URLSecrets
  private let drawsCounts: Bool
  /// The products, if they are the entries of one comparison.
  private let comparedEntries: [Comparison.Entry]

  init(_ batch: Batch, tables: TableSet) throws {
    (interface, secrets) = (batch.interface, batch.secrets)
    makesPages = batch.writesPages
    var options = try batch.makeSubjectTemplate()
    markup = try RowMarkup(batch, addingTo: &options.query)
    self.options = options
    drawsCounts =
      options.query.drawsCount
      || options.templatedOptions.contains { ["theme", "style", "count-format"].contains($0.key) }
    var table = try tables.load(options.query)
    comparedEntries =
      try options.query.listsProducts ? tables.locatingInFile { try table.collapseIntoComparison() } : []
    self.table = table
  }

  /// The subject of an entry whose cells are all empty.
  func makeFixedSubject() throws -> any Configurable { try options.fixedSubject().adding(comparedEntries) }

  var hasTemplatedOptions: Bool { !options.templatedOptions.isEmpty }

  func content(of entry: RatingTable.Entry) -> Content {
    // The texts after those of the options are for the markup, and rows that differ only in them share a picture.
    let count = options.templatedOptions.count
    let value = RatedValue(
      score: entry.value.score, count: drawsCounts ? entry.value.count : nil,
      distribution: options.query.wantsDistribution ? entry.value.distribution : nil)
    return Content(value: value, texts: entry.texts.count == count ? entry.texts : Array(entry.texts.prefix(count)))
  }

  /// - Parameter fixed: The options' fixed subject, which serves as it is where no option has a placeholder.
  func subject(_ content: Content, fixed: any Configurable) throws -> any Configurable {
    var subject =
      hasTemplatedOptions
      ? try options.subject(filledWith: content.texts, place: table.source(ofTemplate:)).adding(comparedEntries) : fixed
    try locating(table.valueSource) { try subject.show(content.value) }
    return subject
  }

  /// The files that the rows' cells name, whatever their shard. Each theme among them is opened, so that the batch's
  /// assets learn of the files that it names in turn.
  func pathsInCells() -> Set<String> {
    let assets = options.templatedOptions.enumerated().compactMap { index, option -> (index: Int, isOpened: Bool)? in
      // An entry's logo is named inside its text, so it is found by opening it, as a theme's files are.
      if case .asset(let kind) = option.syntax {
        (index: index, isOpened: kind == .theme || kind == .icon)
      } else {
        ["entry-logo", "score-logos", "entry-score-logos"].contains(option.key) ? (index, true) : nil
      }
    }
    var paths: Set<String> = []
    for entry in 0..<(assets.isEmpty ? 0 : table.count) {
      let texts = table.texts(at: entry)
      for (index, isOpened) in assets where paths.insert(texts[index]).inserted && isOpened {
        _ = try? options.subject(filledWith: texts)
      }
    }
    return paths
  }

  /// Returns the failure of a row, with its error free of secrets and worded for the batch's interface.
  func makeFailure(_ error: RatingsmithError, entryIndex: Int? = nil, row: Int, name: String, isNameCertain: Bool)
    -> RowFailure
  {
    let error = secrets.removed(from: error).worded(for: interface)
    return RowFailure(
      entryIndex: entryIndex, row: row, name: name, isNameCertain: isNameCertain, error: error,
      publishedMessage: table.redact(error).description)
  }

  /// Adds the column to an error that layout raised about an option or the value.
  func locate(_ error: RatingsmithError) -> RatingsmithError {
    let number = options.templatedOptions.lastIndex { $0.key == error.option }
    return error.located(at: error.isAboutValue ? table.valueSource : number.map(table.source(ofTemplate:)))
  }
}

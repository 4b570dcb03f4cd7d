import RatingLayout
import RatingSystem
import TabularIO

/// Finds which of the reviews that were drawn earlier a table now marks as non-public.
///
/// It needs only the columns of a review and its status, so it works even if the table cannot be loaded.
package struct WithdrawalScan {
  /// The columns that the scan reads.
  private struct Layout: Equatable {
    let reviews: ReviewColumns
    let statuses: [StatusColumn]
    let valueColumn: Int?

    static func == (layout: Layout, other: Layout) -> Bool {
      layout.reviews == other.reviews && layout.valueColumn == other.valueColumn
    }
  }

  private let sought: Set<ReviewIdentity.Key>
  private let layout: Layout
  private let filter: StatusFilter
  private let fingerprinter: ReviewFingerprinter
  /// The keys of non-public rows, and the fingerprints of all such rows.
  private var nonPublicKeys: Set<ReviewIdentity.Key> = []
  private var nonPublicFingerprints: Set<UInt64> = []
  /// The other rows that have a sought key.
  private var otherRows: [(keys: [ReviewIdentity.Key], fingerprint: UInt64?)] = []

  /// Returns those of `identities` whose reviews are non-public. A file without a table of reviews gives none.
  package static func findWithdrawn(among identities: Set<ReviewIdentity>, in sources: [TableSource], query: TableQuery)
    throws -> Set<ReviewIdentity>
  {
    var query = query
    query.kind = .review
    query.isOneOfSeveral = sources.count > 1
    // A catalogue is not read, so the options must not name its columns.
    if query.cataloguePath != nil || sources.contains(where: { $0.catalogue != nil }) {
      query.templates = []
      query.options.conditions = []
      query.options.roles[.name] = nil
    }
    let sought = Set(identities.flatMap(\.keys))
    var scans: [WithdrawalScan] = []
    for source in sources {
      var scan: WithdrawalScan?
      do {
        let query = try query.adapt(toInput: source.settings)
        _ = try TypedTable(source.file, query: query).read(
          resolve: { try resolveLayout(of: $0, query: query) }, isEquivalent: ==,
          begin: { scan = $0.map { WithdrawalScan(sought: sought, layout: $0) } }, add: { scan?.add($0) })
      } catch let error as RatingsmithError where error.kind == .input {
        // Loading the table reports the error. The rows before it still count.
      }
      if let scan { scans.append(scan) }
    }
    return selectWithdrawn(among: identities, scans: scans)
  }

  private init(sought: Set<ReviewIdentity.Key>, layout: Layout) {
    self.sought = sought
    self.layout = layout
    filter = StatusFilter(layout.statuses)
    fingerprinter = ReviewFingerprinter(layout.reviews, id: layout.reviews.id?.template)
  }

  /// Nil unless the rows look like reviews. Those without a status may still be copies of non-public ones.
  private static func resolveLayout(of profile: TableProfile, query: TableQuery) throws -> Layout? {
    let matcher = try ColumnMatcher(columns: profile.columns, types: profile.types, query: query)
    let reviews = try ReviewColumns(matcher)
    // A positive column that is wholly empty is a faulty export, not a withdrawal of every review.
    let statuses = try StatusColumn.findAll(matcher, detects: true).filter {
      $0.polarity != .positive || !profile.types[$0.column].isEmpty
    }
    guard !statuses.isEmpty || query.isOneOfSeveral, reviews.hasExplicitID || reviews.hasHeaderEvidence(matcher) else {
      return nil
    }
    let value = try? SchemaResolver(query: query, matcher: matcher, reviews: reviews).resolveValue(hasLevels: true)
    return Layout(reviews: reviews, statuses: statuses, valueColumn: value?.template.columnIndex)
  }

  private mutating func add(_ record: Record) {
    let isNonPublic = filter.classify(record) == .nonPublic
    let fingerprint = fingerprinter.computeFingerprint(of: record, valueColumn: layout.valueColumn)
    if isNonPublic, let fingerprint { nonPublicFingerprints.insert(fingerprint) }
    let text = layout.reviews.text?.template.cell(in: record).text ?? ""
    let quotation = ReviewIdentity.Key.content(ReviewIdentity.hashQuotation((try? CellMarkup.decoded(text)) ?? text))
    let keys = (ReviewIdentity(of: record, columns: layout.reviews).keys + (text.isEmpty ? [] : [quotation])).filter(
      sought.contains)
    guard !keys.isEmpty else { return }
    if isNonPublic {
      nonPublicKeys.formUnion(keys)
    } else if !record.hasProblem {
      otherRows.append((keys, fingerprint))
    }
  }

  /// The most specific key that the table has decides. It is withdrawn unless a row with it is still public.
  private static func selectWithdrawn(among identities: Set<ReviewIdentity>, scans: [WithdrawalScan]) -> Set<
    ReviewIdentity
  > {
    var nonPublicKeys = Set(scans.flatMap(\.nonPublicKeys))
    let nonPublicFingerprints = Set(scans.flatMap(\.nonPublicFingerprints))
    var publicKeys: Set<ReviewIdentity.Key> = []
    for (keys, fingerprint) in scans.flatMap(\.otherRows) {
      if fingerprint.map(nonPublicFingerprints.contains) == true {
        nonPublicKeys.formUnion(keys)
      } else {
        publicKeys.formUnion(keys)
      }
    }
    return identities.filter { identity in
      identity.keys.first { publicKeys.contains($0) || nonPublicKeys.contains($0) }.map { !publicKeys.contains($0) }
        ?? false
    }
  }
}

import RatingLayout
import RatingOptions
import TabularIO

/// A table's rows, aggregated by product.
struct Groups: Sendable {
  let tally: GroupTally
  let aspects: [AspectTally]
  /// The groups that have a row left, in order of first appearance.
  let kept: [Int]
  /// The groups whose rows have different titles, and which so have none.
  let mixedTitles: Set<Int>
  /// The first errors of rows, and the number of all.
  let errors: (first: [RatingTable.RowError], count: Int)
  let notes: [Hint]
}

/// Records whether the rows of each group agree in some columns.
final class GroupConsistency {
  let columns: [Column]
  private var firstHashes: [UInt64] = []
  private(set) var differingGroups: Set<Int> = []
  /// The number of rows that agree with the first of their group.
  private(set) var agreeingRowCount = 0

  init(columns: [Column]) { self.columns = columns }

  func add(_ record: Record, to group: Int) {
    let hash = columns.reduce(0 as UInt64) { seed, column in
      record.withBytes(of: column.index) { bytes, _ in TextNumbers.hash(of: bytes, tag: Int(truncatingIfNeeded: seed)) }
    }
    guard group < firstHashes.count else { return firstHashes.append(hash) }
    if firstHashes[group] == hash { agreeingRowCount += 1 } else { differingGroups.insert(group) }
  }
}

/// Aggregates each product's rows as they stream by. Its memory follows the number of products.
final class GroupReader {
  /// So many errors are listed, since a huge file may have one in every row.
  private static let errorLimit = 10_000

  /// Whether a product has several ratings, including those that are left out.
  @exclusivity(unchecked) private(set) var hasRepeatedKeys = false
  /// The number of rows without a key, and of those that have a cell in the next best product column.
  private(set) var keylessCount = 0
  private(set) var misplacedKeyCount = 0

  private let schema: TableSchema
  private let key: Template
  private let keys: KeyNumbers
  private var ratedProducts: Set<Int> = []
  private let count: Template?
  private let hasValue: Bool
  private let firstRows: RowStore
  @exclusivity(unchecked) private var tally: GroupTally
  @exclusivity(unchecked) private var aspects: [AspectTally]
  private let aspectPlacements: [CellCache<Result<GroupTally.Placement?, RatingsmithError>>]
  private let titles: GroupConsistency?
  private let consistencies: [GroupConsistency]
  /// By product: its group, or -1 while none of its rows has been kept.
  @exclusivity(unchecked) private var groups: [Int32] = []
  private var errors: (first: [RatingTable.RowError], count: Int) = ([], 0)
  private var unratedCount = 0
  private var clampedCount = 0

  /// - Parameters:
  ///   - schema: The table's schema.
  ///   - query: Gives the scale and the aspects.
  ///   - firstRows: Receives the first row of each group.
  ///   - watched: Is given every row, for validation.
  init(schema: TableSchema, query: TableQuery, firstRows: RowStore, watched: GroupConsistency?) throws {
    guard let scale = query.scale, let key = schema.groupKey else {
      throw RatingsmithError("only ratings can be grouped")
    }
    self.schema = schema
    self.key = key
    self.firstRows = firstRows
    count = schema[.count]
    hasValue = schema[.value] != nil
    keys = KeyNumbers(key: key)
    tally = GroupTally(scale: scale, rows: schema.rows, hasCounts: count != nil)
    aspects = try query.templates.indices.filter { query.templates[$0].key == "aspect" }.map {
      try AspectTally(templateIndex: $0, schema: schema, scale: scale)
    }
    aspectPlacements = aspects.map { _ in CellCache() }
    // Under the product's own key, a title may be spelled in several ways.
    let isProductKey = key == schema.reviewColumns.product?.template || key == schema[.title]
    titles = schema[.title].flatMap { isProductKey ? nil : GroupConsistency(columns: $0.columns) }
    consistencies = [titles, watched].compactMap { $0 }
  }

  /// Registers the key of a row that is left out.
  @inline(__always) func skip(_ record: Record) throws {
    if let product = try findProduct(of: record) { countRating(of: product) }
  }

  @inline(__always) private func countRating(of product: Int) {
    guard !hasRepeatedKeys else { return }
    hasRepeatedKeys = !ratedProducts.insert(product).inserted
    if hasRepeatedKeys { ratedProducts = [] }
  }

  /// - Parameters:
  ///   - record: A public row.
  ///   - placement: Its value, which is nil if it is unrated.
  @inline(__always) func add(_ record: Record, placement: GroupTally.Placement?) throws {
    guard let product = try findProduct(of: record) else { return countKeyless(record) }
    do {
      let aspectValues = aspects.isEmpty ? [] : try parseAspects(of: record)
      // Without a value, a review counts if it rates any aspect.
      let placement = hasValue ? placement : aspectValues.lazy.compactMap { $0 }.first
      let weight = count == nil || placement == nil ? 1 : try parseWeight(of: record)
      if groups[product] < 0 { addGroup(for: product, firstRow: record) }
      let group = Int(groups[product])
      if !consistencies.isEmpty { for consistency in consistencies { consistency.add(record, to: group) } }
      for index in aspectValues.indices {
        if let value = aspectValues[index] { try aspects[index].tally.add(value, weight: weight, to: group) }
      }
      guard let placement else {
        unratedCount += 1
        return tally.addUnrated(to: group)
      }
      countRating(of: product)
      try tally.add(placement, weight: weight, to: group)
      if placement.isClamped { clampedCount += 1 }
    } catch let error as RatingsmithError where error.kind == .input {
      addFailure(record, error: error)
    }
  }

  func addFailure(_ record: Record, error: RatingsmithError) {
    errors.count += 1
    guard errors.first.count < Self.errorLimit else { return }
    let name = FileNames.makePath(of: schema[.name]?.splitText(in: record) ?? [])
    errors.first.append(
      RatingTable.RowError(
        row: record.number, name: name, isIntact: !record.hasProblem, error: error.inRow(record.number)))
  }

  @inline(__always) private func findProduct(of record: Record) throws -> Int? {
    let product = try keys.product(of: record)
    if product == groups.count { groups.append(-1) }
    return product
  }

  private func countKeyless(_ record: Record) {
    keylessCount += 1
    let alternative = schema.roles[.product]?.alternatives.first
    if alternative?.withBytes(in: record, { bytes, _ in KeyNumbers.isBlank(bytes) }) == false { misplacedKeyCount += 1 }
  }

  private func addGroup(for product: Int, firstRow: Record) {
    groups[product] = Int32(tally.addGroup())
    for index in aspects.indices { _ = aspects[index].tally.addGroup() }
    firstRows.append(firstRow)
  }

  /// One for each aspect. It is nil where the review did not rate that.
  private func parseAspects(of record: Record) throws -> [GroupTally.Placement?] {
    try aspects.indices.map { index in
      try record.withBytes(of: aspects[index].column) { bytes, kind in
        aspectPlacements[index].meaning(of: bytes, kind: kind) { _ in
          Result(inputError: { try aspects[index].placement(in: record) })
        }
      }.get()
    }
  }

  private func parseWeight(of record: Record) throws -> Int {
    guard let count else { return 1 }
    return try locating(count.name) {
      let weight = try schema.notation.count(of: count.cell(in: record))
      guard weight != nil || schema.rows == .copies else {
        throw RatingsmithError(
          "there is no count to weigh its value by", hint: "Add \(option: "no-count") to count every row once.")
      }
      return weight ?? 0
    }
  }

  func finish() throws -> Groups {
    tally.finish()
    for index in aspects.indices { aspects[index].tally.finish() }
    try keys.finish()
    let zero = keys.productOfZero.map { Int(groups[$0]) }
    let kept = (0..<tally.count).filter { tally.rowCount(of: $0) > 0 && $0 != zero }
    let rowCount = kept.reduce(0) { $0 + tally.rowCount(of: $1) }
    let keylessCount = keylessCount + (zero.map { $0 < 0 ? 0 : tally.rowCount(of: $0) } ?? 0)
    let emptyCount = groups.count - kept.count - (zero == nil ? 0 : 1)
    let target = key == .total ? "into one total" : "by \(key.name) into \(counted(kept.count, "rating"))"
    let weights = count.map {
      schema.rows == .copies ? ", each with its count from \($0.name)" : ", weighted by \($0.name)"
    }
    let notes: [Hint?] = [
      "grouped \(counted(rowCount, "row")) \(target)\(weights ?? "")",
      schema.rows == .products && weights == nil
        ? "no count or distribution, since the rows are averages and not reviews (change that with \(option: "rows", "reviews"))"
        : nil,
      keys.mergedSpellingCount > 0
        ? "merged \(counted(keys.mergedSpellingCount, "key")) with another spelling of the same" : nil,
      keylessCount > 0 ? "left out \(counted(keylessCount, "row")) with nothing in \(key.name)" : nil,
      unratedCount > 0 ? "left \(counted(unratedCount, "unrated row")) out of the means and counts" : nil,
      emptyCount > 0 ? "no row is left for \(counted(emptyCount, "product"))" : nil,
      clampedCount > 0 ? "clamped \(counted(clampedCount, "row"))" : nil,
      errors.count > errors.first.count ? "only the first \(errors.first.count.grouped) errors are listed" : nil,
    ]
    return Groups(
      tally: tally, aspects: aspects, kept: kept, mixedTitles: titles?.differingGroups ?? [], errors: errors,
      notes: notes.compactMap { $0 })
  }
}

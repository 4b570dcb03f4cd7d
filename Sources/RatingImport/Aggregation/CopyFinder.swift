import RatingLayout
import RatingSystem
import TabularIO

/// Computes what the copies of one review have in common: the product and the id, or else the content.
struct ReviewFingerprinter {
  /// Without an author, a shorter text such as "Great" does not identify a review.
  private static let distinctiveByteCount = 20

  private let scopeColumns: [Int]
  private let id: Template?
  private let text: Template?
  private let author: Template?
  private let contentColumns: [Int]

  /// - Parameters:
  ///   - reviews: The columns of a review.
  ///   - id: The review's id.
  ///   - groupKey: A review counts once in each group.
  init(_ reviews: ReviewColumns, id: Template?, groupKey: Template? = nil) {
    scopeColumns = Set([reviews.product?.template, groupKey].flatMap { $0?.columns.map(\.index) ?? [] }).sorted()
    self.id = id
    text = reviews.text?.template
    author = reviews.author?.template
    contentColumns = [reviews.author, reviews.text, reviews.heading].flatMap { $0?.template.columns.map(\.index) ?? [] }
  }

  /// Nil if the record has neither an id nor a distinctive text. The lowest bit is set if it comes from an id.
  @inline(__always) func computeFingerprint(of record: Record, valueColumn: Int?) -> UInt64? {
    var scope: UInt64 = 0
    for column in scopeColumns { scope = Self.hash(record, column: column, seed: scope) }
    if let fingerprint = id?.withBytes(
      in: record,
      { bytes, _ in Self.isReviewID(bytes) ? TextNumbers.hash(of: bytes, tag: Int(truncatingIfNeeded: scope)) : nil })
    {
      return fingerprint | 1
    }
    let textLength = text?.withBytes(in: record) { bytes, _ in bytes.count } ?? 0
    let hasAuthor = author?.withBytes(in: record) { bytes, _ in !bytes.isEmpty } ?? false
    guard textLength >= (hasAuthor ? 1 : Self.distinctiveByteCount) else { return nil }
    for column in contentColumns { scope = Self.hash(record, column: column, seed: scope) }
    return (valueColumn.map { Self.hash(record, column: $0, seed: scope) } ?? scope) & ~1
  }

  func hashText(of record: Record) -> UInt64 {
    text?.withBytes(in: record) { bytes, _ in TextNumbers.hash(of: bytes) } ?? 0
  }

  /// An e-mail address identifies a person, not a review.
  @inline(__always) private static func isReviewID(_ bytes: UnsafeRawBufferPointer) -> Bool {
    !KeyNumbers.isBlank(bytes) && !bytes.contains(UInt8(ascii: "@"))
  }

  @inline(__always) private static func hash(_ record: Record, column: Int, seed: UInt64) -> UInt64 {
    record.withBytes(of: column) { bytes, _ in TextNumbers.hash(of: bytes, tag: Int(truncatingIfNeeded: seed)) }
  }
}

/// The result of a search for copies of reviews.
struct Copies {
  /// The numbers of the public rows that must be skipped, in ascending order.
  var excludedRows: [Int] = []
  /// The number of those that are copies of a non-public review.
  var nonPublicCount = 0
  /// The number of copies that share an id with the one that counts, but not its rating or text.
  var conflictCount = 0
  /// The number of public copies without an id, which all count.
  var unidentifiedCount = 0
  /// The number of public copies whose review counts in another file, and of those that differ from it.
  var foreignCount = 0
  var foreignConflictCount = 0
}

/// Finds the copies among any number of reviews, in bounded memory.
///
/// If any copy is non-public, the review is. Otherwise the copy with the lowest rating counts, so the order of the rows
/// does not matter. Entries are partitioned by the top byte of their fingerprint, and full partitions go to a temporary file.
final class CopyFinder {
  private struct Entry {
    let fingerprint: UInt64
    /// The rank in the top 12 bits, 12 bits of the text's hash, 8 for the file's index and 32 for the row number. The
    /// lowest of the copies counts.
    var key: UInt64

    var isNonPublic: Bool { key >> 52 == 0 }
    var fileIndex: Int { Int(key >> 32 & 0xFF) }
    var row: Int { Int(key & 0xFFFF_FFFF) }
  }

  /// The ranks of reviews without a rating. Those with one lie between them.
  static let nonPublicRank = 0
  static let unratedRank = 4_095

  static let fileLimit = 256

  private static let partitionCount = 256
  /// In entries. All the partitions together take 8 MB.
  private static let partitionCapacity = 2_048

  private let entries = UnsafeMutableBufferPointer<Entry>.allocate(capacity: partitionCount * partitionCapacity)
  @exclusivity(unchecked) private var counts = [Int](repeating: 0, count: partitionCount)
  /// Entries are partitioned in runs, during which the processor can fetch the ends of many partitions at once.
  @exclusivity(unchecked) private var waiting: [Entry] = []
  private var file: PendingFile?
  /// For each partition, the offsets of its earlier entries in `file`.
  private var offsets = [[Int]](repeating: [], count: partitionCount)

  deinit { entries.deallocate() }

  @inline(__always) func add(fingerprint: UInt64, rank: Int, textHash: UInt64, row: Int) throws {
    waiting.append(Entry(fingerprint: fingerprint, key: UInt64(rank) << 52 | (textHash & 0xFFF) << 40 | UInt64(row)))
    if waiting.count == 512 { try partitionWaitingEntries() }
  }

  private func partitionWaitingEntries() throws {
    for entry in waiting {
      let partition = Int(entry.fingerprint >> 56)
      entries[partition * Self.partitionCapacity + counts[partition]] = entry
      counts[partition] += 1
      if counts[partition] == Self.partitionCapacity { try spill(partition) }
    }
    waiting.removeAll(keepingCapacity: true)
  }

  /// Returns the copies in each file, whether the review that counts is in the same file or in another.
  ///
  /// - Parameters:
  ///   - finders: One for each file. It is nil for a file without reviews.
  ///   - jobCount: The number of threads, if the entries are too many for memory.
  static func findCopies(among finders: [CopyFinder?], jobCount: Int) throws -> [Copies] {
    for finder in finders { try finder?.partitionWaitingEntries() }
    var copies = finders.map { _ in Copies() }
    // Visiting empty partitions would take a third of the time of reading a source's response.
    var partitions = (0..<partitionCount).filter { partition in
      finders.contains { $0?.hasEntries(in: partition) == true }
    }.makeIterator()
    try Pipeline<Int, [(loser: Entry, winner: Entry)]>.run(
      jobs: finders.contains { $0?.file != nil } ? jobCount : 1, next: { partitions.next() },
      makeWorker: {
        { partition in
          var all: [Entry] = []
          for (fileIndex, finder) in finders.enumerated() {
            let start = all.count
            try finder?.appendEntries(of: partition, to: &all)
            for index in start..<all.count where fileIndex > 0 { all[index].key |= UInt64(fileIndex) << 32 }
          }
          return pairCopies(among: all)
        }
      },
      take: { for (loser, winner) in $0 { count(loser, asCopyOf: winner, in: &copies[loser.fileIndex]) } })
    for index in copies.indices { copies[index].excludedRows.sort() }
    return copies
  }

  private func hasEntries(in partition: Int) -> Bool { counts[partition] > 0 || !offsets[partition].isEmpty }

  private func appendEntries(of partition: Int, to all: inout [Entry]) throws {
    all += getEntries(of: partition)
    for offset in offsets[partition] {
      try file?.bytes(in: offset..<offset + MemoryLayout<Entry>.stride * Self.partitionCapacity).withUnsafeBytes {
        all += $0.bindMemory(to: Entry.self)
      }
    }
  }

  /// Returns each public entry that is not the lowest of its fingerprint, with the one that is.
  private static func pairCopies(among all: [Entry]) -> [(loser: Entry, winner: Entry)] {
    // An open-addressing table, at most half full, of the index of each fingerprint's lowest entry.
    var slots = [Int32](repeating: -1, count: 2 << (Int.bitWidth - all.count.leadingZeroBitCount))
    var losers: [(index: Int, slot: Int)] = []
    for (index, entry) in all.enumerated() {
      var slot = Int(truncatingIfNeeded: entry.fingerprint >> 1) & (slots.count - 1)
      while slots[slot] >= 0, all[Int(slots[slot])].fingerprint != entry.fingerprint {
        slot = (slot + 1) & (slots.count - 1)
      }
      let known = Int(slots[slot])
      let isLowest = known < 0 || entry.key < all[known].key
      if known >= 0 { losers.append((isLowest ? known : index, slot)) }
      if isLowest { slots[slot] = Int32(index) }
    }
    return losers.filter { !all[$0.index].isNonPublic }.map { (all[$0.index], all[Int(slots[$0.slot])]) }
  }

  private static func count(_ loser: Entry, asCopyOf winner: Entry, in copies: inout Copies) {
    guard winner.isNonPublic || winner.fingerprint & 1 == 1 else {
      copies.unidentifiedCount += 1
      return
    }
    copies.excludedRows.append(loser.row)
    guard !winner.isNonPublic else {
      copies.nonPublicCount += 1
      return
    }
    let conflictCount = winner.key >> 40 == loser.key >> 40 ? 0 : 1
    copies.conflictCount += conflictCount
    guard winner.fileIndex != loser.fileIndex else { return }
    copies.foreignCount += 1
    copies.foreignConflictCount += conflictCount
  }

  private func spill(_ partition: Int) throws {
    let file = try file ?? PendingFile.temporary("the reviews' ids")
    offsets[partition].append(file.byteCount)
    try file.append(UnsafeRawBufferPointer(getEntries(of: partition)))
    self.file = file
    counts[partition] = 0
  }

  private func getEntries(of partition: Int) -> UnsafeBufferPointer<Entry> {
    UnsafeBufferPointer(rebasing: entries[(partition * Self.partitionCapacity)...].prefix(counts[partition]))
  }
}

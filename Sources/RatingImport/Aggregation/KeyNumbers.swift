import RatingLayout
import RatingSystem
import TabularIO

/// Numbers the products that a key names, in order of first appearance.
final class KeyNumbers {
  /// What people and programs write where there is no key, and which so names nothing. None is longer than four bytes.
  static let blankKeys = [
    "", "#N/A", "N/A", "n/a", "NaN", "nan", "null", "NULL", "\\N", "-", "--", "–", "—", "?", "TBD", "tbd",
  ]

  /// The number of keys that were taken for another that differs only in letter case or accents' encoding.
  private(set) var mergedSpellingCount = 0
  private let key: Template
  @exclusivity(unchecked) private var numbers = TextNumbers()
  /// By the number of a spelling: its product, or -1 if it names nothing.
  @exclusivity(unchecked) private var products: [Int32] = []
  private var productCount: Int32 = 0
  private var ids: SpreadsheetDamage.IDCheck
  /// The products of the plain spellings, where no row has spelled one so yet.
  private var unspelled: [String: Int32] = [:]
  /// The number of rows that had a key.
  @exclusivity(unchecked) private var rowCount = 0
  @exclusivity(unchecked) private var nextPrefetchRow = 0

  init(key: Template) {
    self.key = key
    ids = SpreadsheetDamage.IDCheck(key)
  }

  static func isBlank(_ bytes: UnsafeRawBufferPointer) -> Bool {
    bytes.count <= 4 && bytes.first?.isDigit != true && blankKeys.contains { $0.utf8.elementsEqual(bytes) }
  }

  /// Returns the spelling under which keys are compared.
  static func normalize(_ key: String) -> String { isCaseSensitive(key) ? key : TextDecoding.caseFolded(key) }

  /// Nil if the key names nothing.
  @inline(__always) func product(of record: Record) throws -> Int? {
    if record.number >= nextPrefetchRow { prefetchKeys(after: record) }
    let number = key.withBytes(in: record) { bytes, _ in numbers.number(of: bytes) }
    if number == products.count { try products.append(newProduct(of: record)) }
    guard products[number] >= 0 else { return nil }
    rowCount += 1
    return Int(products[number])
  }

  /// A key of 0 names nothing either, unless others count up from it.
  var productOfZero: Int? {
    (1...9).contains { product(spelled: String($0)) != nil } ? nil : product(spelled: "0").map(Int.init)
  }

  func finish() throws { try ids.finish(hasRepeats: rowCount > productCount) }

  /// Waiting for memory in the lookup of each key takes a tenth of the time of grouping by 20,000 products.
  private func prefetchKeys(after record: Record) {
    let hashes = key.columnIndex.map { record.hashUpcomingCells(in: $0, limit: 64) } ?? []
    numbers.prefetch(hashes)
    nextPrefetchRow = record.number + max(8, hashes.count)
  }

  private func newProduct(of record: Record) throws -> Int32 {
    let text = key.cell(in: record).text
    guard !Self.blankKeys.contains(text) else { return -1 }
    try ids.add(in: record)
    let plain = Self.normalize(text)
    if let known = unspelled[plain] ?? product(spelled: plain) {
      mergedSpellingCount += 1
      return known
    }
    guard productCount < Limits.groups else {
      throw RatingsmithError("there are more than the limit of 10 million groups", place: key.name)
    }
    // Strings are equal if only their accents' encoding differs, so the bytes are compared.
    if !key.withBytes(in: record, { bytes, _ in plain.utf8.elementsEqual(bytes) }) { unspelled[plain] = productCount }
    productCount += 1
    return productCount - 1
  }

  private func product(spelled text: String) -> Int32? {
    var text = text
    let number = text.withUTF8 { numbers.knownNumber(of: UnsafeRawBufferPointer($0)) }
    return number.flatMap { $0 < products.count && products[$0] >= 0 ? products[$0] : nil }
  }

  /// People write a name in any case, but a generated code such as `x7qJ2` differs from `x7Qj2`.
  private static func isCaseSensitive(_ text: String) -> Bool {
    let bytes = text.utf8
    return bytes.allSatisfy { $0.isLetterOrDigit || "-_".utf8.contains($0) } && bytes.contains(where: \.isDigit)
      && bytes.drop { !$0.isLowercaseLetter }.contains { $0.isLetterOrDigit && !$0.isDigit && !$0.isLowercaseLetter }
  }
}

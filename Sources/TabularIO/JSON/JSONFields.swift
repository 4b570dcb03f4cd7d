import RatingBase

/// The columns that JSON records fill. Nested keys make names such as `rating.count`.
final class JSONFields {
  /// A number for a path of keys within a record.
  typealias Field = Int

  /// The record itself, and the product that a list of reviews is inside.
  static var record: Field { 0 }
  static var product: Field { 1 }

  private(set) var headers: [String] = []
  /// Increases with each new field or column, and when a field gets its column.
  private(set) var version = 0
  private var numbers = TextNumbers()
  /// Each of these is by field.
  private var names = ["", "product"]
  private var columns: [Int?] = [nil, nil]
  private var columnsByName: [String: Int] = [:]

  func copy() -> JSONFields {
    let copy = JSONFields()
    copy.headers = headers
    copy.version = version
    copy.numbers = numbers.copy()
    copy.names = names
    copy.columns = columns
    copy.columnsByName = columnsByName
    return copy
  }

  /// Nil once objects whose keys never repeat have made too many.
  @inline(__always) func member(_ key: UnsafeRawBufferPointer, of parent: Field) -> Field? {
    numbers.knownNumber(of: key, tag: parent).map { 2 &+ $0 } ?? addMember(key, of: parent)
  }

  private func addMember(_ key: UnsafeRawBufferPointer, of parent: Field) -> Field? {
    guard names.count < (parent == Self.record ? Record.columnLimit : Record.columnLimit / 2) else { return nil }
    let name = String(decoding: key, as: UTF8.self).trimmed
    names.append(parent == Self.record ? name : "\(names[parent]).\(name)")
    columns.append(nil)
    version += 1
    return 2 + numbers.number(of: key, tag: parent)
  }

  /// Nil past the tenth, since a long list would otherwise make a column of every element.
  func element(_ index: Int, of parent: Field) -> Field? {
    index < 10 ? withUnsafeBytes(of: UInt8(ascii: "0") + UInt8(index)) { member($0, of: parent) } : nil
  }

  @inline(__always) func column(of field: Field) -> Int { columns[field] ?? assignColumn(to: field) }

  private func assignColumn(to field: Field) -> Int {
    let column = column(named: field == Self.record ? "value" : names[field])
    columns[field] = column
    version += 1
    return column
  }

  /// Nil if the field has never held a string, number, boolean or null.
  func knownColumn(of field: Field) -> Int? { columns[field] }

  /// Records that spell a key differently share its column.
  func column(named name: String) -> Int {
    if let known = columnsByName[name.foldedKey] { return known }
    columnsByName[name.foldedKey] = headers.count
    headers.append(name)
    version += 1
    return headers.count - 1
  }
}

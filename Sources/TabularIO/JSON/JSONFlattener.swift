import RatingBase
import RatingSystem

/// Flattens the values at one place in a JSON file into records, as its events stream by.
final class JSONFlattener {
  struct SkippedCounts {
    var nullCount = 0
    var otherNodeCount = 0
  }

  /// What a value is to the table.
  private enum Role: Equatable {
    case ignored
    /// It lies on the way to the records.
    case path
    case field(JSONFields.Field)
    /// A cell of a record that is a list.
    case cell(column: Int)
  }

  /// An open list or object.
  private struct Level {
    let isList: Bool
    let role: Role
    var memberCount = 0
    /// In an object, that of the value after the last key.
    var nextRole = Role.ignored
  }

  /// The level around the top-level values.
  private static var rootLevel: Level { Level(isList: false, role: .ignored, nextRole: .path) }

  let list: JSONList
  let fields: JSONFields
  var skipped = SkippedCounts()
  private(set) var endsAbruptly = false

  private let recordDepth: Int
  private let productDepth: Int?
  private let record = Record()
  /// The innermost level. It is changed by every event, which is quicker outside the array of the others.
  private var level = rootLevel
  private var outerLevels: [Level] = []
  /// The key that the record stands under, in an object of records.
  private var key: Cell?
  private var hasOwnScalar = false
  /// A product's fields may follow its reviews, so those wait until it ends.
  private let product = Record()
  private var waitingReviews: [Row] = []

  init(list: JSONList, fields: JSONFields) {
    self.list = list
    self.fields = fields
    recordDepth = list.path.count
    productDepth = list.productDepth
  }

  var nestsReviews: Bool { productDepth != nil && list.isInNamedObject }

  /// The number of open lists and objects.
  private var depth: Int { outerLevels.count }

  /// Passes `body` the records that are completed by the events which `read` sends.
  @inline(__always) func flatten(
    into body: (Record) throws -> Void,
    read: (@escaping JSONLineReader.Receiver, JSONLineReader.BrokenLineHandler) throws -> Void
  ) throws {
    try withoutActuallyEscaping(body) { body in
      try read(
        { try self.receive($0, body) },
        { error, isLast in
          self.reset()
          self.record.problem = error
          self.endsAbruptly = isLast
          try self.pass(body)
        })
    }
  }

  /// Called after each top-level value, so that none affects the next.
  private func reset() {
    level = Self.rootLevel
    outerLevels.removeAll(keepingCapacity: true)
    waitingReviews = []
    key = nil
    record.clear()
    product.clear()
  }

  private func receive(_ event: JSONReader.Event, _ body: (Record) throws -> Void) throws {
    switch event {
    case .key(let key): level.nextRole = role(after: key)
    case .startObject: openLevel(isList: false)
    case .startArray: openLevel(isList: true)
    case .endObject, .endArray: try closeLevel(body)
    case .string(let bytes): try add(bytes, kind: .text, body)
    case .number(let bytes): try add(bytes, kind: .number, body)
    case .boolean(let isTrue):
      let word: StaticString = isTrue ? "true" : "false"
      try add(UnsafeRawBufferPointer(start: word.utf8Start, count: word.utf8CodeUnitCount), kind: .text, body)
    case .null: try add(UnsafeRawBufferPointer(start: nil, count: 0), kind: .text, body)
    }
  }

  private func openLevel(isList: Bool) {
    let role = beginValue()
    outerLevels.append(level)
    level = Level(isList: isList, role: role)
  }

  private func closeLevel(_ body: (Record) throws -> Void) throws {
    let closed = level
    level = outerLevels.removeLast()
    if closed.isList, closed.memberCount == 1, case .field(let field) = closed.role { unwrapSingleElement(of: field) }
    try endValue(closed.role, body)
    if depth == 0, closed.role == .path { reset() }
  }

  @inline(__always) private func role(after key: UnsafeRawBufferPointer) -> Role {
    guard case .field(let parent) = level.role else { return role(afterKeyOutsideRecord: key) }
    return fields.member(key, of: parent).map(Role.field) ?? .ignored
  }

  private func role(afterKeyOutsideRecord key: UnsafeRawBufferPointer) -> Role {
    let depth = depth - 1
    switch level.role {
    case .path where list.path[depth] == .anyKey:
      self.key = Cell(bytes: key, kind: .text)
      return .path
    case .path:
      if list.path[depth] == .key(String(decoding: key, as: UTF8.self)) { return .path }
      return depth == productDepth ? fields.member(key, of: JSONFields.product).map(Role.field) ?? .ignored : .ignored
    case .field, .ignored, .cell:
      return .ignored
    }
  }

  @inline(__always) private func beginValue() -> Role {
    let role = level.isList ? role(ofElementIn: level) : level.nextRole
    level.memberCount &+= 1
    guard case .path = role, depth == recordDepth else { return role }
    return beginRecord()
  }

  private func beginRecord() -> Role {
    hasOwnScalar = false
    if let key, !isRows { record.add(key, column: fields.column(named: "key")) }
    return .field(JSONFields.record)
  }

  private func role(ofElementIn parent: Level) -> Role {
    switch parent.role {
    case .path: list.path[depth - 1] == .anyElement ? .path : .ignored
    case .field where isRows: .cell(column: parent.memberCount)
    case .field(let field): fields.element(parent.memberCount, of: field).map(Role.field) ?? .ignored
    case .ignored, .cell: .ignored
    }
  }

  private var isRows: Bool { if case .rows = list.form { true } else { false } }

  /// Whether a field belongs to the product around the record.
  @inline(__always) private var isInProduct: Bool {
    productDepth.map { depth < recordDepth || outerLevels[$0 + 1].nextRole != .path } ?? false
  }

  private func add(_ bytes: UnsafeRawBufferPointer, kind: Cell.Kind, _ body: (Record) throws -> Void) throws {
    let role = beginValue()
    switch role {
    case .field(JSONFields.record) where list.form != .scalars:
      guard !bytes.isEmpty else {
        skipped.nullCount += 1
        return record.clear()
      }
      record.problem = RatingsmithError("expected a record, got \(Cell(bytes: bytes, kind: kind).text.quoted)")
    case .field(let field) where isInProduct: product.add(bytes, column: fields.column(of: field), kind: kind)
    case .field(let field):
      record.add(bytes, column: fields.column(of: field), kind: kind)
      if depth == recordDepth &+ 1 { hasOwnScalar = true }
    case .cell(let column): record.add(bytes, column: column, kind: kind)
    case .ignored, .path: return
    }
    if role == .field(JSONFields.record) { try endValue(role, body) }
  }

  /// Scrapers put every field in a list, as in `"rating": ["4.5"]`.
  private func unwrapSingleElement(of field: JSONFields.Field) {
    guard !isRows, let element = fields.element(0, of: field), let column = fields.knownColumn(of: element) else {
      return
    }
    let target = isInProduct ? product : record
    target.add(target[column], column: fields.column(of: field))
  }

  private func endValue(_ role: Role, _ body: (Record) throws -> Void) throws {
    if role == .path, depth == productDepth {
      let cells = product.row.cells
      if waitingReviews.isEmpty, nestsReviews {
        // A product without reviews gets a row without a value, which makes it unrated.
        waitingReviews = [Row(cells: key.map { [(fields.column(named: "key"), $0)] } ?? [])]
      }
      for review in waitingReviews {
        record.row = review
        for (column, cell) in cells { record.add(cell, column: column) }
        try pass(body)
      }
      waitingReviews = []
      return product.clear()
    }
    guard role == .field(JSONFields.record) else { return }
    if list.graph?.isOfOtherType(record.row, headers: fields.headers) == true, !record.hasProblem {
      skipped.otherNodeCount += 1
      return record.clear()
    }
    if key != nil, list.hasFlatRatings, !hasOwnScalar, record.cellCount > 1, !record.hasProblem {
      record.problem = RatingsmithError(
        "the record is nested more deeply than the others", hint: "Give it their shape.")
    }
    if productDepth != nil {
      waitingReviews.append(record.row)
      record.clear()
    } else if !isRows || record.cellCount > 0 {
      try pass(body)
    }
  }

  private func pass(_ body: (Record) throws -> Void) throws {
    try body(record)
    record.clear()
  }
}

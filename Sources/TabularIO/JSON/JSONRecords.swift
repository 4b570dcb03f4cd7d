import RatingBase

/// The records at one place in a JSON file.
final class JSONRecords: RecordSource {
  let hasFixedColumns = false
  let hiddenColumns: Set<Int> = []

  private let text: any JSONEventSource
  /// That of the last reading. Its fields carry over to the next.
  private var flattener: JSONFlattener

  init(_ text: any JSONEventSource, list: JSONList) {
    self.text = text
    flattener = JSONFlattener(list: list, fields: JSONFields())
  }

  var headers: [String] { flattener.fields.headers }
  var endsAbruptly: Bool { flattener.endsAbruptly }
  var nesting: RecordNesting {
    let path = flattener.list.path
    let isUnderKey = path.contains(.anyKey) && path.last == .anyElement
    return RecordNesting(isHierarchical: true, hasParents: flattener.nestsReviews, hasParentKey: isUnderKey)
  }

  var notes: [String] {
    let skipped = flattener.skipped
    return (skipped.nullCount == 0 ? [] : ["passed over \(counted(skipped.nullCount, "null")) among the records"])
      + (skipped.otherNodeCount == 0
        ? [] : ["passed over \(counted(skipped.otherNodeCount, "node")) of a type that has no rating"])
  }

  func read(_ body: (Record) throws -> Void) throws {
    flattener = JSONFlattener(list: flattener.list, fields: flattener.fields)
    var recordCount = 0
    func pass(_ record: Record) throws {
      recordCount += 1
      record.number = recordCount
      try body(record)
    }
    guard let json = text as? JSONText, json.isLines else {
      return try flattener.flatten(into: pass) { try text.read($0, brokenLine: $1) }
    }
    let parser = try JSONLineParser(flattener)
    try parser.parse(json.text, pass)
    try parser.finish(pass)
  }
}

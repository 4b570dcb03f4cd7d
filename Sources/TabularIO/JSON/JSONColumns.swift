import RatingBase

/// JSON that is written column by column. No row is whole before the last column, so all of it is held in memory.
final class JSONColumns: RecordSource {
  private(set) var headers: [String] = []
  let hasFixedColumns = true
  let hiddenColumns: Set<Int> = []
  let notes: [String] = []
  let endsAbruptly = false
  private var rows: [Row] = []

  init(_ text: any JSONEventSource, list: JSONList) throws {
    // The last key at each depth, which is empty in a list.
    var keys: [String] = []
    var rowsByKey: [String: Int] = [:]
    var position = 0
    let wanted = list.path.map { if case .key(let key) = $0 { key } else { "" } }
    try text.read { [self] event in
      let depth = keys.starts(with: wanted) ? keys.count - wanted.count : 0
      switch event {
      case .startObject, .startArray: keys.append("")
      case .endObject, .endArray: keys.removeLast()
      case .key(let bytes):
        keys[keys.count - 1] = String(decoding: bytes, as: UTF8.self)
        guard keys.count == wanted.count + 1, keys.starts(with: wanted) else { return }
        headers.append(keys[keys.count - 1].trimmed)
        position = 0
      case .string, .number, .boolean, .null:
        guard depth == 2, let cell = event.cell, let key = keys.last else { return }
        let index = key.isEmpty ? position : rowsByKey[key] ?? rows.count
        if index == rows.count {
          rows.append(Row(number: index + 1))
          if !key.isEmpty { rowsByKey[key] = index }
        }
        rows[index].cells.append((headers.count - 1, cell))
        position += 1
      }
    } brokenLine: { error, _ in
      throw error
    }
    // pandas numbers its rows unless they have names.
    guard rowsByKey.keys.contains(where: { Int($0) == nil }) else { return }
    for (key, index) in rowsByKey { rows[index].cells.append((headers.count, Cell(key))) }
    headers.append("key")
  }

  func read(_ body: (Record) throws -> Void) throws {
    let record = Record()
    for row in rows {
      record.row = row
      try body(record)
    }
  }
}

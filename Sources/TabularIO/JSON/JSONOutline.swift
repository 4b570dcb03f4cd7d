import RatingSystem

/// A JSON value with only the first members of each list and object: enough to see its shape, whatever its size.
final class JSONOutline {
  enum Kind {
    case object, list, scalar
  }

  let kind: Kind
  /// Its key in the object that holds it.
  let key: String
  let cell: Cell
  private(set) var members: [JSONOutline] = []
  /// With those that were not kept.
  private(set) var memberCount = 0

  private init(_ kind: Kind, key: String = "", cell: Cell = Cell()) {
    self.kind = kind
    self.key = key
    self.cell = cell
  }

  var isNull: Bool { kind == .scalar && cell.text.isEmpty }
  var holdsOnlyScalars: Bool { kind != .scalar && members.allSatisfy { $0.kind == .scalar } }

  /// The file's top-level values.
  static func values(in text: any JSONEventSource) throws -> [JSONOutline] {
    let file = JSONOutline(.list)
    // Nil stands for a list or object that is not kept.
    var open: [JSONOutline?] = [file]
    var (key, keptCount) = ("", 0)
    func add(_ kind: Kind, _ event: JSONReader.Event) throws -> JSONOutline? {
      guard let parent = open[open.count - 1] else { return nil }
      parent.memberCount += 1
      // Past the overall bound, a few members still show the shape of what comes late in the file.
      guard parent.members.count < (keptCount < 50_000 ? 200 : keptCount < 200_000 ? 20 : 0) else {
        // The rest of a top-level list is more of the same, but an object may have other lists to come.
        if open.count == 1 || open.count == 2 && text.startsWithList { throw EnoughRead() }
        return nil
      }
      let member = JSONOutline(kind, key: parent.kind == .object ? key : "", cell: event.cell ?? Cell())
      parent.members.append(member)
      keptCount += 1
      return member
    }
    let receive = { (event: JSONReader.Event) in
      switch event {
      case .key(let bytes): if open[open.count - 1] != nil { key = String(decoding: bytes, as: UTF8.self) }
      case .startObject: open.append(try add(.object, event))
      case .startArray: open.append(try add(.list, event))
      case .endObject, .endArray: open.removeLast()
      case .string, .number, .boolean, .null: _ = try add(.scalar, event)
      }
    }
    try readingPart { try text.read(receive) { _, _ in open = [file] } }
    return file.members
  }
}

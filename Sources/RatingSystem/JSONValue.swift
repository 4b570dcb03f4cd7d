import RatingBase

/// A JSON document in memory. It keeps the order of members and the spelling of numbers.
package enum JSONValue: Equatable, Sendable {
  package struct Member: Equatable, Sendable {
    package let key: String
    package var value: JSONValue
    /// The line of the key in a YAML file, from 1. It is 0 for other members.
    package let line: Int

    package init(key: String, value: JSONValue, line: Int = 0) {
      self.line = line
      self.key = key
      self.value = value
    }
  }

  case object([Member])
  case array([JSONValue])
  case string(String)
  /// A number, `true`, `false` or `null`.
  case literal(String)

  /// Parses the first value in `file`.
  package init(parsing file: InputFile) throws { try self.init { try JSONReader().read(file, $0) } }

  /// - Parameter read: Sends the document's events to the function that it is given.
  package init(read: ((JSONReader.Event) throws -> Void) throws -> Void) throws {
    let builder = Builder()
    try read(builder.add)
    self = builder.members.first?.value ?? .literal("null")
  }

  package var string: String? { if case .string(let string) = self { string } else { nil } }
  package var elements: [JSONValue] { if case .array(let elements) = self { elements } else { [] } }
  package var members: [Member] { if case .object(let members) = self { members } else { [] } }

  /// The value of the member `key`. The setter only replaces the value of an existing member.
  package subscript(key: String) -> JSONValue? {
    get { members.first { $0.key == key }?.value }
    set {
      guard let newValue, case .object(let members) = self else { return }
      self = .object(members.map { $0.key == key ? Member(key: key, value: newValue) : $0 })
    }
  }

  /// Sends the events that a `JSONReader` would give for the value. `onLine` is given the line of each key first.
  package func sendEvents(to receive: (JSONReader.Event) throws -> Void, onLine: (Int) -> Void = { _ in }) throws {
    func send(_ text: String, as makeEvent: (UnsafeRawBufferPointer) -> JSONReader.Event) throws {
      var text = text
      try text.withUTF8 { try receive(makeEvent(UnsafeRawBufferPointer($0))) }
    }
    switch self {
    case .object(let members):
      try receive(.startObject)
      for member in members {
        onLine(member.line)
        try send(member.key) { .key($0) }
        try member.value.sendEvents(to: receive, onLine: onLine)
      }
      try receive(.endObject)
    case .array(let elements):
      try receive(.startArray)
      for element in elements { try element.sendEvents(to: receive, onLine: onLine) }
      try receive(.endArray)
    case .string(let text): try send(text) { .string($0) }
    case .literal("null"): try receive(.null)
    case .literal(let text) where text == "true" || text == "false": try receive(.boolean(text == "true"))
    case .literal(let text): try send(text) { .number($0) }
    }
  }

  /// Returns the document as text. Each member at nesting depth `lineDepth` starts a line.
  package func serialize(lineDepth: Int) -> [UInt8] {
    var writer = JSONWriter()
    write(to: &writer, lineDepth: lineDepth)
    writer.endLine()
    return writer.buffer.bytes
  }

  private func write(to writer: inout JSONWriter, lineDepth: Int) {
    switch self {
    case .string(let string): writer.write(string: string)
    case .literal(let literal): writer.write(literal: literal)
    case .array(let elements):
      writer.beginArray()
      for element in elements {
        if lineDepth == 1 { writer.beginLine() }
        element.write(to: &writer, lineDepth: lineDepth - 1)
      }
      if lineDepth == 1 { writer.endLine() }
      writer.endArray()
    case .object(let members):
      writer.beginObject()
      for member in members {
        if lineDepth == 1 { writer.beginLine() }
        writer.write(escapedKey: member.key)
        member.value.write(to: &writer, lineDepth: lineDepth - 1)
      }
      if lineDepth == 1 { writer.endLine() }
      writer.endObject()
    }
  }
}

extension JSONValue {
  /// Builds values from events. The members of all open containers are in one stack, so that each container is allocated
  /// once, when it closes.
  private final class Builder {
    @exclusivity(unchecked) private(set) var members: [Member] = []
    @exclusivity(unchecked) private var containers: [(key: String, startIndex: Int)] = []
    @exclusivity(unchecked) private var key = ""

    init() {
      members.reserveCapacity(8)
      containers.reserveCapacity(4)
    }

    func add(_ event: JSONReader.Event) {
      switch event {
      case .startObject, .startArray: containers.append((key, members.count))
      case .endObject: append(.object(closeContainer()))
      case .endArray: append(.array(closeContainer().map(\.value)))
      case .key(let bytes): key = String(decoding: bytes, as: UTF8.self)
      case .string(let bytes): append(.string(String(decoding: bytes, as: UTF8.self)))
      case .number(let bytes): append(.literal(String(decoding: bytes, as: UTF8.self)))
      case .boolean(let isTrue): append(.literal(String(isTrue)))
      case .null: append(.literal("null"))
      }
    }

    private func append(_ value: JSONValue) { members.append(Member(key: key, value: value)) }

    private func closeContainer() -> [Member] {
      let closed = containers.removeLast()
      defer { members.removeLast(members.count - closed.startIndex) }
      key = closed.key
      return members[closed.startIndex...].map { $0 }
    }
  }
}

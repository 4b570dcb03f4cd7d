import CYAML
import RatingBase

private let yaml = LazyLibrary(YAMLAPI(), debianPackage: "libyaml-0-2", load: loadYAMLAPI)

/// Builds JSON values from libyaml's events. Tags are ignored, so a document cannot load or run anything.
package struct YAMLParser {
  private struct Node {
    let value: JSONValue
    /// The approximate number of bytes and the nesting depth, with every alias expanded.
    let size: Int
    let depth: Int
    var line = 0
  }

  private struct Container {
    let isMapping: Bool
    let anchor: String?
    var children: [Node] = []
  }

  /// The first container collects the documents.
  private var containers = [Container(isMapping: false, anchor: nil)]
  private var anchors: [String: Node] = [:]
  /// The number of bytes that further aliases may add.
  private var expansionBudget: Int

  /// Whether the first lines of `text` are all YAML's: a key, a list item, a document marker or an indented line.
  package static func isYAML(_ text: [UInt8]) -> Bool {
    let lines = text.prefix(8_192).split(whereSeparator: \.isLineEnd).filter { line in
      line.first { $0 > 0x20 }.map { $0 != UInt8(ascii: "#") } ?? false
    }
    let isMarker = { (line: ArraySlice<UInt8>) in
      line.starts(with: "%".utf8) || line.filter { $0 > 0x20 } == Array("---".utf8)
    }
    let isEntry = { (line: ArraySlice<UInt8>) in
      let rest = line.drop { $0 == 0x20 }
      guard let end = rest.firstIndex(where: ":,;\t|".utf8.contains), rest[end] == UInt8(ascii: ":") else {
        return rest.starts(with: "- ".utf8) || rest.elementsEqual("-".utf8)
      }
      return rest[end...].dropFirst().first.map { $0 <= 0x20 } ?? true
    }
    // The last line of a longer file may be incomplete.
    let content = lines.dropLast(text.count > 8_192 && lines.count > 1 ? 1 : 0).prefix(20).filter { !isMarker($0) }
    return content.first.map(isEntry) == true
      && content.allSatisfy { isEntry($0) || " \t]}.".utf8.contains($0.first ?? 0) }
  }

  /// Returns one value for each document in the UTF-8 `text`.
  package static func parseDocuments(in text: [UInt8]) throws -> [JSONValue] {
    try yaml.require()
    let parser = UnsafeMutablePointer<yaml_parser_t>.allocate(capacity: 1)
    defer { parser.deallocate() }
    guard yaml.parser_initialize(parser) == 1 else { throw RatingsmithError("libyaml is out of memory", kind: .system) }
    defer { yaml.parser_delete(parser) }
    var builder = YAMLParser(expansionBudget: max(16_000_000, text.count))
    try text.withUnsafeBufferPointer { text in
      yaml.parser_set_input_string(parser, text.baseAddress, text.count)
      var event = yaml_event_t()
      while true {
        guard yaml.parser_parse(parser, &event) == 1 else { throw makeSyntaxError(of: parser.pointee, in: text) }
        defer { yaml.event_delete(&event) }
        guard event.type != YAML_STREAM_END_EVENT else { return }
        try locating("line \(event.start_mark.line + 1)") { try builder.add(event) }
      }
    }
    return builder.containers[0].children.map(\.value).filter { $0 != .literal("null") }
  }

  private static func makeSyntaxError(of parser: yaml_parser_t, in text: UnsafeBufferPointer<UInt8>) -> RatingsmithError
  {
    // An invalid character is located only by its offset.
    let lineIndex =
      parser.error == YAML_READER_ERROR
      ? text.prefix(parser.problem_offset).count { $0 == 10 } : parser.problem_mark.line
    let cause = parser.problem.map { " (\(String(cString: $0)))" } ?? ""
    return RatingsmithError("the text is not valid YAML\(cause)", place: "line \(lineIndex + 1)")
  }

  private mutating func add(_ event: yaml_event_t) throws {
    let decode = { (name: UnsafeMutablePointer<yaml_char_t>?) in name.map { String(cString: $0) } }
    switch event.type {
    case YAML_MAPPING_START_EVENT: try open(Container(isMapping: true, anchor: decode(event.data.mapping_start.anchor)))
    case YAML_SEQUENCE_START_EVENT:
      try open(Container(isMapping: false, anchor: decode(event.data.sequence_start.anchor)))
    case YAML_MAPPING_END_EVENT, YAML_SEQUENCE_END_EVENT: try close()
    case YAML_SCALAR_EVENT:
      let scalar = event.data.scalar
      let text = String(decoding: UnsafeBufferPointer(start: scalar.value, count: scalar.length), as: UTF8.self)
      let value = scalar.style == YAML_PLAIN_SCALAR_STYLE ? Self.resolvePlainScalar(text) : .string(text)
      append(
        Node(value: value, size: scalar.length + 8, depth: 0, line: event.start_mark.line + 1),
        anchor: decode(scalar.anchor))
    case YAML_ALIAS_EVENT:
      let name = decode(event.data.alias.anchor) ?? ""
      guard let node = anchors[name] else { throw RatingsmithError("the alias \(name.quoted) has no anchor before it") }
      expansionBudget -= node.size
      guard expansionBudget >= 0 else {
        throw RatingsmithError("aliases expand the YAML past the limit of 16 MB or twice its size")
      }
      try checkDepth(adding: node.depth)
      append(node, anchor: nil)
    default: break
    }
  }

  private mutating func open(_ container: Container) throws {
    try checkDepth(adding: 1)
    containers.append(container)
  }

  private mutating func close() throws {
    let closed = containers.removeLast()
    let node = Node(
      value: closed.isMapping
        ? try Self.makeObject(keysAndValues: closed.children) : .array(closed.children.map(\.value)),
      size: closed.children.reduce(8) { $0 + $1.size }, depth: 1 + (closed.children.map(\.depth).max() ?? 0))
    append(node, anchor: closed.anchor)
  }

  private func checkDepth(adding depth: Int) throws {
    guard containers.count - 1 + depth > JSONReader.depthLimit else { return }
    throw RatingsmithError("the YAML is nested past the limit of \(JSONReader.depthLimit) deep")
  }

  private mutating func append(_ node: Node, anchor: String?) {
    if let anchor { anchors[anchor] = node }
    containers[containers.count - 1].children.append(node)
  }

  /// The members that a merge key (`<<`) brings are added unless the mapping has their keys.
  private static func makeObject(keysAndValues nodes: [Node]) throws -> JSONValue {
    let values = nodes.map(\.value)
    var members: [JSONValue.Member] = []
    var merged: [JSONValue.Member] = []
    var keys: Set<String> = []
    for index in stride(from: 0, to: values.count - 1, by: 2) {
      switch values[index] {
      case .string("<<"): merged += values[index + 1].members + values[index + 1].elements.flatMap(\.members)
      case .string(let key), .literal(let key):
        guard keys.insert(key).inserted else {
          throw RatingsmithError(
            "the mapping that ends here has the key \(key.quoted) twice", hint: "Start each record with a dash.")
        }
        members.append(JSONValue.Member(key: key, value: values[index + 1], line: nodes[index].line))
      case .object, .array: throw RatingsmithError("expected text as a key, got a list or a mapping")
      }
    }
    return .object(members + merged.filter { keys.insert($0.key).inserted })
  }

  /// Only a decimal with a point is marked as a number. Other scalars are parsed later, as the cells of CSV are.
  private static func resolvePlainScalar(_ text: String) -> JSONValue {
    if ["", "~", "null", "Null", "NULL"].contains(text) { return .literal("null") }
    let parts = text.utf8.split(separator: UInt8(ascii: "."), maxSplits: 1, omittingEmptySubsequences: false)
    let isDecimal = parts.count == 2 && parts.allSatisfy { !$0.isEmpty && $0.allSatisfy(\.isDigit) }
    return isDecimal ? .literal(text) : .string(text)
  }
}

extension RatingsmithError {
  /// For a key of options that has no value. YAML reads an unquoted `#ff0` as a comment, and `{column}` as a mapping.
  package static let missingYAMLValue = RatingsmithError(
    "expected a value, got none",
    hint: ##"Put quotes around a value that starts with # or {, as in "#ffb400" or "{title}"."##)
}

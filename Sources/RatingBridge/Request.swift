import RatingLayout
import RatingSystem

/// One call from Python: a JSON object whose member `operation` selects what the others mean. By default it is
/// `describe`.
///
/// Binary data is not encoded. The member `attachments` maps a name to a byte count for each part of the payload, and
/// that name stands wherever a path would.
struct Request: Sendable {
  private enum Operation: String {
    /// These take `kind`, `options` and `is_query`. `draw` also takes `format` and `scale`, and `save` `path` and `scale`.
    case describe, draw, save
    /// These start a job, whose id is `job`. `read` takes `tables` and `options`, and `batch` also `output`. `build`
    /// takes `path`, `outputs`, `check`, `force`, `overwrite` and `jobs`.
    case read, batch, build
    /// These take `job`.
    case wait, cancel
  }

  private let object: JSONValue
  private(set) var attachments: [String: [UInt8]] = [:]

  init(_ object: JSONValue, payload: UnsafeRawPointer?) throws {
    self.object = object
    guard var start = payload else { return }
    for member in object["attachments"]?.members ?? [] {
      let byteCount = try Self.parseInteger(member.value, key: member.key)
      attachments[member.key] = Array(UnsafeRawBufferPointer(start: start, count: byteCount))
      start += byteCount
    }
  }

  func perform(into response: inout JSONWriter) throws {
    let name = object["operation"]?.string ?? Operation.describe.rawValue
    switch Operation(rawValue: name) {
    case .describe: try ImageRequest(self).describe(into: &response)
    case .draw: try ImageRequest(self).draw(into: &response)
    case .save: try ImageRequest(self).save()
    case .read: try Job.start(id: jobID, body: TableRequest(self).read)
    case .batch: try Job.start(id: jobID, body: TableRequest(self).runBatch)
    case .build: try Job.start(id: jobID, body: BuildRequest(self).build)
    case .wait: try Job.wait(id: jobID, into: &response)
    case .cancel: try Job.cancel(id: jobID)
    case nil: throw RatingsmithError("the library has no operation \(name.quoted)", kind: .system)
    }
  }

  subscript(key: String) -> JSONValue? { object[key] }

  /// Returns the member `key`, which must be a string or a number.
  func getText(_ key: String) throws -> String { try Self.parseText(object[key], key: key) }

  /// Returns the member `key`, which must be a list of strings.
  func getTexts(_ key: String) throws -> [String] {
    try object[key]?.elements.map { try Self.parseText($0, key: key) } ?? []
  }

  /// Returns the member `key`, or nil if it is null or missing.
  func getInteger(_ key: String) throws -> Int? {
    try object[key].flatMap { $0 == .literal("null") ? nil : try Self.parseInteger($0, key: key) }
  }

  func isTrue(_ key: String) throws -> Bool {
    switch object[key] {
    case .literal("true"): true
    case .literal("false"), .literal("null"), nil: false
    case let value?: throw ValueTypeError(value, key: key)
    }
  }

  private var jobID: Int { get throws { try getInteger("job") ?? 0 } }

  private static func parseText(_ value: JSONValue?, key: String) throws -> String {
    guard let text = value?.numberText ?? value?.string else {
      throw ValueTypeError(value ?? .literal("null"), key: key)
    }
    try checkForZeroCharacter(in: text, key: key)
    return text
  }

  private static func parseInteger(_ value: JSONValue, key: String) throws -> Int {
    guard let integer = value.numberText.flatMap({ Int($0) }) else { throw ValueTypeError(value, key: key) }
    return integer
  }
}

/// A C function would truncate `text` at a zero character, and so would open another path.
func checkForZeroCharacter(in text: String, key: String) throws {
  guard text.allBytes(satisfy: { $0 != 0 }) else {
    throw RatingsmithError("the text has a zero character", option: key)
  }
}

extension JSONValue {
  /// The digits of a number. A decimal whose digits must survive Python's encoder arrives as `{"$number": "1.500"}`.
  var numberText: String? {
    switch self {
    case .literal(let text): text.utf8.first?.isLowercaseLetter == true ? nil : text
    case .object(let members) where members.count == 1 && members[0].key == "$number": members[0].value.string
    case .object, .array, .string: nil
    }
  }
}

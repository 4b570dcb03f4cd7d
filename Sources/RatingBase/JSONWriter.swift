/// Writes compact JSON, and inserts the commas between members.
package struct JSONWriter: ~Copyable {
  package var buffer: ByteBuffer
  private var needsComma: Bool

  /// - Parameters:
  ///   - capacity: The initial size of `buffer`, in bytes.
  ///   - followsMember: Whether the first member needs a comma, because the output continues an open container.
  package init(capacity: Int = 256, followsMember: Bool = false) {
    buffer = ByteBuffer(capacity: capacity)
    needsComma = followsMember
  }

  /// Empties the writer for another document, and keeps a buffer of up to `byteLimit`.
  package mutating func reset(keepingUpTo byteLimit: Int) {
    buffer.clear(keepingUpTo: byteLimit)
    needsComma = false
  }

  package mutating func beginObject() { open("{") }
  package mutating func endObject() { close("}") }
  package mutating func beginArray() { open("[") }
  package mutating func endArray() { close("]") }

  /// Starts the next member on a new line.
  package mutating func beginLine() { open("\n") }

  /// Ends the line of the last member, before a container is closed.
  package mutating func endLine() { buffer.append("\n") }

  /// - Parameter key: Must need no escapes.
  package mutating func write(key: StaticString) {
    open("\"")
    buffer.append(key)
    buffer.append("\":")
  }

  package mutating func write(escapedKey key: String) {
    write(string: key)
    buffer.append(":")
    needsComma = false
  }

  package mutating func write(string: String) {
    beginValue()
    buffer.append(json: string)
  }

  /// Writes `units` ÷ 10^`decimalPlaces`, or null for nil.
  package mutating func write(number units: Int?, decimalPlaces: Int = 0) {
    beginValue()
    if let units { buffer.append(decimal: units, places: decimalPlaces) } else { buffer.append("null") }
  }

  /// Writes `length`, rounded to 3 decimal places.
  package mutating func write(length: Double) {
    beginValue()
    buffer.append(number: length)
  }

  /// - Parameter literal: A number, `true`, `false` or `null`.
  package mutating func write(literal: String) {
    beginValue()
    buffer.append(string: literal)
  }

  /// Writes a member, unless `string` is nil.
  package mutating func write(key: StaticString, string: String?) {
    guard let string else { return }
    write(key: key)
    write(string: string)
  }

  private mutating func beginValue() {
    if needsComma { buffer.append(",") }
    needsComma = true
  }

  private mutating func open(_ token: StaticString) {
    beginValue()
    buffer.append(token)
    needsComma = false
  }

  private mutating func close(_ token: StaticString) {
    buffer.append(token)
    needsComma = true
  }
}

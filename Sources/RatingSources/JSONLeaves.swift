import RatingLayout
import RatingSystem

/// The strings, numbers, booleans and nulls of a JSON document, each with the keys and list positions that lead to it.
enum JSONLeaves {
  /// - Parameter body: Given each path and its text, which is nil for null.
  static func read(_ bytes: [UInt8], _ body: (_ path: [String], _ text: String?) throws -> Void) throws {
    var path: [String] = []
    /// For each open list, the position of its next element. An object has nil.
    var positions: [Int?] = []
    func beginValue() {
      guard case let position?? = positions.last else { return }
      (path[path.count - 1], positions[positions.count - 1]) = (String(position), position + 1)
    }
    func open(position: Int?) {
      beginValue()
      path.append("")
      positions.append(position)
    }
    func leaf(_ text: String?) throws {
      beginValue()
      try body(path, text)
    }
    try TextDecoding.utf8(from: bytes).withUnsafeBytes { text in
      try JSONReader().read(text, isLast: true) { event in
        switch event {
        case .startObject: open(position: nil)
        case .startArray: open(position: 0)
        case .endObject, .endArray: _ = (path.removeLast(), positions.removeLast())
        case .key(let key): path[path.count - 1] = String(decoding: key, as: UTF8.self)
        case .string(let text), .number(let text): try leaf(String(decoding: text, as: UTF8.self))
        case .boolean(let isTrue): try leaf(String(isTrue))
        case .null: try leaf(nil)
        }
      }
    }
  }
}

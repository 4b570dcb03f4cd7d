import RatingBase
import RatingSystem

/// An XML document, and its mapping to JSON.
///
/// Attributes and child elements become members, by their local names. Elements that repeat anywhere under one path
/// become a list, and an element that only wraps such a list is that list.
struct XMLTree {
  private final class Element {
    enum Content {
      case text([UInt8])
      case element(Element)
    }

    let name: String
    /// The same for all elements that have the same ancestor names and name.
    let pathID: Int
    let attributes: [JSONValue.Member]
    var content: [Content] = []

    init(name: String, pathID: Int, attributes: [JSONValue.Member]) {
      self.name = name
      self.pathID = pathID
      self.attributes = attributes
    }

    var children: [Element] { content.compactMap { if case .element(let child) = $0 { child } else { nil } } }
    var hasOwnText: Bool {
      content.contains { if case .text(let bytes) = $0 { bytes.contains { $0 > 0x20 } } else { false } }
    }
    var text: [UInt8] {
      content.flatMap { content in
        switch content {
        case .text(let bytes): bytes
        case .element(let child): child.text
        }
      }
    }
  }

  private let root: Element
  private let repeatedPaths: Set<Int>

  init(parsing file: InputFile) throws {
    let document = Element(name: "", pathID: -1, attributes: [])
    var open = [document]
    var pathIDs: [String: Int] = [:]
    var repeatedPaths: Set<Int> = []
    let stream = XMLStream(
      start: { start in
        // Each element adds up to 2 levels to the JSON.
        guard open.count <= JSONReader.depthLimit / 2 else {
          throw RatingsmithError("the XML is nested past the limit of \(JSONReader.depthLimit / 2) deep")
        }
        let name = start.name.text
        let path = "\(open[open.count - 1].pathID)/\(name)"
        let pathID = pathIDs[path] ?? pathIDs.count
        pathIDs[path] = pathID
        let attributes = start.listAttributes().map { JSONValue.Member(key: $0, value: .string($1)) }
        open.append(Element(name: name, pathID: pathID, attributes: attributes))
      },
      end: { _ in
        let closed = open.removeLast()
        var seenPaths: Set<Int> = []
        for child in closed.children where !seenPaths.insert(child.pathID).inserted || closed.name == child.name + "s" {
          repeatedPaths.insert(child.pathID)
        }
        open[open.count - 1].content.append(.element(closed))
      },
      text: { open[open.count - 1].content.append(.text(Array($0))) })
    try stream.read(file)
    guard let root = document.children.first else { throw RatingsmithError("the XML has no element") }
    self.root = root
    self.repeatedPaths = repeatedPaths
  }

  func convertToJSON() -> JSONValue {
    let value = convert(root)
    return root.hasOwnText && value.string != nil ? .object([JSONValue.Member(key: root.name, value: value)]) : value
  }

  private func convert(_ element: Element) -> JSONValue {
    let children = element.children
    guard !children.isEmpty, !element.hasOwnText else {
      let text = JSONValue.string(String(decoding: element.text, as: UTF8.self))
      guard !element.attributes.isEmpty else { return text }
      return .object(element.attributes + (element.hasOwnText ? [JSONValue.Member(key: "value", value: text)] : []))
    }
    var members = element.attributes
    var lists: [Int: [Element]] = Dictionary(grouping: children, by: \.pathID)
    let isWrapper = members.isEmpty && lists.count == 1 && repeatedPaths.contains(children[0].pathID)
    if isWrapper { return .array(children.map(convert)) }
    for child in children {
      guard let list = lists.removeValue(forKey: child.pathID) else { continue }
      if repeatedPaths.contains(child.pathID) {
        members.append(JSONValue.Member(key: child.name, value: .array(list.map(convert))))
      } else if child.hasOwnText {
        // <rating max="5">4</rating> gives the columns rating and rating.max.
        members.append(JSONValue.Member(key: child.name, value: .string(String(decoding: child.text, as: UTF8.self))))
        members += child.attributes.map { JSONValue.Member(key: "\(child.name).\($0.key)", value: $0.value) }
      } else {
        members.append(JSONValue.Member(key: child.name, value: convert(child)))
      }
    }
    return .object(members)
  }
}

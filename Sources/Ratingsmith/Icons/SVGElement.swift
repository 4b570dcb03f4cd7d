import RatingLayout

/// An element of an icon's file, with everything inside it.
final class SVGElement {
  enum Child {
    case element(SVGElement)
    case text(String)
  }

  struct Attribute {
    /// With its prefix, as in `xlink:href`.
    var name: String
    var value: String

    var isLink: Bool { name == "href" || name.hasSuffix(":href") && !name.hasPrefix("xmlns:") }
  }

  let prefix: String?
  /// Without its prefix.
  var name: String
  /// Declarations of namespaces are among them.
  var attributes: [Attribute]
  var children: [Child] = []
  /// Where it stands in the file, counting from 1.
  let line: Int

  init(prefix: String?, name: String, attributes: [Attribute], line: Int) {
    self.prefix = prefix
    self.name = name
    self.attributes = attributes
    self.line = line
  }

  subscript(attribute: String) -> String? {
    get { attributes.first { $0.name == attribute }?.value }
    set {
      attributes.removeAll { $0.name == attribute }
      if let newValue { attributes.append(Attribute(name: attribute, value: newValue)) }
    }
  }

  /// What its `href` or `xlink:href` points to. Setting it leaves one of them at most.
  var link: String? {
    get { (self["href"] ?? attributes.first(where: \.isLink)?.value)?.trimmed }
    set {
      attributes.removeAll(where: \.isLink)
      self["href"] = newValue
    }
  }

  var childElements: [SVGElement] { children.compactMap { if case .element(let child) = $0 { child } else { nil } } }

  /// Itself and every element inside it, in the file's order.
  var allElements: [SVGElement] {
    var (found, waiting) = ([SVGElement](), [self])
    while let element = waiting.popLast() {
      found.append(element)
      waiting += element.childElements.reversed()
    }
    return found
  }

  /// Returns a new element with this one's namespace prefix and line.
  func makeElement(_ name: String, _ attributes: KeyValuePairs<String, String> = [:]) -> SVGElement {
    SVGElement(prefix: prefix, name: name, attributes: attributes.map { Attribute(name: $0, value: $1) }, line: line)
  }

  /// Returns a deep copy. `edit` gets each original element and its copy, and returns what replaces the copy.
  func makeCopy(edit: (_ original: SVGElement, _ copy: SVGElement) -> SVGElement) -> SVGElement {
    let copy = SVGElement(prefix: prefix, name: name, attributes: attributes, line: line)
    copy.children = children.map {
      if case .element(let child) = $0 { .element(child.makeCopy(edit: edit)) } else { $0 }
    }
    return edit(self, copy)
  }

  /// Adds CSS declarations, such as `stroke:none`, that override all attributes and style sheets.
  func overrideStyle(_ declarations: String...) {
    self["style"] = ([self["style"]] + declarations.map { $0 + "!important" }).compactMap { $0 }.joined(separator: ";")
  }

  /// The text directly inside it.
  var text: String { children.reduce(into: "") { if case .text(let text) = $1 { $0 += text } } }

  /// An error that points to this element.
  func problem(_ message: String, hint: String) -> RatingsmithError {
    RatingsmithError(message, hint: hint, place: "line \(line)")
  }

  /// As a file in UTF-8.
  var bytes: [UInt8] {
    var output = ByteBuffer()
    write(into: &output)
    return output.bytes
  }

  private func write(into output: inout ByteBuffer) {
    let fullName = prefix.map { "\($0):\(name)" } ?? name
    output.append(string: "<\(fullName)")
    for attribute in attributes {
      output.append(string: " \(attribute.name)=\"")
      Self.escape(attribute.value, into: &output)
      output.append("\"")
    }
    output.append(">")
    for child in children {
      switch child {
      case .element(let element): element.write(into: &output)
      case .text(let text): Self.escape(text, into: &output)
      }
    }
    output.append(string: "</\(fullName)>")
  }

  /// Unlike `append(escaping:)`, it keeps line ends, which SVG text treats differently from spaces.
  private static func escape(_ text: String, into output: inout ByteBuffer) {
    for byte in text.utf8 {
      switch byte {
      case UInt8(ascii: "&"): output.append("&amp;")
      case UInt8(ascii: "<"): output.append("&lt;")
      case UInt8(ascii: ">"): output.append("&gt;")
      case UInt8(ascii: "\""): output.append("&quot;")
      default: output.append(byte: byte)
      }
    }
  }
}

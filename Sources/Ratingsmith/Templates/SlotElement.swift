import RatingLayout

/// An element of a template that is named `slot-NAME`.
struct SlotElement {
  /// The elements that draw something and have a bounding box.
  static let graphicNames: Set<String> = [
    "rect", "circle", "ellipse", "path", "polygon", "polyline", "line", "image", "text", "use", "g", "a", "svg",
    "switch",
  ]
  private static let groupNames: Set<String> = ["g", "a", "svg", "switch"]
  private static let prefix = "slot-"

  let element: SVGElement
  /// Without the prefix.
  private(set) var name: String
  /// From the root element down to the parent.
  let ancestors: [SVGElement]

  /// Returns the slots under `root`, in paint order.
  ///
  /// - Throws: If there is none, or one cannot be filled where it is.
  static func findAll(in root: SVGElement) throws -> [SlotElement] {
    var slots: [SlotElement] = []
    func visit(_ element: SVGElement, ancestors: [SVGElement]) throws {
      if !ancestors.isEmpty, let name = parseName(of: element) {
        let slot = SlotElement(element: element, name: name, ancestors: ancestors)
        try slot.validate(after: slots)
        slots.append(slot)
      }
      for child in element.childElements { try visit(child, ancestors: ancestors + [element]) }
    }
    try visit(root, ancestors: [])
    guard !slots.isEmpty else {
      throw root.problem(
        "expected a shape named slot-NAME in its <svg>, found none",
        hint: "Name one slot-rating, and export the names: in Figma, check Include \"id\" attribute.")
    }
    try checkCopies(of: slots, in: root)
    // Figma exports the second of two layers with the same name as NAME_2.
    let names = Set(slots.map(\.name))
    for index in slots.indices {
      let stem = removeNumberSuffix(from: slots[index].name)
      if names.contains(stem) { slots[index].name = stem }
    }
    return slots
  }

  /// Returns an error that names the element and its line.
  func makeError(_ problem: String, hint: String) -> RatingsmithError {
    element.problem("the <\(element.name)> \((Self.prefix + name).quoted) \(problem)", hint: hint)
  }

  private func validate(after earlierSlots: [SlotElement]) throws {
    guard !name.foldedKey.isEmpty, !name.contains(":") else {
      throw makeError("has an empty name, or one with a colon", hint: "Name it like slot-title.")
    }
    guard Self.graphicNames.contains(element.name) else {
      throw makeError("is not a shape", hint: "Give the name to a rectangle.")
    }
    if let container = ancestors.first(where: { !Self.groupNames.contains($0.name) }) {
      throw makeError("is inside a <\(container.name)>", hint: "Move it onto the page, or into an ordinary group.")
    }
    if let outer = earlierSlots.last, ancestors.contains(where: { $0 === outer.element }) {
      throw makeError("is inside the slot \(outer.name.quoted)", hint: "Rename the group.")
    }
    guard earlierSlots.count < Limits.templateSlots else {
      throw makeError("is past the limit of \(Limits.templateSlots) slots", hint: "Remove some.")
    }
  }

  /// Rejects a clone of a slot or of a group that has one, which would show the placeholder shapes.
  private static func checkCopies(of slots: [SlotElement], in root: SVGElement) throws {
    let clipUses = root.allElements.filter { ["clipPath", "mask"].contains($0.name) }.flatMap(\.allElements)
    let allowedUses = Set(clipUses.map(ObjectIdentifier.init))
    var slotsByLink: [String: SlotElement] = [:]
    for slot in slots {
      for id in (slot.ancestors + [slot.element]).compactMap({ $0["id"] }) { slotsByLink["#" + id] = slot }
    }
    let slotElements = Set(slots.map { ObjectIdentifier($0.element) })
    for use in root.allElements where use.name == "use" {
      guard let slot = use.link.flatMap({ slotsByLink[$0] }), !allowedUses.contains(ObjectIdentifier(use)),
        !slotElements.contains(ObjectIdentifier(use))
      else { continue }
      throw use.problem("a <use> clones the slot \(slot.name.quoted)", hint: "Unlink the clone.")
    }
  }

  /// Returns the name after the prefix in the element's Inkscape label, its Illustrator name or its id.
  private static func parseName(of element: SVGElement) -> String? {
    [element["inkscape:label"], element["data-name"], element["id"].map(decodeFigmaID).map(decodeIllustratorID)].lazy
      .compactMap { $0?.trimmed }.first { $0.lowercased().hasPrefix(prefix) }
      .map { $0.dropFirst(prefix.count).trimmed }
  }

  /// Figma writes each UTF-8 byte of a name as a character, so `é` arrives as `&#195;&#169;`.
  private static func decodeFigmaID(_ id: String) -> String {
    let bytes = id.unicodeScalars.compactMap { UInt8(exactly: $0.value) }
    return bytes.count == id.unicodeScalars.count ? String(validating: bytes, as: UTF8.self) ?? id : id
  }

  /// Illustrator's Save As writes an underscore as `_x5F_`, and makes an id unique with a suffix such as `_1_`.
  private static func decodeIllustratorID(_ id: String) -> String {
    let stem = removeNumberSuffix(from: String(id.dropLast()))
    let hasSuffix = id.hasSuffix("_") && stem.count < id.count - 1
    return (hasSuffix ? stem : id).replacing("_x5F_", with: "_").replacing("_x2D_", with: "-")
  }

  /// Returns `title` for `title_2`.
  private static func removeNumberSuffix(from name: String) -> String {
    guard let underscore = name.lastIndex(of: "_"), case let digits = name[underscore...].dropFirst(), !digits.isEmpty,
      digits.utf8.allSatisfy(\.isDigit)
    else { return name }
    return String(name[..<underscore])
  }
}

extension SVGElement {
  /// Fills this element and its descendants with opaque white, without strokes or filters. An image becomes a rectangle.
  func paintWhite() {
    for element in allElements {
      if element.name == "image" { element.name = "rect" }
      element.overrideStyle("fill:#fff", "fill-opacity:1", "opacity:1", "stroke:none", "filter:none")
    }
  }
}

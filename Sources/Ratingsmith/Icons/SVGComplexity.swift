import RatingLayout

/// Refuses an icon that would exhaust librsvg's stack or keep it busy for minutes, since a drawing cannot be stopped
/// once it has begun. An element counts each time that something refers to it. It also unlinks a circular `<use>`.
struct SVGComplexity {
  private struct Measure {
    var elements = 1
    var depth = 1
  }

  private var elementsByID: [String: SVGElement] = [:]
  /// The ids that the style sheets refer to, by selector key.
  private var styledReferences: [String: Set<String>] = [:]
  private var measures: [ObjectIdentifier: Measure] = [:]

  /// These are drawn only where something refers to them.
  private static let definitions: Set = [
    "defs", "symbol", "clipPath", "mask", "marker", "pattern", "filter", "linearGradient", "radialGradient", "metadata",
  ]

  static func check(_ root: SVGElement) throws {
    var complexity = SVGComplexity()
    for element in root.allElements {
      if let id = element["id"], complexity.elementsByID[id] == nil { complexity.elementsByID[id] = element }
      guard element.name == "style" else { continue }
      for rule in IconCSS.rules(in: element.text) {
        let ids = references(in: rule.declarations)
        for key in rule.keys where !ids.isEmpty { complexity.styledReferences[key, default: []].formUnion(ids) }
      }
    }
    _ = try complexity.measure(root, level: 1)
  }

  /// Refuses deeply nested brackets and very long selectors, which librsvg parses by recursion and so could overflow
  /// its stack.
  static func checkStyles(of root: SVGElement) throws {
    for element in root.allElements {
      let sheet = element.name == "style" ? IconCSS.withoutComments(element.text) : ""
      let isTooDeep = ([sheet] + element.attributes.map(\.value)).contains {
        IconCSS.bracketDepth(of: $0) > Limits.iconBracketDepth
      }
      let isTooLong = sheet.utf8.split(separator: UInt8(ascii: "{")).dropLast().contains { text in
        let selectors = text.reversed().prefix { $0 != UInt8(ascii: "}") && $0 != UInt8(ascii: ";") }
        return selectors.split(separator: UInt8(ascii: ",")).contains { $0.count > Limits.textCharacters }
      }
      guard isTooDeep || isTooLong else { continue }
      throw element.problem(
        isTooDeep
          ? "the CSS is nested past the limit of \(Limits.iconBracketDepth) brackets"
          : "a CSS selector is past the limit of 1,000 characters", hint: "Simplify it, or use a PNG.")
    }
  }

  /// Refuses huge coordinates. Cairo computes every dash and round cap, even far outside the picture, so it would never
  /// finish such a shape.
  static func checkNumbers(of root: SVGElement) throws {
    let geometry: Set = [
      "d", "points", "transform", "stroke-width", "font-size", "r", "rx", "ry", "x1", "x2", "y1", "y2",
    ]
    for element in root.allElements where !element.name.hasSuffix("Gradient") {
      let huge = element.attributes.first { geometry.contains($0.name) && hasHugeNumber($0.value) }
      guard let huge else { continue }
      throw element.problem(
        "the \(huge.name) of its <\(element.name)> has a number of a billion or more", hint: "Correct or remove it.")
    }
  }

  private static func hasHugeNumber(_ text: String) -> Bool {
    var rest = Array(text.utf8)[...]
    let digits = {
      let run = rest.prefix(while: \.isDigit)
      rest = rest[run.endIndex...]
      return run
    }
    let skips = { (characters: String) in rest.first.map(characters.utf8.contains) == true && rest.popFirst() != nil }
    while let first = rest.first {
      guard first.isDigit || first == UInt8(ascii: ".") else {
        rest.removeFirst()
        continue
      }
      var places = digits().drop { $0 == UInt8(ascii: "0") }.count
      if skips(".") { _ = digits() }
      if skips("eE") {
        let sign = skips("-") ? -1 : 1
        _ = skips("+")
        places += sign * digits().reduce(0) { min(999, $0 * 10 + Int($1 - UInt8(ascii: "0"))) }
      }
      if places > 9 { return true }
    }
    return false
  }

  static func tooDeep(at element: SVGElement) -> RatingsmithError {
    element.problem(
      "the elements and references are nested past the limit of \(Limits.iconDepth) levels",
      hint: "Flatten it, or use a PNG.")
  }

  /// - Parameter enclosing: The elements that hold this one, as a child or through `<use>`.
  private mutating func measure(_ element: SVGElement, level: Int, enclosing: [SVGElement] = []) throws -> Measure {
    let known = measures[ObjectIdentifier(element)]
    guard level + (known?.depth ?? 1) - 1 <= Limits.iconDepth else { throw Self.tooDeep(at: element) }
    if let known { return known }
    // The entry is stored before the children are measured, so that a circular reference ends here, as it does in
    // librsvg.
    var total = Measure()
    measures[ObjectIdentifier(element)] = total

    var ids = Set(element.attributes.flatMap { Self.references(in: $0.value) })
    for key in IconCSS.selectorKeys(of: element) { ids.formUnion(styledReferences[key] ?? []) }
    let linkedID = element.link.flatMap { $0.hasPrefix("#") ? String($0.dropFirst()) : nil }
    let copied = element.name == "use" ? linkedID.flatMap { elementsByID[$0] } : nil
    let chain = enclosing + [element]
    if chain.contains(where: { $0 === copied }) {
      // Browsers ignore a copy of something that holds the copy, and librsvg 2.60 fails on it.
      element.link = nil
    } else if let linkedID {
      ids.insert(linkedID)
    }
    let children = element.childElements.filter { !Self.definitions.contains($0.name) }
    for (index, part) in (children + ids.sorted().compactMap { elementsByID[$0] }).enumerated() {
      let measure = try measure(
        part, level: level + 1, enclosing: index < children.count || part === copied ? chain : [])
      total.elements += measure.elements * (part.name == "marker" ? Self.cornerCount(of: element) : 1)
      total.depth = max(total.depth, measure.depth + 1)
      guard total.elements > Limits.iconElements else { continue }
      throw element.problem(
        "the file draws more than the limit of 50,000 elements, counting each copy", hint: "Simplify it, or use a PNG.")
    }
    // The stops of a gradient are read, and not drawn.
    if element.name.hasSuffix("Gradient") { total.elements = 0 }
    measures[ObjectIdentifier(element)] = total
    return total
  }

  /// An estimate, at eight characters each, of how many places a marker may be drawn at.
  private static func cornerCount(of element: SVGElement) -> Int {
    1 + ((element["d"] ?? element["points"])?.utf8.count ?? 0) / 8
  }

  private static func references(in text: String) -> [String] {
    IconCSS.calls(of: "url", in: text).map { IconCSS.address($0.arguments) }.filter { $0.hasPrefix("#") }.map {
      String($0.dropFirst())
    }
  }
}

/// Rewrites `<feDropShadow>` as the primitives that define it. librsvg 2.54 lacks it, and omits any element that uses it.
enum DropShadowExpansion {
  static func expand(in filter: SVGElement) {
    guard filter.childElements.contains(where: { $0.name == "feDropShadow" }) else { return }
    var children: [SVGElement] = []
    // The name of the preceding primitive's result, which is a primitive's default input.
    var previousResult = "SourceGraphic"
    for (index, primitive) in filter.childElements.enumerated() {
      guard primitive.name.hasPrefix("fe") else { continue }
      let result = primitive["result"] ?? "ratingsmith-result-\(index)"
      primitive["result"] = result
      children +=
        primitive.name == "feDropShadow"
        ? makePrimitives(for: primitive, input: primitive["in"] ?? previousResult, result: result) : [primitive]
      previousResult = result
    }
    filter.children = children.map(SVGElement.Child.element)
  }

  private static func makePrimitives(for shadow: SVGElement, input: String, result: String) -> [SVGElement] {
    let make = { (name: String, attributes: KeyValuePairs<String, String>) in shadow.makeElement(name, attributes) }
    // The flood keeps the attributes, classes and style that give the shadow's colour and opacity.
    let flood = make("feFlood", [:])
    flood.attributes = shadow.attributes.filter { $0.name != "result" }
    let merge = make("feMerge", ["result": result])
    merge.children = [.element(make("feMergeNode", [:])), .element(make("feMergeNode", ["in": input]))]
    return [
      make("feGaussianBlur", ["in": input, "stdDeviation": shadow["stdDeviation"] ?? "2"]),
      make("feOffset", ["dx": shadow["dx"] ?? "2", "dy": shadow["dy"] ?? "2", "result": "ratingsmith-shadow"]),
      flood, make("feComposite", ["in2": "ratingsmith-shadow", "operator": "in"]), merge,
    ]
  }
}

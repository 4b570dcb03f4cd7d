import RatingLayout

/// Replaces each `var()` in an icon with its value. librsvg does not know the function, and would paint black.
struct CSSVariables {
  private typealias Scope = [String: String]

  /// What the style sheets define, by selector key.
  private var scopes: [String: Scope] = [:]
  /// How many more bytes substitution may produce. Variables that repeat one another could otherwise expand without
  /// end.
  private var remainingBytes = Limits.assetBytes

  /// A variable takes the value that the icon itself defines, or else its fallback.
  static func resolve(in root: SVGElement) throws {
    let elements = root.allElements
    let sheets = elements.filter { $0.name == "style" }
    let texts = sheets.map(\.text) + elements.flatMap { $0.attributes.map(\.value) }
    guard texts.contains(where: { !IconCSS.calls(of: "var", in: $0).isEmpty }) else { return }

    var variables = CSSVariables()
    // A rule is resolved once for all the elements that it matches. It therefore sees every definition in the file,
    // with the root element's taking precedence.
    var shared = Scope()
    for rule in sheets.flatMap({ IconCSS.rules(in: $0.text) }) {
      let defined = definitions(in: rule.declarations)
      shared.merge(defined) { $1 }
      for key in rule.keys {
        try variables.spend(defined.count)
        variables.scopes[key, default: [:]].merge(defined) { $1 }
      }
    }
    for element in elements { shared.merge(definitions(in: element["style"] ?? "")) { first, _ in first } }
    shared = try variables.scope(of: root, inheriting: shared)
    for sheet in sheets {
      let blocks = IconCSS.withoutComments(sheet.text).split(separator: "}", omittingEmptySubsequences: false)
      let resolved = try blocks.map { block in
        let own = definitions(in: String(block.split(separator: "{").last ?? ""))
        return try variables.substitute(in: String(block), scope: variables.extend(shared, with: own))
      }
      sheet.children = [.text(resolved.joined(separator: "}"))]
    }
    try variables.resolve(root, inheriting: [:])
  }

  private mutating func resolve(_ element: SVGElement, inheriting inherited: Scope) throws {
    let scope = try scope(of: element, inheriting: inherited)
    element.attributes = try element.attributes.compactMap { attribute in
      let value = try substitute(in: attribute.value, scope: scope)
      // An attribute with an undefined variable counts as not given. In a style, librsvg skips the declaration itself.
      let isUndefined = attribute.name != "style" && !IconCSS.calls(of: "var", in: value).isEmpty
      return isUndefined ? nil : SVGElement.Attribute(name: attribute.name, value: value)
    }
    for child in element.childElements { try resolve(child, inheriting: scope) }
  }

  private mutating func scope(of element: SVGElement, inheriting inherited: Scope) throws -> Scope {
    let own = IconCSS.selectorKeys(of: element).compactMap { scopes[$0] }
    return try (own + [Self.definitions(in: element["style"] ?? "")]).reduce(inherited) { try extend($0, with: $1) }
  }

  private mutating func extend(_ scope: Scope, with definitions: Scope) throws -> Scope {
    guard !definitions.isEmpty else { return scope }
    try spend(scope.count + definitions.count)
    return scope.merging(definitions) { $1 }
  }

  /// - Parameter enclosing: The variables whose values this text is part of. One that refers to itself is undefined.
  private mutating func substitute(in text: String, scope: Scope, enclosing: [String] = []) throws -> String {
    guard enclosing.count < Limits.iconBracketDepth else { return text }
    return try IconCSS.replacing(calls: "var", in: text) { arguments in
      let parts = arguments.halves(around: ",")
      let name = parts?.before ?? arguments.trimmed
      for candidate in [enclosing.contains(name) ? nil : scope[name], parts?.after] {
        guard let candidate else { continue }
        try spend(candidate.utf8.count + 1)
        let value = try substitute(in: candidate, scope: scope, enclosing: enclosing + [name])
        if IconCSS.calls(of: "var", in: value).isEmpty { return value }
      }
      return nil
    }
  }

  private mutating func spend(_ byteCount: Int) throws {
    remainingBytes -= byteCount
    guard remainingBytes < 0 else { return }
    throw RatingsmithError("with its CSS variables written out, it is larger than the limit of 5 MB")
  }

  private static func definitions(in declarations: String) -> Scope {
    let pairs = IconCSS.withoutComments(declarations).split(separator: ";").compactMap { $0.halves(around: ":") }
    return Scope(pairs.filter { $0.before.hasPrefix("--") }.map { ($0.before, $0.after) }) { $1 }
  }
}

import RatingLayout

/// A parsed `.nss` sheet: rules by class, and variables.
package struct StyleSheet: Sendable {
  /// A value's text, and the line that it was written on, for error messages.
  struct Value: Sendable {
    let text: String
    let line: Int
  }

  let fileName: String
  /// By folded class name, then folded property name.
  var rules: [String: [String: Value]] = [:]
  var variables: [String: Value] = [:]

  /// Reads the first of `properties` that the class has.
  func read<Result>(_ properties: [String], of className: String, as parse: (String) throws -> Result) throws -> Result?
  {
    let rule = rules[className.foldedKey]
    return try properties.lazy.compactMap { rule?[$0.foldedKey] }.first.map { try read($0, as: parse) }
  }

  func color(ofVariable name: String) throws -> Color? {
    try variables[name].map { try read($0, as: Color.init(nss:)) }
  }

  private func read<Result>(_ value: Value, as parse: (String) throws -> Result) throws -> Result {
    var value = value
    var visited: Set<String> = []
    while value.text.hasPrefix("@") {
      let name = String(value.text.dropFirst())
      guard let next = variables[name] else {
        let suggestion = variables.keys.sorted().closest(to: name).map { "Did you mean @\($0)?" }
        throw RatingsmithError(
          "the variable \(value.text.quoted) is not defined", hint: suggestion ?? "Define it like @name: red;",
          place: place(value.line))
      }
      guard visited.insert(name).inserted else {
        throw RatingsmithError("the variable \(value.text.quoted) is defined by itself", place: place(value.line))
      }
      value = next
    }
    return try locating(place(value.line)) { try parse(value.text) }
  }

  func place(_ line: Int) -> String { "\(fileName), line \(line)" }
}

extension Color {
  /// Reads a colour as Fiori's style sheets write it.
  init(nss text: String) throws {
    let lower = text.lowercased()
    let name = lower.hasSuffix("color") ? String(lower.dropLast(5)) : lower
    let digits = lower.hasPrefix("0x") ? lower.dropFirst(2) : lower.hasPrefix("#") ? lower.dropFirst() : lower[...]
    let isHex = digits.allSatisfy(\.isHexDigit)
    guard !isHex || ![4, 8].contains(digits.count) else {
      throw RatingsmithError(
        "\(text.quoted) is ambiguous, since Fiori puts the alpha both first and last", hint: "Write it with rgba().")
    }
    self = try Self.uiKitColors[name].map { Color(RGBA(packed: $0)) } ?? Color(isHex ? "#" + digits : text)
  }

  private static let uiKitColors: [String: UInt32] = [
    "black": 0x0000_00FF, "darkgray": 0x5555_55FF, "gray": 0x8080_80FF, "lightgray": 0xAAAA_AAFF, "white": 0xFFFF_FFFF,
    "red": 0xFF00_00FF, "green": 0x00FF_00FF, "blue": 0x0000_FFFF, "cyan": 0x00FF_FFFF, "yellow": 0xFFFF_00FF,
    "magenta": 0xFF00_FFFF, "orange": 0xFF80_00FF, "purple": 0x8000_80FF, "brown": 0x9966_33FF, "clear": 0,
    "systemred": 0xFF3B_30FF, "systemorange": 0xFF95_00FF, "systemyellow": 0xFFCC_00FF, "systemgreen": 0x34C7_59FF,
    "systemblue": 0x007A_FFFF, "systemindigo": 0x5856_D6FF, "systempurple": 0xAF52_DEFF, "systempink": 0xFF2D_55FF,
    "systemgray": 0x8E8E_93FF,
  ]
}

import RatingLayout

extension Color {
  /// Reads a CSS colour: a name, hex digits with or without `#` (alpha last), `rgb()`, `hsl()` or `light-dark()`.
  public init(_ css: String) throws {
    let text = css.trimmed.lowercased()
    guard text.utf8.count < 200, let color = Self.adaptive(text) ?? RGBA(css: text).map(Color.init) else {
      let suggestion = namedColors.keys.sorted().closest(to: text).map { "Did you mean \($0)? " } ?? ""
      throw RatingsmithError(
        "\(css.quoted) is not a colour",
        hint: suggestion + "Use a CSS name, hex such as f5a300, rgb(245 163 0) or hsl(40 100% 48%).")
    }
    self = color
  }

  private static func adaptive(_ text: String) -> Color? {
    guard let (name, arguments) = text.functionCall, name == "light-dark" else { return nil }
    for comma in arguments.indices where arguments[comma] == "," {
      if let light = RGBA(css: arguments[..<comma].trimmed),
        let dark = RGBA(css: arguments[comma...].dropFirst().trimmed)
      {
        return Color(light: Color(light), dark: Color(dark))
      }
    }
    return nil
  }
}

extension RGBA {
  fileprivate init?(css text: String) {
    if let hex = RGBA(hexDigits: text.hasPrefix("#") ? text.dropFirst() : text[...]) {
      self = hex
    } else if let named = namedColors[text] {
      self.init(packed: named << 8 | 0xFF)
    } else if text == "transparent" || text == "none" {
      self.init(packed: 0)
    } else if let (name, arguments) = text.functionCall {
      self.init(function: name, arguments: arguments.split { $0 == "," || $0 == "/" || $0.isWhitespace })
    } else {
      return nil
    }
  }

  private init?(hexDigits digits: Substring) {
    guard [3, 4, 6, 8].contains(digits.utf8.count), digits.allSatisfy(\.isHexDigit) else { return nil }
    let full = digits.utf8.count > 4 ? String(digits) : String(digits.flatMap { [$0, $0] })
    guard let value = UInt32(full, radix: 16) else { return nil }
    self.init(packed: full.utf8.count == 6 ? value << 8 | 0xFF : value)
  }

  private init?(function: String, arguments: [Substring]) {
    guard (3...4).contains(arguments.count), let alpha = arguments.count == 4 ? share(arguments[3], of: 1) : 1
    else { return nil }
    switch function {
    case "rgb", "rgba":
      let channels = arguments.prefix(3).compactMap { share($0, of: 255) }
      guard channels.count == 3 else { return nil }
      self.init(fractions: SIMD4(channels + [alpha]))
    case "hsl", "hsla":
      guard let turns = hueTurns(arguments[0]), let saturation = share(arguments[1], of: 100),
        let lightness = share(arguments[2], of: 100)
      else { return nil }
      let chroma = saturation * min(lightness, 1 - lightness)
      let channels = [0.0, 8, 4].map { phase in
        let sector = (phase + (turns - turns.rounded(.down)) * 12).truncatingRemainder(dividingBy: 12)
        return lightness - chroma * min(sector - 3, 9 - sector).clamped(to: -1...1)
      }
      self.init(fractions: SIMD4(channels + [alpha]))
    default:
      return nil
    }
  }
}

/// Reads a percentage, or a number out of `whole`, as a fraction. Outside 0 to 1 it returns nil: CSS would clamp such a
/// value, but it is probably a typing mistake.
private func share(_ text: Substring, of whole: Double) -> Double? {
  let share =
    text.hasSuffix("%") ? Double(plain: text.dropLast()).map { $0 / 100 } : Double(plain: text).map { $0 / whole }
  return share.flatMap { (0...1).contains($0) ? $0 : nil }
}

private func hueTurns(_ text: Substring) -> Double? {
  let units = [("deg", 360.0), ("grad", 400), ("rad", 2 * .pi), ("turn", 1), ("", 360)]
  return units.first { text.hasSuffix($0.0) }.flatMap { unit, perTurn in
    Double(plain: text.dropLast(unit.count)).map { $0 / perTurn }
  }
}

extension String {
  /// The parts of `name(arguments)`.
  fileprivate var functionCall: (name: String, arguments: String)? {
    hasSuffix(")") ? dropLast().halves(around: "(").map { ($0.before, $0.after) } : nil
  }
}

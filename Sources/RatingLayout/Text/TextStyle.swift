/// Where a font comes from.
public enum Typeface: Hashable, Sendable {
  /// An installed family, such as `"DejaVu Sans"`, or a PostScript name. It is an error if it is missing.
  case family(String)
  /// The path of a TrueType or OpenType file.
  case file(String)
}

/// The font and colour of text. Whatever is nil keeps the style's default.
public struct TextStyle: Hashable, Sendable {
  /// The font. Characters that it lacks come from other installed fonts.
  public var typeface: Typeface?
  /// The size in pixels.
  public var size: Double?
  /// The CSS weight: 400 is regular and 700 bold.
  public var weight: Int?
  /// The colour.
  public var color: Color?

  /// Creates a text style.
  public init(typeface: Typeface? = nil, size: Double? = nil, weight: Int? = nil, color: Color? = nil) {
    self.typeface = typeface
    self.size = size
    self.weight = weight
    self.color = color
  }

  package func falling(backOn weaker: TextStyle) -> TextStyle {
    TextStyle(
      typeface: typeface ?? weaker.typeface, size: size ?? weaker.size, weight: weight ?? weaker.weight,
      color: color ?? weaker.color)
  }

  package func validate() throws {
    try Limits.check(size, in: 1...4_096, option: "font-size")
    try Limits.check(weight, in: 100...1_000, option: "font-weight")
    if case .family(let name) = typeface { try Limits.check(name, option: "font") }
  }
}

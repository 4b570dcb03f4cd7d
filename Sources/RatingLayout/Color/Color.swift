/// An sRGB colour, which may differ between light and dark pages.
///
/// ```swift
/// let brand = Color(hex: 0x0070F2)
/// let adaptive = Color(light: brand, dark: try Color("hsl(206 100% 65%)"))
/// ```
public struct Color: Hashable, Sendable {
  /// What a colour is used for, which lets the page around an inline SVG replace it.
  @usableFromInline package enum Role: UInt8, Sendable {
    case fixed, text, onItem, offItem
  }

  @usableFromInline package var light: RGBA
  @usableFromInline package var dark: RGBA
  @usableFromInline package var role = Role.fixed

  @inlinable package init(_ rgba: RGBA) {
    light = rgba
    dark = rgba
  }

  /// Creates a colour from 0xRRGGBB and an alpha from 0 to 255.
  public init(hex: UInt32, alpha: UInt8 = 255) {
    self.init(RGBA(packed: hex << 8 | UInt32(alpha)))
  }

  /// Creates a colour from channels between 0 and 1.
  public init(red: Double, green: Double, blue: Double, opacity: Double = 1) {
    self.init(RGBA(fractions: SIMD4(red, green, blue, opacity)))
  }

  /// Creates a colour that follows the ``Appearance``.
  public init(light: Color, dark: Color) {
    self.light = light.light
    self.dark = dark.dark
  }

  package init(light: UInt32, dark: UInt32) {
    self.init(light: Color(hex: light), dark: Color(hex: dark))
  }

  /// The same colour, with its opacity multiplied by `factor`.
  public func opacity(_ factor: Double) -> Color {
    map { $0.withAlpha(RGBA.byte(of: $0.fractions.w * factor)) }
  }

  package func map(_ transform: (RGBA) -> RGBA) -> Color {
    Color(light: Color(transform(light)), dark: Color(transform(dark)))
  }

  @inlinable package func withRole(_ role: Role) -> Color {
    var color = self
    color.role = role
    return color
  }

  package var isOpaque: Bool { light.alpha == 255 && dark.alpha == 255 }
  package var isClear: Bool { light.alpha == 0 && dark.alpha == 0 }

  /// This grey has a contrast of 4.5:1 on white and 4.2:1 on GitHub's dark page.
  static var anyPageText: Color { Color(hex: 0x70777F) }

  /// No colour at all.
  public static var clear: Color { Color(hex: 0, alpha: 0) }
  /// CSS `black`.
  public static var black: Color { Color(hex: 0) }
  /// CSS `white`.
  public static var white: Color { Color(hex: 0xFFFFFF) }
  /// CSS `gray`.
  public static var gray: Color { Color(hex: 0x808080) }
  /// CSS `red`.
  public static var red: Color { Color(hex: 0xFF0000) }
  /// CSS `orange`.
  public static var orange: Color { Color(hex: 0xFFA500) }
  /// CSS `yellow`.
  public static var yellow: Color { Color(hex: 0xFFFF00) }
  /// CSS `green`.
  public static var green: Color { Color(hex: 0x008000) }
  /// CSS `blue`.
  public static var blue: Color { Color(hex: 0x0000FF) }
  /// CSS `purple`.
  public static var purple: Color { Color(hex: 0x800080) }
}

/// The kind of page that an image is coloured for.
public enum Appearance: String, CaseIterable, Sendable {
  /// A page that may be light or dark. Where a colour has two variants, the light one is used.
  case any
  /// A light page.
  case light
  /// A dark page.
  case dark
  /// Follows `prefers-color-scheme` in SVG and HTML, and is light elsewhere.
  case auto

  /// Picks the colour's light or dark variant. With `auto` both are kept, since the viewer chooses.
  @inlinable package func resolve(_ color: Color) -> Color {
    self == .auto ? color : Color(self == .dark ? color.dark : color.light).withRole(color.role)
  }
}

import StarGeometry

/// An sRGB colour with straight alpha, eight bits a channel.
@usableFromInline
package struct RGBA: Hashable, Sendable {
  /// 0xRRGGBBAA.
  @usableFromInline package var packed: UInt32

  @inlinable package init(packed: UInt32) {
    self.packed = packed
  }

  @inlinable package init(red: UInt8, green: UInt8, blue: UInt8, alpha: UInt8) {
    packed = UInt32(red) << 24 | UInt32(green) << 16 | UInt32(blue) << 8 | UInt32(alpha)
  }

  /// From channels between 0 and 1. Others are clamped, and NaN is 0.
  package init(fractions: SIMD4<Double>) {
    let byte = { Self.byte(of: fractions[$0]) }
    self.init(red: byte(0), green: byte(1), blue: byte(2), alpha: byte(3))
  }

  static func byte(of fraction: Double) -> UInt8 { fraction > 0 ? UInt8((min(fraction, 1) * 255).rounded()) : 0 }

  @inlinable package var red: UInt8 { UInt8(truncatingIfNeeded: packed >> 24) }
  @inlinable package var green: UInt8 { UInt8(truncatingIfNeeded: packed >> 16) }
  @inlinable package var blue: UInt8 { UInt8(truncatingIfNeeded: packed >> 8) }
  @inlinable package var alpha: UInt8 { UInt8(truncatingIfNeeded: packed) }

  /// Red, green, blue and alpha, from 0 to 1.
  @inlinable package var fractions: SIMD4<Double> {
    SIMD4(Double(red), Double(green), Double(blue), Double(alpha)) / 255
  }

  @inlinable package func withAlpha(_ alpha: UInt8) -> RGBA { RGBA(packed: packed & ~0xFF | UInt32(alpha)) }

  /// What the eye sees of this colour on an opaque `backdrop`.
  package func over(_ backdrop: RGBA) -> RGBA {
    RGBA(fractions: fractions * fractions.w + backdrop.fractions * (1 - fractions.w)).withAlpha(255)
  }

  /// The grey of about the same lightness.
  package var grey: RGBA {
    let weighted: Int = 54 * Int(red) + 183 * Int(green) + 19 * Int(blue)
    let level = UInt8((weighted + 128) / 256)
    return RGBA(red: level, green: level, blue: level, alpha: alpha)
  }

  /// The WCAG 2 contrast ratio, from 1 to 21, of two opaque colours.
  package func contrast(with other: RGBA) -> Double {
    let (first, second) = (luminance + 0.05, other.luminance + 0.05)
    return max(first, second) / min(first, second)
  }

  /// Whether white stands out more against this opaque colour than black does.
  var isDark: Bool { contrast(with: Color.white.light) > contrast(with: Color.black.light) }

  private var luminance: Double {
    0.2126 * Self.linear[Int(red)] + 0.7152 * Self.linear[Int(green)] + 0.0722 * Self.linear[Int(blue)]
  }

  private static let linear = (0...255).map { level in
    let encoded = Double(level) / 255
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4)
  }
}

extension String {
  /// Right to left if the layout is and the text has such letters, or else if most of its letters are. Without any
  /// letters, it follows the layout.
  func runsRightToLeft(inRightToLeftLayout isLayoutRightToLeft: Bool) -> Bool {
    var (letterCount, rightToLeftCount) = (0, 0)
    for scalar in unicodeScalars
    where scalar.isASCII ? UInt8(scalar.value | 0x20).isLowercaseLetter : scalar.properties.isAlphabetic {
      letterCount += 1
      if scalar.isRightToLeft { rightToLeftCount += 1 }
    }
    return isLayoutRightToLeft ? rightToLeftCount > 0 || letterCount == 0 : 2 * rightToLeftCount > letterCount
  }

  /// Shaping takes a line's direction from its first letter, so this invisible one goes before it.
  static func directionMark(isRightToLeft: Bool) -> String { isRightToLeft ? "\u{200F}" : "\u{200E}" }

  /// A label, ready to be shaped in the direction in which it runs.
  func directed(inRightToLeftLayout isLayoutRightToLeft: Bool) -> String {
    guard !allBytes(satisfy: { $0 < 0x80 }), unicodeScalars.contains(where: \.isRightToLeft) else { return self }
    return .directionMark(isRightToLeft: runsRightToLeft(inRightToLeftLayout: isLayoutRightToLeft)) + self
  }
}

extension Unicode.Scalar {
  /// Whether it lies in the blocks of Hebrew, Arabic and the other scripts that are written so.
  fileprivate var isRightToLeft: Bool {
    switch value {
    case 0x590...0x8FF, 0xFB1D...0xFDFF, 0xFE70...0xFEFC, 0x10800...0x10FFF, 0x1E800...0x1EFFF: true
    default: false
    }
  }
}

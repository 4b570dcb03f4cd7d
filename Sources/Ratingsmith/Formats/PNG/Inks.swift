import RatingLayout

/// The flat colours that a scene paints with.
struct Inks {
  static let capacity = 16

  private(set) var colors: [RGBA] = []
  /// Whether the scene has a gradient. If so, a patch of equal pixels may be a band of it rather than a flat colour.
  private(set) var hasGradient = false

  /// Whether the scene has a template's layer, in whose gradients and shadows a palette would make visible steps.
  private(set) var needsExactColors = false

  init() {}

  init(_ scene: Scene) {
    colors.reserveCapacity(Self.capacity)
    let resolve = scene.appearance.resolve
    if let background = scene.background { add(resolve(background)) }
    for node in scene.nodes {
      switch node {
      case .fill(_, _, let color), .text(_, _, _, let color): add(resolve(color))
      case .picture(let picture): add(picture, resolve)
      case .split(_, let left, let right): for picture in [left, right] { add(picture, resolve) }
      case .gradient: hasGradient = true
      case .photograph: break
      case .layer: needsExactColors = true
      }
    }
    guard let background = scene.background.map(resolve)?.light, background.alpha == 255 else { return }
    for ink in colors where ink.alpha < 255 { add(Color(Self.asCairoPaints(ink, over: background))) }
  }

  /// The exact pixel that Cairo produces for a translucent ink on an opaque background. Cairo premultiplies in 16 bits
  /// and then drops the low eight, which differs from rounding.
  private static func asCairoPaints(_ ink: RGBA, over background: RGBA) -> RGBA {
    let (above, below) = (ink.premultipliedIn16Bits, background.withAlpha(255 - ink.alpha).premultiplied)
    let channel = { (above: UInt16, below: UInt8) in UInt8(clamping: Int(above >> 8) + Int(below)) }
    return RGBA(
      red: channel(above.x, below.red), green: channel(above.y, below.green), blue: channel(above.z, below.blue),
      alpha: 255)
  }

  /// A premultiplied pixel's colour with straight alpha. Cairo rounds a translucent ink down, so the ink itself is
  /// given back for it.
  func straightColor(of pixel: UInt32) -> RGBA {
    let color = RGBA(argb: pixel)
    if color.alpha == 0 || color.alpha == 255 { return color }
    return colors.first { $0.alpha == color.alpha && pixel.isWithin(1, of: $0.premultiplied.argb) }
      ?? color.unpremultiplied
  }

  /// Returns premultiplied ARGB pixels with straight alpha.
  func unpremultiply(_ pixels: UnsafeBufferPointer<UInt32>) -> [UInt32] {
    pixels.map { $0 >= 0xFF00_0000 ? $0 : straightColor(of: $0).argb }
  }

  private mutating func add(_ picture: Picture?, _ resolve: (Color) -> Color) {
    if case .tinted(let color) = picture?.treatment { add(resolve(color)) }
    if let picture, picture.treatment == .original { for color in picture.artwork.flatColors { add(Color(color)) } }
  }

  private mutating func add(_ color: Color) {
    if color.light.alpha > 0, colors.count < Self.capacity, !colors.contains(color.light) { colors.append(color.light) }
  }
}

extension UInt32 {
  /// Whether no channel of this pixel differs from the other's by more than `tolerance`.
  @inline(__always) func isWithin(_ tolerance: UInt64, of other: UInt32) -> Bool {
    // Each channel gets 16 bits, of which the top one takes any borrow.
    let (ones, tops): (UInt64, UInt64) = (0x0001_0001_0001_0001, 0x8000_8000_8000_8000)
    let (a, b) = (spread, other.spread)
    return ((a &+ tolerance &* ones | tops) &- b) & ((b &+ tolerance &* ones | tops) &- a) & tops == tops
  }

  /// The four channels added up.
  var channelSum: Int { Int(truncatingIfNeeded: (spread &* 0x0001_0001_0001_0001) >> 48) }

  private var spread: UInt64 { (UInt64(self) | UInt64(self) << 24) & 0x00FF_00FF_00FF_00FF }
}

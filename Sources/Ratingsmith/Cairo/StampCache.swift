import CCairo
import RatingLayout
import StarGeometry

/// Keeps stamps: small images of figures and pictures, which are rasterised once and then copied wherever they appear.
/// Each size, and each offset within a pixel, needs a stamp of its own.
final class StampCache {
  enum Stamp {
    case image(CairoSurface)
    case runs(RunLengthStamp)

    var byteCount: Int {
      switch self {
      case .image(let image): image.byteCount
      case .runs(let runs): runs.byteCount
      }
    }
  }

  private struct Key: Hashable {
    let id: UInt64
    let scale: Double
    let phase: Point
    let allowsRuns: Bool

    func hash(into hasher: inout Hasher) {
      hasher.combine(id ^ scale.bitPattern &+ UInt64(phase.x * 256) &* 257 &+ UInt64(phase.y * 256))
    }
  }

  static let largestStampPixelCount = 1_200_000

  /// The budget is in bytes.
  private var stamps = BoundedCache<Key, Stamp>(budget: 24_000_000)

  private var inks = BoundedCache<UInt64, MaskInk>(budget: 64)

  func ink(_ color: RGBA) throws -> MaskInk {
    try inks.value(for: UInt64(color.packed)) { try MaskInk(color) }
  }

  /// An image of something that is drawn at `origin` on the device, and the whole pixel at which to put it.
  /// Nil if it is too large to be worth keeping.
  ///
  /// `draw` draws the thing with its origin at the given point. With `allowsRuns`, the result may be a `RunLengthStamp`.
  func stamp(
    id: UInt64, bounds: Rect, origin: Point, scale: Double, format: cairo_format_t, allowsRuns: Bool = false,
    draw: (CairoContext, Point) throws -> Void
  ) throws -> (stamp: Stamp, corner: Point)? {
    // Cairo places paths only to 1/256 of a pixel, so rounding to that loses almost nothing and lets more stamps be
    // reused.
    let exact = Point(x: (origin.x * 256).rounded() / 256, y: (origin.y * 256).rounded() / 256)
    let whole = Point(x: exact.x.rounded(.down), y: exact.y.rounded(.down))
    let phase = exact - whole
    let area = bounds.transformed(scale: scale, offset: phase).roundedOutward
    guard !bounds.isNull, area.width * area.height <= Double(Self.largestStampPixelCount) else { return nil }
    let stamp = try stamps.value(
      for: Key(id: id, scale: scale, phase: phase, allowsRuns: allowsRuns), cost: { 512 + $0.byteCount },
      make: {
        let image = try CairoSurface(width: Int(area.width), height: Int(area.height), format: format)
        try image.draw { try draw($0, phase - area.origin) }
        return (allowsRuns ? RunLengthStamp(image) : nil).map(Stamp.runs) ?? .image(image)
      })
    return (stamp, whole + area.origin)
  }
}

extension Rect {
  var roundedToNearest: Rect {
    Rect(minX: minX.rounded(), minY: minY.rounded(), maxX: maxX.rounded(), maxY: maxY.rounded())
  }

  var roundedOutward: Rect {
    Rect(minX: minX.rounded(.down), minY: minY.rounded(.down), maxX: maxX.rounded(.up), maxY: maxY.rounded(.up))
  }
}

import StarGeometry

/// A large colour stamp, stored as runs of equal pixels.
///
/// It is blended once for each run, where pixman blends each pixel, with the same result. That saves a quarter of the
/// time of a badge's or an icon's PNG at 16x.
final class RunLengthStamp {
  private struct Run {
    let columns: Range<Int>
    /// Premultiplied ARGB, never 0.
    let pixel: UInt32
  }

  /// Below this mean length of a run, pixman is faster.
  private static let minimumMeanRunLength = 12

  private var runs: [Run] = []
  /// The index of each row's first run, and then the number of runs.
  private var rowStarts = [0]

  /// Nil if the runs of `image` are too short to gain anything.
  init?(_ image: CairoSurface) {
    let pixels = image.pixels
    let width = image.width
    for rowStart in stride(from: 0, to: pixels.count, by: width) {
      var column = 0
      while column < width {
        let pixel = pixels[rowStart + column]
        let end =
          (pixels[rowStart + column..<rowStart + width].firstIndex { $0 != pixel } ?? rowStart + width) - rowStart
        if pixel != 0 { runs.append(Run(columns: column..<end, pixel: pixel)) }
        column = end
      }
      guard runs.count * Self.minimumMeanRunLength <= pixels.count else { return nil }
      rowStarts.append(runs.count)
    }
    withExtendedLifetime(image) {}
  }

  var byteCount: Int { runs.count * MemoryLayout<Run>.stride + rowStarts.count * MemoryLayout<Int>.stride }

  /// Paints it over the pixels of `canvas`, with its top left corner at the whole pixel `corner`. Only the
  /// canvas's `columns` are changed.
  func paint(on canvas: CairoSurface, at corner: Point, columns: Range<Int> = 0..<Int.max) {
    let left = Int(corner.x)
    let top = Int(corner.y)
    let width = canvas.width
    let columns = columns.clamped(to: 0..<width)
    let rows = (0..<rowStarts.count - 1).clamped(to: -top..<canvas.height - top)
    canvas.changePixels { pixels in
      for row in rows {
        guard let rowPixels = pixels.baseAddress?.advanced(by: (top + row) * width) else { return }
        for run in runs[rowStarts[row]..<rowStarts[row + 1]] {
          let start = max(columns.lowerBound, left &+ run.columns.lowerBound)
          let count = min(columns.upperBound, left &+ run.columns.upperBound) &- start
          if count > 0 { Self.paint(run.pixel, over: rowPixels + start, count: count) }
        }
      }
    }
  }

  @inline(__always) private static func paint(_ source: UInt32, over pixels: UnsafeMutablePointer<UInt32>, count: Int) {
    guard source < 0xFF00_0000 else { return fill(pixels, with: source, count: count) }
    var start = 0
    while start < count {
      let background = pixels[start]
      var end = start &+ 1
      // The compiler vectorises the comparison of a whole block.
      while end &+ 32 <= count, (0..<32).reduce(0, { $0 | (pixels[end &+ $1] ^ background) }) == 0 { end &+= 32 }
      while end < count, pixels[end] == background { end &+= 1 }
      fill(pixels + start, with: blend(source, over: background), count: end &- start)
      start = end
    }
  }

  @inline(__always) private static func fill(_ pixels: UnsafeMutablePointer<UInt32>, with pixel: UInt32, count: Int) {
    for index in 0..<count { pixels[index] = pixel }
  }

  /// The OVER operator with pixman's rounding, for two channels at a time.
  @inline(__always) private static func blend(_ source: UInt32, over background: UInt32) -> UInt32 {
    let scale = { (channels: UInt32) -> UInt32 in
      let product = (channels & 0x00FF_00FF) &* (255 &- source >> 24) &+ 0x0080_0080
      return (product &+ (product >> 8 & 0x00FF_00FF)) >> 8 & 0x00FF_00FF
    }
    return source &+ (scale(background) | scale(background >> 8) << 8)
  }
}

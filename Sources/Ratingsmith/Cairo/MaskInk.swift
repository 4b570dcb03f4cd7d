import RatingLayout
import StarGeometry

/// A colour that is painted through masks.
///
/// Most masks land where the canvas is still all one colour. Each pixel then depends only on the mask's byte, so pixman
/// blends the 256 possible ones once and the rest are looked up. That saves a tenth of the time of a labelled PNG.
final class MaskInk {
  private let solid: PixmanImage
  /// The pixel that each byte of a mask gives. The first is the colour underneath.
  private let blends = UnsafeMutableBufferPointer<UInt32>.allocate(capacity: 256)

  init(_ color: RGBA) throws {
    solid = try PixmanImage(color)
    try blend(over: 0)
  }

  deinit { blends.deallocate() }

  /// - Parameter corner: Where the mask's top left goes. It must be a whole pixel.
  func paint(through mask: PixmanImage, on canvas: PixmanImage, at corner: Point) throws {
    // The canvas may be a band of the image, with part of the mask above or below it.
    let (x, y, rowsAbove) = (Int(corner.x), max(0, Int(corner.y)), max(0, -Int(corner.y)))
    let (width, height) = (Int(mask.size.x), min(Int(mask.size.y) - rowsAbove, Int(canvas.size.y) - y))
    guard x >= 0, x + width <= canvas.size.x, width > 0, height > 0,
      let coverage = mask.start?.advanced(by: rowsAbove * mask.stride).assumingMemoryBound(to: UInt8.self),
      let area = canvas.start?.advanced(by: y * canvas.stride + 4 * x).assumingMemoryBound(to: UInt32.self),
      Self.isOneColor(area, width: width, height: height, rowLength: canvas.stride / 4)
    else { return canvas.paint(solid, through: mask, at: corner) }
    if blends[0] != area[0] { try blend(over: area[0]) }
    let (blends, rowLength, maskStride) = (blends, canvas.stride / 4, mask.stride)
    // Most of a wide mask is wholly inside the figure or outside it, so it is read eight bytes at a time.
    let widthInEights = width < 64 ? 0 : width - width % 8
    for row in 0..<height {
      let (pixels, bytes) = (area + row &* rowLength, coverage + row &* maskStride)
      for start in stride(from: 0, to: widthInEights, by: 8) {
        let eight = UnsafeRawPointer(bytes + start).loadUnaligned(as: UInt64.self)
        if eight == 0 || eight == .max {
          (pixels + start).update(repeating: blends[Int(bytes[start])], count: 8)
        } else {
          for column in start..<start &+ 8 { pixels[column] = blends[Int(bytes[column])] }
        }
      }
      for column in widthInEights..<width { pixels[column] = blends[Int(bytes[column])] }
    }
  }

  private func blend(over pixel: UInt32) throws {
    var everyByte = Array(UInt8.min ... .max)
    blends.initialize(repeating: pixel)
    try everyByte.withUnsafeMutableBytes { bytes in
      let mask = try PixmanImage(pixels: bytes.baseAddress, isMask: true, size: SIMD2(256, 1), stride: 256)
      try PixmanImage(pixels: blends.baseAddress, isMask: false, size: SIMD2(256, 1), stride: 4 * 256)
        .paint(solid, through: mask, at: .zero)
    }
  }

  private static func isOneColor(_ area: UnsafePointer<UInt32>, width: Int, height: Int, rowLength: Int) -> Bool {
    (0..<height).allSatisfy { row in
      UnsafeBufferPointer(start: area + row &* rowLength, count: width).reduce(0) { $0 | ($1 ^ area[0]) } == 0
    }
  }
}

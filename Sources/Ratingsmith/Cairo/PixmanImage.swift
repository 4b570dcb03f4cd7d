import CPixman
import RatingLayout
import StarGeometry

/// An image in pixman, the library that Cairo uses to blend pixels. It is called directly because, for a mask as small
/// as a glyph, Cairo's overhead takes as long as the blending itself.
final class PixmanImage {
  private let handle: OpaquePointer
  let size: SIMD2<Int32>
  /// The first byte of the pixels, which a solid colour does not have, and the bytes from one row to the next.
  let start: UnsafeMutableRawPointer?
  let stride: Int

  /// A view of pixels that something else owns.
  convenience init(pixels: UnsafeMutableRawPointer?, isMask: Bool, size: SIMD2<Int32>, stride: Int32) throws {
    let (format, words) = (isMask ? PIXMAN_a8 : PIXMAN_a8r8g8b8, pixels?.assumingMemoryBound(to: UInt32.self))
    try self.init(
      owning: pixman.image_create_bits(format, size.x, size.y, words, stride), size: size, start: pixels,
      stride: Int(stride))
  }

  /// An unbounded image of one solid colour.
  convenience init(_ color: RGBA) throws {
    let channels = color.premultipliedIn16Bits
    var solid = pixman_color_t(red: channels.x, green: channels.y, blue: channels.z, alpha: channels.w)
    try self.init(owning: pixman.image_create_solid_fill(&solid), size: .zero, start: nil, stride: 0)
  }

  private init(
    owning create: @autoclosure () -> OpaquePointer?, size: SIMD2<Int32>, start: UnsafeMutableRawPointer?, stride: Int
  ) throws {
    try pixman.require()
    guard let handle = create() else { throw RatingsmithError("pixman is out of memory", kind: .system) }
    self.handle = handle
    (self.size, self.start, self.stride) = (size, start, stride)
  }

  deinit { _ = pixman.image_unref(handle) }

  /// Paints `source` onto this image through `mask`, whose top left is put at `corner`. That must be a whole pixel.
  func paint(_ source: PixmanImage, through mask: PixmanImage, at corner: Point) {
    pixman.image_composite32(
      PIXMAN_OP_OVER, source.handle, mask.handle, handle, 0, 0, 0, 0, Int32(corner.x), Int32(corner.y), mask.size.x,
      mask.size.y)
  }
}

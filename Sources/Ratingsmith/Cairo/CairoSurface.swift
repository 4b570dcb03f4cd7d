import CCairo
import RatingLayout
import StarGeometry

/// Owns a Cairo surface.
final class CairoSurface {
  let handle: OpaquePointer?
  private var knownView: PixmanImage?

  /// Takes ownership of a new surface. Cairo reports failure through the surface's status rather than a null pointer.
  init(owning create: @autoclosure () -> OpaquePointer?) throws {
    try cairo.require()
    handle = create()
    try checkCairoStatus(cairo.surface_status(handle))
  }

  /// A cleared image.
  convenience init(width: Int, height: Int, format: cairo_format_t = CAIRO_FORMAT_ARGB32) throws {
    try self.init(owning: cairo.image_surface_create(format, Int32(width), Int32(height)))
  }

  convenience init(_ bitmap: Bitmap) throws {
    try self.init(width: bitmap.width, height: bitmap.height)
    _ = changePixels { $0.update(fromContentsOf: bitmap.pixels) }
  }

  static func decoding(png bytes: [UInt8]) throws -> CairoSurface {
    try cairo.require()
    var unread = bytes[...]
    return try withUnsafeMutablePointer(to: &unread) { unread in
      let read: cairo_read_func_t = { unread, data, count in
        guard let unread = unread?.assumingMemoryBound(to: ArraySlice<UInt8>.self), unread.pointee.count >= count else {
          return CAIRO_STATUS_READ_ERROR
        }
        _ = UnsafeMutableBufferPointer(start: data, count: Int(count)).update(
          fromContentsOf: unread.pointee.prefix(Int(count)))
        unread.pointee.removeFirst(Int(count))
        return CAIRO_STATUS_SUCCESS
      }
      guard let image = try? CairoSurface(owning: cairo.image_surface_create_from_png_stream(read, unread)) else {
        throw RatingsmithError(damaged: "PNG")
      }
      return image
    }
  }

  deinit { cairo.surface_destroy(handle) }

  var width: Int { Int(cairo.image_surface_get_width(handle)) }
  var height: Int { Int(cairo.image_surface_get_height(handle)) }
  var byteCount: Int { Int(cairo.image_surface_get_stride(handle)) * height }

  /// The pixels of an ARGB32 image, whose rows have no gaps. Valid while the surface lives.
  var pixels: UnsafeMutableBufferPointer<UInt32> {
    cairo.surface_flush(handle)
    let start = UnsafeMutableRawPointer(cairo.image_surface_get_data(handle))?.assumingMemoryBound(to: UInt32.self)
    return UnsafeMutableBufferPointer(start: start, count: width * height)
  }

  var isOpaque: Bool { withExtendedLifetime(self) { UnsafeBufferPointer(pixels).isOpaque } }

  /// Lends the pixels of an ARGB32 image to be written to.
  func changePixels<Result>(_ change: (UnsafeMutableBufferPointer<UInt32>) -> Result) -> Result {
    defer { cairo.surface_mark_dirty(handle) }
    return change(pixels)
  }

  /// Gives documents a JPEG to store in place of this image's pixels. Reading or changing the pixels detaches it.
  func attach(jpeg: [UInt8]) throws {
    let copy = UnsafeMutablePointer<UInt8>.allocate(capacity: jpeg.count)
    copy.initialize(from: jpeg, count: jpeg.count)
    let status = cairo.surface_set_mime_data(handle, "image/jpeg", copy, UInt(jpeg.count), { $0?.deallocate() }, copy)
    if status != CAIRO_STATUS_SUCCESS { copy.deallocate() }
    try checkCairoStatus(status)
  }

  /// Paints a colour through a mask directly onto this image's pixels. It bypasses Cairo, so a context's clip and group
  /// have no effect on it.
  func paint(_ ink: MaskInk, through mask: CairoSurface, at corner: Point) throws {
    cairo.surface_flush(handle)
    try ink.paint(through: mask.view(), on: view(), at: corner)
    cairo.surface_mark_dirty(handle)
  }

  private func view() throws -> PixmanImage {
    if let knownView { return knownView }
    let view = try PixmanImage(
      pixels: cairo.image_surface_get_data(handle), isMask: cairo.image_surface_get_format(handle) == CAIRO_FORMAT_A8,
      size: SIMD2(Int32(width), Int32(height)), stride: cairo.image_surface_get_stride(handle))
    knownView = view
    return view
  }

  /// Lends `body` a context that draws on this surface. A context remembers its first error and ignores later calls, so
  /// its status is checked only once, at the end.
  func draw(_ body: (CairoContext) throws -> Void) throws {
    let context = CairoContext(handle: cairo.create(handle))
    defer { cairo.destroy(context.handle) }
    cairo.set_tolerance(context.handle, 0.02)
    try body(context)
    try checkCairoStatus(cairo.status(context.handle))
  }
}

func checkCairoStatus(_ status: cairo_status_t) throws {
  guard status != CAIRO_STATUS_SUCCESS else { return }
  let cause = cairo.status_to_string(status).map { String(cString: $0) } ?? ""
  // Cairo writes only to memory here, so any other failure comes of what it was asked to draw.
  throw RatingsmithError("Cairo cannot draw it (\(cause))", kind: status == CAIRO_STATUS_NO_MEMORY ? .system : .input)
}

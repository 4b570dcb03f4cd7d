import CCairo
import CRsvg
import RatingLayout
import StarGeometry

/// An SVG file in librsvg. Having no base URL, it can load nothing from the disk or the network.
/// One thread may use it at a time.
final class SVGDocument {
  private let handle: UnsafeMutablePointer<RsvgHandle>
  let size: Size
  /// False if it has neither a size nor a view box, so that only its ink can frame it.
  private(set) var hasFrame = true

  init(_ bytes: [UInt8]) throws {
    try FilterThreadPool.claim(for: bytes)
    try rsvg.require()
    try glib.require()
    // For text in the file, or in an SVG that it embeds, librsvg would otherwise start fontconfig with the system's configuration.
    if BundledFonts.areInUse, bytes.contains("text".utf8) || bytes.contains("image/svg".utf8) {
      try FontLibraries.require()
    }
    var error: UnsafeMutablePointer<GError>?
    guard let handle = rsvg.handle_new_from_data(bytes, gsize(bytes.count), &error) else {
      throw Self.failure(error)
    }
    self.handle = handle
    rsvg.handle_set_dpi(handle, 96)

    var (size, hasViewBox, viewBox) = (Size(0), gboolean(0), RsvgRectangle())
    if rsvg.handle_get_intrinsic_size_in_pixels(handle, &size.width, &size.height) == 0 {
      rsvg.handle_get_intrinsic_dimensions(handle, nil, nil, nil, nil, &hasViewBox, &viewBox)
      hasFrame = hasViewBox != 0
      if !hasFrame { _ = rsvg.handle_get_geometry_for_element(handle, nil, &viewBox, nil, nil) }
      size = Size(width: viewBox.width, height: viewBox.height)
    }
    self.size = size
  }

  deinit { glib.object_unref(handle) }

  /// Returns the bounding box of an element on the page, with all transforms applied and without its stroke.
  func measure(elementID: String) throws -> Rect {
    var viewport = RsvgRectangle(x: 0, y: 0, width: size.width, height: size.height)
    var box = RsvgRectangle()
    var error: UnsafeMutablePointer<GError>?
    guard rsvg.handle_get_geometry_for_layer(handle, "#" + elementID, &viewport, nil, &box, &error) != 0 else {
      throw Self.failure(error)
    }
    return Rect(origin: Point(x: box.x, y: box.y), size: Size(width: box.width, height: box.height))
  }

  /// Draws the document, or only the element `elementID`, so that the page fills a frame of `frame` at the origin.
  func draw(elementID: String? = nil, filling frame: Size, on context: CairoContext) throws {
    try context.saving {
      context.clip(to: Rect(size: frame))
      cairo.scale(context.handle, frame.width / size.width, frame.height / size.height)
      var viewport = RsvgRectangle(x: 0, y: 0, width: size.width, height: size.height)
      var error: UnsafeMutablePointer<GError>?
      let isDrawn =
        hasFrame
        ? rsvg.handle_render_layer(handle, context.handle, elementID.map { "#" + $0 }, &viewport, &error)
        : rsvg.handle_render_element(handle, context.handle, nil, &viewport, &error)
      guard isDrawn != 0 else {
        throw Self.failure(error)
      }
    }
  }

  private static func failure(_ error: UnsafeMutablePointer<GError>?) -> RatingsmithError {
    defer { if error != nil { glib.error_free(error) } }
    let message = error.map { String(cString: $0.pointee.message) } ?? "unknown error"
    let cause = message.split(whereSeparator: \.isNewline).first?.trimmed ?? message
    return RatingsmithError("librsvg cannot draw it (\(cause))", hint: "Simplify it, or use a PNG.")
  }
}

extension Bitmap {
  /// An SVG file as librsvg draws it.
  package init(svg bytes: [UInt8], scale: Double) throws {
    let document = try SVGDocument(bytes)
    let pixels = try Limits.standard.pixelSize(of: document.size, scale: scale)
    try self.init(width: pixels.width, height: pixels.height) { context in
      try document.draw(
        filling: Size(width: document.size.width * scale, height: document.size.height * scale), on: context)
    }
  }
}

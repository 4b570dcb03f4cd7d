import CCairo
import RatingLayout
import StarGeometry

/// A PDF or an SVG that Cairo writes page by page, in CSS pixels.
final class CairoDocument {
  enum Kind {
    case pdf(title: String)
    /// It has one page.
    case svg
  }

  private static let pointsPerPixel = 72.0 / 96

  /// What Cairo has written since the last call of `takeOutput`. It outlives the surface, which writes when released.
  private let output = UnsafeMutablePointer<[UInt8]>.allocate(capacity: 1)
  private let isPDF: Bool
  private var surface: CairoSurface?
  private var pageSize: Size

  /// - Parameter size: The size of the first page.
  init(_ kind: Kind, size: Size) throws {
    pageSize = size
    output.initialize(to: [])
    let append: cairo_write_func_t = { output, data, count in
      output?.assumingMemoryBound(to: [UInt8].self).pointee += UnsafeBufferPointer(start: data, count: Int(count))
      return CAIRO_STATUS_SUCCESS
    }
    switch kind {
    case .pdf(let title):
      isPDF = true
      surface = try CairoSurface(
        owning: cairo.pdf_surface_create_for_stream(
          append, output, size.width * Self.pointsPerPixel, size.height * Self.pointsPerPixel))
      cairo.pdf_surface_set_metadata(surface?.handle, CAIRO_PDF_METADATA_TITLE, title.withOnlyCharacters)
      // A fixed date lets a second run see that the file is unchanged.
      cairo.pdf_surface_set_metadata(surface?.handle, CAIRO_PDF_METADATA_CREATE_DATE, "2000-01-01T00:00:00Z")
    case .svg:
      isPDF = false
      surface = try CairoSurface(owning: cairo.svg_surface_create_for_stream(append, output, size.width, size.height))
      cairo.svg_surface_set_document_unit(surface?.handle, CAIRO_SVG_UNIT_PX)
    }
  }

  deinit {
    surface = nil
    output.deinitialize(count: 1)
    output.deallocate()
  }

  /// Returns the file of an SVG surface of `size` on which `draw` has painted.
  static func makeSVG(size: Size, draw: (CairoContext) throws -> Void) throws -> [UInt8] {
    let document = try CairoDocument(.svg, size: size)
    try document.addPage(size: size, draw: draw)
    return try document.finish()
  }

  func addPage(size: Size, draw: (CairoContext) throws -> Void) throws {
    let scale = isPDF ? Self.pointsPerPixel : 1
    if size != pageSize {
      // Cairo 1.16 clips a resized page to whole points, so its size is rounded up.
      let points = size.wholePixels(scale: scale)
      cairo.pdf_surface_set_size(surface?.handle, points.width, points.height)
      pageSize = size
    }
    try surface?.draw { context in
      context.transform(scale: scale)
      try draw(context)
      if isPDF { cairo.show_page(context.handle) }
    }
  }

  /// Returns the next bytes of the file.
  func takeOutput() -> [UInt8] {
    defer { output.pointee = [] }
    return output.pointee
  }

  /// Ends the document, and returns the rest of its file.
  func finish() throws -> [UInt8] {
    cairo.surface_finish(surface?.handle)
    try checkCairoStatus(cairo.surface_status(surface?.handle))
    return takeOutput()
  }
}

extension String {
  /// With a space for each control code, and for each code point such as U+FFFF, which Cairo refuses.
  fileprivate var withOnlyCharacters: String {
    let scalars = unicodeScalars.map {
      $0.properties.isNoncharacterCodePoint || $0.properties.generalCategory == .control ? " " : $0
    }
    return String(UnicodeScalarView(scalars))
  }
}

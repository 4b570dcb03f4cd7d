import CCairo
import StarGeometry

extension CairoSurface {
  /// Bilinear sampling starts to pass over detail when it shrinks by more than this, unless it exactly halves.
  private static let largestBilinearRatio = 1.25

  /// A part of this image as a new one, of a size in whole pixels.
  ///
  /// Cairo's own filter for shrinking has no vectorised form. Its bilinear one has, so this shrinks in steps that are
  /// each small enough for every pixel to count.
  func resampled(_ part: Rect, to size: Size) throws -> CairoSurface {
    let ratio = max(part.width / size.width, part.height / size.height)
    // Starting within a pixel would blur a picture that is shown at about its own size. An axis that is enlarged keeps
    // its exact start, because the shift would be enlarged too.
    let start = Point(
      x: part.width < size.width ? part.minX : part.minX.rounded(.down),
      y: part.height < size.height ? part.minY : part.minY.rounded(.down))
    let part = Rect(origin: start, size: part.size)
    if ratio > 2 * Self.largestBilinearRatio {
      let half = part.size.wholePixels(scale: 0.5)
      return try sampled(part, to: half).resampled(Rect(size: half), to: size)
    }
    // Four samples for each pixel of a poster would take gigabytes.
    let isPoster = size.width * size.height > 16e6 || max(size.width, size.height) > 16_000
    guard ratio > Self.largestBilinearRatio, ratio != 2, !isPoster else { return try sampled(part, to: size) }
    let double = size.wholePixels(scale: 2)
    return try sampled(part, to: double).sampled(Rect(size: double), to: size)
  }

  /// This image, upright.
  func turned(_ orientation: Orientation) throws -> CairoSurface {
    guard orientation != .upright else { return self }
    let size = Size(width: Double(width), height: Double(height))
    return try copy(size: orientation.turned(size), filter: CAIRO_FILTER_NEAREST) { context in
      var swap = cairo_matrix_t(xx: 0, yx: 1, xy: 1, yy: 0, x0: 0, y0: 0)
      if orientation.swapsAxes { cairo.transform(context.handle, &swap) }
      cairo.translate(context.handle, orientation.mirrorsX ? size.width : 0, orientation.mirrorsY ? size.height : 0)
      cairo.scale(context.handle, orientation.mirrorsX ? -1 : 1, orientation.mirrorsY ? -1 : 1)
    }
  }

  private func sampled(_ part: Rect, to size: Size) throws -> CairoSurface {
    try copy(size: size, filter: CAIRO_FILTER_BILINEAR) { $0.map(part, onto: size) }
  }

  private func copy(size: Size, filter: cairo_filter_t, transform: (CairoContext) -> Void) throws -> CairoSurface {
    let copy = try CairoSurface(width: Int(size.width), height: Int(size.height))
    try copy.draw { context in
      transform(context)
      cairo.set_source_surface(context.handle, handle, 0, 0)
      cairo.pattern_set_extend(cairo.get_source(context.handle), CAIRO_EXTEND_PAD)
      cairo.pattern_set_filter(cairo.get_source(context.handle), filter)
      cairo.set_operator(context.handle, CAIRO_OPERATOR_SOURCE)
      cairo.paint(context.handle)
    }
    return copy
  }
}

extension CairoContext {
  /// Makes `part` of what is drawn next fill a frame of `size` at the origin.
  func map(_ part: Rect, onto size: Size) {
    cairo.scale(handle, size.width / part.width, size.height / part.height)
    cairo.translate(handle, -part.minX, -part.minY)
  }
}

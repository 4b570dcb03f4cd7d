import CCairo
import RatingLayout
import StarGeometry

/// A Cairo context, lent for the length of `CairoSurface.draw`.
struct CairoContext {
  let handle: OpaquePointer?

  func saving(_ body: () throws -> Void) rethrows {
    cairo.save(handle)
    defer { cairo.restore(handle) }
    try body()
  }

  /// Scales what is drawn next, then moves it.
  func transform(scale: Double = 1, offset: Point = .zero) {
    cairo.translate(handle, offset.x, offset.y)
    cairo.scale(handle, scale, scale)
  }

  func setSource(_ color: RGBA) {
    let channels = color.fractions
    cairo.set_source_rgba(handle, channels.x, channels.y, channels.z, channels.w)
  }

  func setSource(_ gradient: Gradient, from top: Double, to bottom: Double) {
    let pattern = cairo.pattern_create_linear(0, top, 0, bottom)
    for (offset, color) in gradient.stops {
      let channels = color.fractions
      cairo.pattern_add_color_stop_rgba(pattern, offset, channels.x, channels.y, channels.z, channels.w)
    }
    cairo.set_source(handle, pattern)
    cairo.pattern_destroy(pattern)
  }

  func clip(to rect: Rect) {
    cairo.rectangle(handle, rect.minX, rect.minY, rect.width, rect.height)
    cairo.clip(handle)
  }

  func fill(_ path: Path, scale: Double, offset: Point) {
    // Cairo rounds coordinates to 1/256 of a pixel. At some font sizes many lie exactly on a tie, which floating-point
    // error would break one way in a stamp and the other way on the canvas. The bias breaks every tie upwards.
    let tieBias = 0x1p-24
    saving {
      transform(scale: scale, offset: offset + Point(x: tieBias, y: tieBias))
      add(path)
    }
    cairo.fill(handle)
  }

  /// Paints an image at its own size.
  func paint(_ image: CairoSurface, at corner: Point) {
    saving {
      cairo.set_source_surface(handle, image.handle, corner.x, corner.y)
      cairo.paint(handle)
    }
  }

  /// Paints an image so that it fills a frame of `size` at the origin.
  func paint(_ image: CairoSurface, filling size: Size) {
    saving {
      cairo.scale(handle, size.width / Double(image.width), size.height / Double(image.height))
      cairo.set_source_surface(handle, image.handle, 0, 0)
      cairo.pattern_set_extend(cairo.get_source(handle), CAIRO_EXTEND_PAD)
      cairo.rectangle(handle, 0, 0, Double(image.width), Double(image.height))
      cairo.fill(handle)
    }
  }

  /// Paints what `content` draws within `frame`, through the alpha of what `mask` draws.
  func paintMasked(in frame: Rect, content: () throws -> Void, mask: () throws -> Void) throws {
    try saving {
      clip(to: frame)
      cairo.push_group(handle)
      try mask()
      let maskPattern = cairo.pop_group(handle)
      defer { cairo.pattern_destroy(maskPattern) }
      cairo.push_group(handle)
      try content()
      cairo.pop_group_to_source(handle)
      cairo.mask(handle, maskPattern)
    }
  }

  private func add(_ path: Path) {
    // Cairo's own current point has been rounded on the device, which would make a curve depend on where it is drawn.
    var start = Point.zero
    for element in path.elements {
      switch element {
      case .move(let point):
        cairo.move_to(handle, point.x, point.y)
        start = point
      case .line(let point):
        cairo.line_to(handle, point.x, point.y)
        start = point
      case .quadratic(let control, let end):
        let (first, second) = (start + (control - start) * (2 / 3), end + (control - end) * (2 / 3))
        cairo.curve_to(handle, first.x, first.y, second.x, second.y, end.x, end.y)
        start = end
      case .cubic(let first, let second, let end):
        cairo.curve_to(handle, first.x, first.y, second.x, second.y, end.x, end.y)
        start = end
      case .arc(let arc):
        (arc.sweep > 0 ? cairo.arc : cairo.arc_negative)(
          handle, arc.center.x, arc.center.y, arc.radius, arc.startAngle, arc.endAngle)
        start = arc.point(at: 1)
      }
    }
  }
}

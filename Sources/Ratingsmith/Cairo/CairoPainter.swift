import CCairo
import RatingLayout
import StarGeometry

/// Paints scenes on any Cairo surface.
struct CairoPainter {
  let context: CairoContext
  let appearance: Appearance
  let artwork: ArtworkPainter
  let photographs: PhotographPainter
  /// Present for an image surface, where each figure and picture is rasterised once and then stamped. The canvas
  /// holds only these rows of the image.
  var raster: (canvas: CairoSurface, rows: Range<Int>, stamps: StampCache)?
  /// Present for a PDF or an SVG surface, where each picture is stored once and then referred to.
  var document: DocumentArtwork?
  /// Device pixels per scene pixel.
  var scale = 1.0

  func paint(_ scene: Scene) throws {
    if let background = scene.background {
      context.setSource(appearance.resolve(background).light)
      cairo.paint(context.handle)
    }
    guard raster != nil, let backdrop = SharedBackdrop(of: scene, scale: scale) else {
      return try paint(scene.nodes[...])
    }
    try paintInColor(id: backdrop.id, bounds: Rect(size: scene.size), at: .zero, scale: scale) { context, _ in
      try CairoPainter(
        context: context, appearance: appearance, artwork: artwork, photographs: photographs, scale: scale
      ).paint(backdrop.nodes)
    }
    try paint(scene.nodes[backdrop.nodes.endIndex...])
  }

  func paint(_ nodes: ArraySlice<Node>) throws {
    for index in nodes.indices {
      switch nodes[index] {
      case .fill(let figure, let origin, let color):
        try fill(figure, at: origin * scale, scale: scale, color: appearance.resolve(color).light)
      case .gradient(let figure, let origin, let gradient):
        try paintInColor(id: figure.id ^ gradient.id, bounds: figure.bounds, at: origin * scale, scale: scale) {
          context, origin in
          let bounds = figure.bounds.transformed(scale: scale, offset: origin)
          context.setSource(gradient, from: bounds.minY, to: bounds.maxY)
          context.fill(figure.path, scale: scale, offset: origin)
        }
      case .text(let run, let origin, let size, let color):
        try paint(run, at: origin, size: size, color: appearance.resolve(color).light)
      case .picture(let picture):
        try paint(picture)
      case .split(let x, let left, let right):
        try paintSplit(atX: x * scale, left: left, right: right)
      case .photograph(let placed):
        try document?.drawEmbeddedNode(at: index, on: context) ?? photographs.paint(placed, scale: scale, on: context)
      case .layer(let placed):
        try document?.drawEmbeddedNode(at: index, on: context)
          ?? photographs.layers.paint(placed, scale: scale, on: context)
      }
    }
  }

  private func paint(_ run: TextRun, at origin: Point, size: Double, color: RGBA) throws {
    for glyph in run.glyphs {
      var position = (origin + glyph.position * size) * scale
      // Eight positions within a pixel look like any, and need only eight stamps.
      if raster != nil { position.x = (position.x * 8).rounded() / 8 }
      try fill(glyph.outline, at: position, scale: size * scale, color: color)
    }
    for picture in run.placedPictures(at: origin, size: size, color: Color(color)) { try paint(picture) }
  }

  private func fill(_ figure: Figure, at origin: Point, scale: Double, color: RGBA) throws {
    guard intersectsRows(figure.bounds.transformed(scale: scale, offset: origin)) else { return }
    let stamp = try raster?.stamps.stamp(
      id: figure.id, bounds: figure.bounds, origin: origin, scale: scale, format: CAIRO_FORMAT_A8
    ) {
      $0.fill(figure.path, scale: scale, offset: $1)
    }
    guard case (.image(let mask), let corner)? = stamp, let raster else {
      context.setSource(color)
      return context.fill(figure.path, scale: scale, offset: origin)
    }
    let top = Point(x: 0, y: Double(raster.rows.lowerBound))
    try raster.canvas.paint(raster.stamps.ink(color), through: mask, at: corner - top)
  }

  /// Whether `bounds`, in device pixels, may reach the rows that are being painted.
  private func intersectsRows(_ bounds: Rect) -> Bool {
    guard let rows = raster?.rows else { return true }
    return bounds.maxY + 1 > Double(rows.lowerBound) && bounds.minY - 1 < Double(rows.upperBound)
  }

  /// - Parameter columns: As for `paintInColor`.
  private func paint(_ picture: Picture, columns: Range<Int>? = 0..<Int.max) throws {
    let frame = picture.frame.transformed(scale: scale)
    let variant = ArtworkVariant(picture.treatment, appearance: appearance)
    if let document { return try document.draw(picture.artwork, as: variant, in: frame, on: context) }
    guard intersectsRows(frame) else { return }
    let size = picture.artwork.size
    try paintInColor(
      id: variant.id(of: picture.artwork), bounds: Rect(size: size), at: frame.origin, scale: frame.width / size.width,
      columns: columns
    ) {
      try artwork.draw(picture.artwork, as: variant, in: Rect(origin: $1, size: frame.size), on: $0)
    }
  }

  /// Paints something that has colours of its own, through a stamp where there can be one.
  ///
  /// `columns` are those of the canvas to which the context is clipped. It is nil if the context paints into a group, which
  /// only Cairo can do.
  private func paintInColor(
    id: UInt64, bounds: Rect, at origin: Point, scale: Double, columns: Range<Int>? = 0..<Int.max,
    draw: (CairoContext, Point) throws -> Void
  ) throws {
    let stamp = try raster?.stamps.stamp(
      id: id, bounds: bounds, origin: origin, scale: scale, format: CAIRO_FORMAT_ARGB32, allowsRuns: columns != nil,
      draw: draw)
    guard let (stamp, corner) = stamp, let raster else { return try context.saving { try draw(context, origin) } }
    switch stamp {
    case .image(let image): context.paint(image, at: corner)
    case .runs(let runs):
      runs.paint(
        on: raster.canvas, at: corner - Point(x: 0, y: Double(raster.rows.lowerBound)), columns: columns ?? 0..<0)
    }
  }

  private func paintSplit(atX x: Double, left: Picture?, right: Picture?) throws {
    let frames = [left, right].reduce(Rect.null) { $0.union($1?.frame.transformed(scale: scale) ?? .null) }
    let area = frames.inset(by: -1).roundedOutward
    func paintStrip(of picture: Picture?, from minX: Double, to maxX: Double, isInGroup: Bool = false) throws {
      guard let picture, minX < maxX else { return }
      try context.saving {
        context.clip(to: Rect(minX: minX, minY: area.minY, maxX: maxX, maxY: area.maxY))
        if isInGroup { cairo.set_operator(context.handle, CAIRO_OPERATOR_ADD) }
        try paint(picture, columns: isInGroup ? nil : Int(minX)..<Int(maxX))
      }
    }
    // On pixels, the two sides share the column that has the cut. Vector surfaces have no such column.
    let sharedMinX = raster == nil ? x : x.rounded(.down)
    let sharedMaxX = raster == nil ? x : x.rounded(.up)
    try paintStrip(of: left, from: area.minX, to: sharedMinX)
    try paintStrip(of: right, from: sharedMaxX, to: area.maxX)
    guard sharedMinX < sharedMaxX, intersectsRows(area) else { return }
    try context.saving {
      // There their parts are added, so that they make a whole pixel.
      context.clip(to: Rect(minX: sharedMinX, minY: area.minY, maxX: sharedMaxX, maxY: area.maxY))
      cairo.push_group(context.handle)
      try paintStrip(of: left, from: sharedMinX, to: x, isInGroup: true)
      try paintStrip(of: right, from: x, to: sharedMaxX, isInGroup: true)
      cairo.pop_group_to_source(context.handle)
      cairo.paint(context.handle)
    }
  }
}

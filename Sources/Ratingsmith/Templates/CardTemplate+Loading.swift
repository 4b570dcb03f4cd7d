import CCairo
import RatingLayout
import RatingSystem
import StarGeometry

extension CardTemplate {
  /// Reads an SVG file of up to 5 MB.
  ///
  /// - Throws: ``RatingsmithError``, with the element and its line, if the file is not a valid template.
  public init(contentsOf path: String) throws { try self.init(Icon(contentsOf: path)) }

  /// Creates a template from the contents of an SVG file.
  ///
  /// - Throws: ``RatingsmithError``, with the element and its line, if the bytes are not a valid template.
  public init(bytes: some Sequence<UInt8>, name: String = "template") throws {
    try self.init(Icon(bytes: bytes, name: name))
  }

  private init(_ file: Icon) throws {
    self = try inFile(file.name) {
      if let kind = FileKind(of: file.bytes), ![.svg, .xml, .gzip].contains(kind) {
        throw RatingsmithError("expected an SVG file, got \(kind.name)", hint: "Export the design as SVG.")
      }
      let root = try SVGPreparation.prepareElements(file.checkedContents())
      let slots = try SlotElement.findAll(in: root)
      let measurer = try SlotMeasurer(root: root, slots: slots)
      let splitter = LayerSplitter(root: root, slots: slots)
      let hasBitmap = root.allElements.contains { $0.name == "image" && $0.link?.hasPrefix("data:image/svg") == false }
      let hasText = root.allElements.contains { $0.name == "text" }
      let makeID = { (purpose: String, index: Int, source: [UInt8]) in
        var hash = ContentHash("\(purpose) \(index)")
        hash.combine(file.contentHash)
        // librsvg does not report which installed fonts it used, so a rendering stands for them.
        if hasText { hash.combine(try Self.hashRendering(of: source)) }
        return hash.value
      }
      let background = try BackgroundSample(pageSize: measurer.pageSize)
      var parts: [Part] = []
      for index in 0...slots.count {
        if let source = splitter.makeSource(ofLayerAt: index) {
          let layer = TemplateLayer(
            id: try makeID("layer", index, source), source: source, pageSize: measurer.pageSize, hasBitmap: hasBitmap)
          try background.add(layer)
          parts.append(.layer(layer))
        }
        guard index < slots.count else { break }
        var slot = try measurer.measureSlot(at: index)
        if slot.role == .image || slot.role == .logo, case let source = splitter.makeSource(ofMaskFor: slots[index]),
          try !measurer.isOpaque(source, in: slot.frame)
        {
          slot.mask = TemplateLayer(
            id: try makeID("mask", index, source), source: source, pageSize: measurer.pageSize, hasBitmap: false)
        }
        slot.backgroundColor = background.getMeanColor(behind: slot)
        if slot.role == .image { try background.clear(slot.frame) }
        parts.append(.slot(slot))
      }
      return CardTemplate(name: file.name, size: measurer.pageSize, contentHash: file.contentHash, parts: parts)
    }
  }

  /// Returns a hash of the pixels of the SVG document `source` at 256×256.
  private static func hashRendering(of source: [UInt8]) throws -> UInt64 {
    let surface = try CairoSurface(width: 256, height: 256)
    try surface.draw { try SVGDocument(source).draw(filling: Size(256), on: $0) }
    return withExtendedLifetime(surface) { ContentHash(bytes: UnsafeRawBufferPointer(surface.pixels)).value }
  }
}

/// A small rendering of the layers so far, which tells whether a slot needs the colours for a light or a dark page.
private struct BackgroundSample {
  private static let side = 96

  private let pageSize: Size
  private let surface: CairoSurface

  init(pageSize: Size) throws {
    self.pageSize = pageSize
    surface = try CairoSurface(width: Self.side, height: Self.side)
  }

  func add(_ layer: TemplateLayer) throws {
    try surface.draw { try SVGDocument(layer.source).draw(filling: Size(Double(Self.side)), on: $0) }
  }

  /// Makes `frame` transparent, since the colours of a picture there are not known.
  func clear(_ frame: Rect) throws {
    try surface.draw { context in
      context.map(Rect(size: pageSize), onto: Size(Double(Self.side)))
      context.clip(to: frame)
      cairo.set_operator(context.handle, CAIRO_OPERATOR_CLEAR)
      cairo.paint(context.handle)
    }
  }

  /// Where the sample is transparent, the page is taken to contrast with the slot's fill.
  func getMeanColor(behind slot: TemplateSlot) -> RGBA {
    let getRange = { (start: Double, end: Double, length: Double) -> ClosedRange<Int> in
      // The slot's outer fifths are skipped, since its background may end within the pixels at its edges.
      let indices = [0.2, 0.8].map {
        min(Self.side - 1, Int((start + $0 * (end - start)) / length * Double(Self.side)))
      }
      return indices[0]...indices[1]
    }
    let columns = getRange(slot.frame.minX, slot.frame.maxX, pageSize.width)
    let rows = getRange(slot.frame.minY, slot.frame.maxY, pageSize.height)
    let pixels = surface.pixels
    var sum = SIMD4<Double>.zero
    for row in rows {
      for column in columns { sum += RGBA(argb: pixels[row * Self.side + column]).fractions }
    }
    let mean = RGBA(fractions: sum / Double(rows.count * columns.count)).unpremultiplied
    let hasLightFill = slot.fillColor.map { $0.contrast(with: Color.white.light) < 3 } ?? false
    return mean.over((hasLightFill ? Color(hex: 0x111827) : .white).light)
  }
}

import RatingLayout
import RatingOptions
import StarGeometry

/// The SVG forms of figures, text, gradients and pictures, each made once.
///
/// Its arrays are read for every glyph, and checking those reads for overlap took a twentieth of a badge's time.
final class SVGParts {
  private let encoder: PNGEncoder
  /// The number of each part, keyed by a hash of what it was made from.
  @exclusivity(unchecked) private var numbers: [UInt64: SVGPart.Number] = [:]
  /// Lines of text are kept apart, since a stream of new ones would otherwise push out the shapes.
  @exclusivity(unchecked) private var textNumbers: [UInt64: SVGPart.Number] = [:]
  private var freeNumbers: [SVGPart.Number] = []
  @exclusivity(unchecked) private var parts: [SVGPart] = []
  @exclusivity(unchecked) private var glyphs: [SVGPart.Glyph] = []
  @exclusivity(unchecked) private var bytes = ByteBuffer()

  init(encoder: PNGEncoder) { self.encoder = encoder }

  subscript(number: SVGPart.Number) -> SVGPart { parts[number] }

  /// Records `uses` more uses of a part in a document, and returns how many there were before.
  func count(_ number: SVGPart.Number, uses: Int, in document: Int) -> Int {
    let before = parts[number].document == document ? parts[number].useCount : 0
    (parts[number].document, parts[number].useCount) = (document, before + uses)
    return before
  }

  func glyph(at index: Int) -> SVGPart.Glyph { glyphs[index] }

  /// Appends a path's commands or a definition's markup.
  func write(contentsOf part: SVGPart, into output: inout ByteBuffer) {
    output.append(bytes: UnsafeRawBufferPointer(rebasing: bytes.contents[part.contents]))
  }

  /// Empties the caches that have grown too large. That can invalidate any part number, so call it only between
  /// documents.
  func trim() {
    let isFull = bytes.count > 16_000_000 || numbers.count > 16_000
    guard isFull || textNumbers.count > 4_000 || glyphs.count > 30_000 else { return }
    freeNumbers += textNumbers.values
    textNumbers.removeAll(keepingCapacity: true)
    glyphs.removeAll(keepingCapacity: true)
    guard isFull else { return }
    (numbers, freeNumbers, parts) = ([:], [], [])
    bytes = ByteBuffer()
  }

  func path(of figure: Figure) -> SVGPart.Number {
    let places = figure.nominalSize < 10 ? 3 : 2
    return number(for: figure.id) { path(figure.path, scale: Double(FixedPoint.powerOfTen(places)), places: places) }
  }

  func text(of run: TextRun, size: Double) -> SVGPart.Number {
    let key = run.id ^ size.bitPattern
    if let known = textNumbers[key] { return known }
    // Glyph outlines are rounded to a grid of `unit` pixels, chosen so that an em is at least 250 units.
    let unit = size < 10 ? 0.004 : size <= 12 ? 0.04 : 0.02
    let (scale, first) = (size / unit, glyphs.count)
    var hash = ContentHash()
    hash.combine(unit)
    for glyph in run.glyphs {
      let outline = number(for: glyph.outline.id ^ scale.bitPattern) {
        path(glyph.outline.path, scale: scale, places: 0)
      }
      let position = SIMD2(Int((glyph.position.x * scale).rounded()), Int((glyph.position.y * scale).rounded()))
      glyphs.append(SVGPart.Glyph(path: outline, position: position))
      hash.combine(parts[outline].id &+ UInt64(truncatingIfNeeded: position.x &<< 20 &+ position.y))
    }
    let number = add(SVGPart(id: hash.value, kind: .text(unit: unit), contents: first..<glyphs.count))
    textNumbers[key] = number
    return number
  }

  func definition(of gradient: Gradient) -> SVGPart.Number {
    number(for: gradient.id) {
      part(id: gradient.id, kind: .definition(.none)) { output in
        output.append("<linearGradient id=\"")
        output.append(id: gradient.id)
        output.append("\" x2=\"0\" y2=\"1\">")
        for (offset, color) in gradient.stops {
          output.append("<stop")
          output.append(attribute: "offset", offset)
          if color.packed >> 8 != 0 { output.append(attribute: "stop-color", color.hexWithoutAlpha) }
          output.append(" stop-opacity=\"")
          output.append(opacityOf: color)
          output.append("\"/>")
        }
        output.append("</linearGradient>")
      }
    }
  }

  /// A rectangular `<clipPath>` with its corner at the origin.
  func definition(ofClipPath size: Size) -> SVGPart.Number {
    var hash = ContentHash("clipPath")
    hash.combine(size.width)
    hash.combine(size.height)
    let id = hash.value
    return number(for: id) {
      part(id: id, kind: .definition(.none)) { output in
        output.append("<clipPath id=\"")
        output.append(id: id)
        output.append("\"><rect")
        output.append(attribute: "width", size.width)
        output.append(attribute: "height", size.height)
        // A page uses the first copy of an id. If that inherited `visibility:hidden`, it would clip everything away.
        output.append(" visibility=\"visible\"/></clipPath>")
      }
    }
  }

  /// The picture at its frame's size, with its corner at the origin, and in white if it is to be tinted.
  func definition(of picture: Picture) throws -> SVGPart.Number {
    var variant = ArtworkVariant(picture.treatment, appearance: .light)
    let isTinted = if case .tinted = variant { true } else { false }
    if isTinted { variant = .tinted(Color.white.light) }
    let size = Size(
      width: (picture.frame.width * 1_000).rounded() / 1_000, height: (picture.frame.height * 1_000).rounded() / 1_000)
    var hash = ContentHash()
    hash.combine(variant.id(of: picture.artwork))
    hash.combine(size.width)
    let id = hash.value
    return try number(for: id) {
      let name = String(writing: { $0.append(id: id) })
      let drawing: String
      var tinting = isTinted ? SVGPart.Tinting.byMask : .none
      switch picture.artwork.content {
      case .bitmap(let bitmap):
        drawing = try image(
          variant.recolor(bitmap.shrunk(longestSide: Int(4 * max(size.width, size.height)) + 1)), size: size)
      case .vector(_, let markup):
        // A gradient's stops and a pattern's tile do not inherit the colour of what refers to them.
        if isTinted, !markup.contains("Gradient"), !markup.contains("<pattern") { tinting = .byColor }
        let colored = CairoMarkup.recoloring(markup) {
          tinting == .byColor ? "currentColor" : variant.recolor($0).hexWithoutAlpha
        }
        let scale = FixedPoint(size.width / picture.artwork.size.width).rounded(places: 6)
        drawing = "<g transform=\"scale(\(scale))\">\(CairoMarkup.renamingIDs(in: colored, prefix: name))</g>"
      }
      let frame = "width=\"\(size.width.plain)\" height=\"\(size.height.plain)\""
      let markup =
        tinting == .byMask
        ? "<mask id=\"\(name)-m\">\(drawing)</mask><rect id=\"\(name)\" \(frame) mask=\"url(#\(name)-m)\"/>"
        : "<g id=\"\(name)\">\(drawing)</g>"
      // A page uses the first copy of a mask or a clip path, which hides everything if it inherits `visibility:hidden`.
      let hasReferences = markup.contains("url(#")
      return part(id: id, kind: .definition(tinting)) {
        $0.append(string: hasReferences ? "<g visibility=\"visible\">\(markup)</g>" : markup)
      }
    }
  }

  /// The bitmap at `size`, with its corner at the origin.
  func definition(of bitmap: EmbeddedBitmap, size: Size) throws -> SVGPart.Number {
    let id = ContentHash.makeID(of: bitmap.id, size: size)
    return try number(for: id) {
      let drawing =
        switch bitmap.content {
        case .jpeg(let bytes): bytes.withUnsafeBytes { image($0, mediaType: "image/jpeg", size: size) }
        case .pixels(let pixels): try image(pixels, size: size)
        }
      let name = String(writing: { $0.append(id: id) })
      return part(id: id, kind: .definition(.none)) { $0.append(string: "<g id=\"\(name)\">\(drawing)</g>") }
    }
  }

  /// The definition `content` through the definition `mask`, which is white and has its corner at `offset`.
  func definition(of content: SVGPart.Number, maskedBy mask: SVGPart.Number, at offset: Point) -> SVGPart.Number {
    let contentID = parts[content].id
    let maskID = parts[mask].id
    var hash = ContentHash("mask")
    for word in [contentID, maskID, offset.x.bitPattern, offset.y.bitPattern] { hash.combine(word) }
    let id = hash.value
    return number(for: id) {
      part(id: id, kind: .definition(.none)) { output in
        let name = String(writing: { $0.append(id: id) })
        output.append(string: "<mask id=\"\(name)-m\" visibility=\"visible\">")
        output.append(use: maskID, at: offset)
        output.append(string: "/></mask><g id=\"\(name)\" mask=\"url(#\(name)-m)\">")
        output.append(use: contentID, at: .zero)
        output.append("/></g>")
      }
    }
  }

  private func number(for key: UInt64, make: () throws -> SVGPart) rethrows -> SVGPart.Number {
    if let known = numbers[key] { return known }
    let number = add(try make())
    numbers[key] = number
    return number
  }

  private func add(_ part: SVGPart) -> SVGPart.Number {
    guard let number = freeNumbers.popLast() else {
      parts.append(part)
      return parts.count - 1
    }
    parts[number] = part
    return number
  }

  private func part(id: UInt64, kind: SVGPart.Kind, contents write: (inout ByteBuffer) -> Void) -> SVGPart {
    let first = bytes.count
    write(&bytes)
    return SVGPart(id: id, kind: kind, contents: first..<bytes.count)
  }

  private func path(_ path: Path, scale: Double, places: Int) -> SVGPart {
    let writer = PathWriter(path, scale: scale, places: places)
    let start = writer.first ?? .zero
    var hash = ContentHash(bytes: writer.text.contents)
    hash.combine(UInt64(truncatingIfNeeded: start.x &<< 32 &+ start.y))
    return part(id: hash.value, kind: .path(start: start, places: places)) { $0.append(bytes: writer.text.contents) }
  }

  private func image(_ bitmap: Bitmap, size: Size) throws -> String {
    var png = ByteBuffer()
    try bitmap.pixels.withUnsafeBufferPointer { pixels in
      try encoder.encode(size: (bitmap.width, bitmap.height), inks: Inks(), isEmbedded: true, into: &png) {
        try $0(pixels)
      }
    }
    return image(png.contents, mediaType: "image/png", size: size)
  }

  private func image(_ file: UnsafeRawBufferPointer, mediaType: StaticString, size: Size) -> String {
    String(writing: { output in
      output.append("<image")
      output.append(attribute: "width", size.width)
      output.append(attribute: "height", size.height)
      output.append(" preserveAspectRatio=\"none\" xlink:href=\"data:")
      output.append(mediaType)
      output.append(";base64,")
      output.append(base64: file)
      output.append("\"/>")
    })
  }
}

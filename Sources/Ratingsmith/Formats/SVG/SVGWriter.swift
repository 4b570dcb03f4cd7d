import RatingLayout
import StarGeometry

/// Writes scenes as compact SVG for the web.
///
/// Cairo's SVG surface numbers its ids per process, so two of its files inlined in one page show each other's
/// contents. Here every id is a hash of what it names, and shapes need no clip, mask or `url()` at all.
package final class SVGWriter {
  /// A node with its part looked up.
  struct Element {
    enum Paint {
      case color(Color)
      case gradient(id: UInt64)
      case picture(Picture.Treatment, clip: Clip?)
    }

    /// The rectangle to which one side of a split icon is clipped.
    struct Clip {
      let rect: Rect
      /// The id of a `<clipPath>` of the same size. Nil in a fragment, which only browsers show.
      let pathID: UInt64?
    }

    let part: SVGPart.Number
    let origin: Point
    let paint: Paint
  }

  let parts: SVGParts
  private let photographs: PhotographPainter
  @exclusivity(unchecked) private var document = 0
  @exclusivity(unchecked) private var elements: [Element] = []
  /// What the document refers to, in order of first need.
  private var definitions: [SVGPart.Number] = []
  /// The element, if any, that is both drawn and the definition of its part. Its copies are placed relative to it.
  private(set) var original: Element?
  /// The dark variants that the document's style sheet must hold.
  var darkColors: [(color: RGBA, isForTint: Bool)] = []
  /// Whether a colour is written with both its variants, for markup that can have no style sheet.
  private(set) var holdsBothColors = false

  init(encoder: PNGEncoder, photographs: PhotographPainter) {
    self.photographs = photographs
    parts = SVGParts(encoder: encoder)
  }

  package func write(_ scene: Scene, asASCII: Bool = false, into output: inout ByteBuffer) throws {
    beginDocument()
    try prepare(
      scene.nodesWithBackground, appearance: scene.appearance, uses: 1, settings: EmbeddingSettings(for: scene))
    output.appendSVGStartTag(declaresXLink: !definitions.isEmpty)
    if let metrics = scene.inlineMetrics {
      let ems = { (length: Double) in FixedPoint(length / metrics.em).rounded(places: 4).description + "em" }
      let size = "width:\(ems(scene.size.width));height:\(ems(scene.size.height))"
      output.append(
        attribute: "style", "display:inline-block;\(size);vertical-align:\(ems(metrics.baseline - scene.size.height))")
    } else {
      output.append(attribute: "width", scene.size.width)
      output.append(attribute: "height", scene.size.height)
    }
    output.append(viewBox: Rect(size: scene.size))
    output.append(" role=\"img\"")
    output.append(attribute: "aria-label", scene.accessibleText, asASCII: asASCII)
    output.append(">")
    let definedInPlace = takeDefinitionToWriteInPlace()
    defer { original = nil }
    original = definedInPlace.map { elements[$0] }
    writeDefinitions(into: &output)
    write(elements, definingAt: definedInPlace, into: &output)
    writeStyle(into: &output)
    // In a sentence, a line end would show as a space before the next comma.
    output.append(scene.inlineMetrics == nil ? "</svg>\n" : "</svg>")
  }

  /// Starts a set of fragments that share one `writeDefinitions` and one `writeStyle`, both called last.
  package func beginDocument() {
    document += 1
    parts.trim()
    definitions.removeAll(keepingCapacity: true)
    darkColors.removeAll()
  }

  /// Writes elements that refer to shared definitions for all their geometry.
  package func writeFragment(
    _ nodes: [Node], appearance: Appearance, holdingBothColors: Bool = false, into output: inout ByteBuffer
  ) throws {
    holdsBothColors = holdingBothColors
    defer { holdsBothColors = false }
    try prepare(nodes, appearance: appearance, uses: 2, settings: EmbeddingSettings())
    write(elements, into: &output)
  }

  package func writeDefinitions(into output: inout ByteBuffer) {
    guard !definitions.isEmpty else { return }
    output.append("<defs>")
    for definition in definitions { write(definition: parts[definition], into: &output) }
    output.append("</defs>")
  }

  /// One shared path, such as a star, can be defined where it is first drawn, which saves a `<use>` and often the
  /// `<defs>`. It must get its colour from a group, or it would pass that colour on to its copies.
  ///
  /// - Returns: The index of that element.
  private func takeDefinitionToWriteInPlace() -> Int? {
    for (index, element) in elements.enumerated() where element.origin.isWhole {
      guard case .path = parts[element.part].kind, let color = element.color,
        let position = definitions.firstIndex(of: element.part),
        [index - 1, index + 1].contains(where: { elements.indices.contains($0) && elements[$0].color == color })
      else { continue }
      definitions.remove(at: position)
      return index
    }
    return nil
  }

  private func prepare(_ nodes: [Node], appearance: Appearance, uses: Int, settings: EmbeddingSettings) throws {
    elements.removeAll(keepingCapacity: true)
    var last: (figureID: UInt64, path: SVGPart.Number)?
    func add(_ figure: Figure, at origin: Point, _ paint: Element.Paint) {
      let path = last.flatMap { $0.figureID == figure.id ? $0.path : nil } ?? parts.path(of: figure)
      last = (figure.id, path)
      count(path, uses: uses)
      elements.append(Element(part: path, origin: origin, paint: paint))
    }
    for node in nodes {
      switch node {
      case .fill(let figure, let origin, let color):
        add(figure, at: origin, .color(appearance.resolve(color)))
      case .gradient(let figure, let origin, let gradient):
        count(parts.definition(of: gradient), uses: 2)
        add(figure, at: origin, .gradient(id: gradient.id))
      case .text(let run, let origin, let size, let color):
        try prepare(run, at: origin, size: size, color: appearance.resolve(color), uses: uses)
      case .picture(let picture):
        try prepare(picture, clip: nil, appearance)
      case .split(let x, let left, let right):
        try prepareSplit(atX: x, left: left, right: right, appearance, definesClipPaths: uses == 1)
      case .photograph, .layer:
        guard let embedded = try DocumentPage.embed(node, settings: settings, photographs: photographs) else { break }
        var definition = try define(embedded.form)
        if let mask = embedded.mask {
          let offset = mask.frame.origin - embedded.form.frame.origin
          definition = parts.definition(of: definition, maskedBy: try define(mask), at: offset)
          count(definition, uses: 2)
        }
        elements.append(
          Element(part: definition, origin: embedded.form.frame.origin, paint: .picture(.original, clip: nil)))
      }
    }
  }

  /// Adds `form` to the document's definitions, and returns its part.
  private func define(_ form: EmbeddedForm) throws -> SVGPart.Number {
    let definition =
      switch form {
      case .vector(let picture): try parts.definition(of: picture)
      case .bitmap(let bitmap, let frame): try parts.definition(of: bitmap, size: frame.size)
      }
    count(definition, uses: 2)
    return definition
  }

  private func prepare(_ run: TextRun, at origin: Point, size: Double, color: Color, uses: Int) throws {
    let text = parts.text(of: run, size: size)
    let glyphs = parts[text].contents
    if parts[text].document != document { for index in glyphs { count(parts.glyph(at: index).path, uses: 1) } }
    count(text, uses: uses)
    if !glyphs.isEmpty { elements.append(Element(part: text, origin: origin, paint: .color(color))) }
    guard !run.pictures.isEmpty else { return }
    // The colour is resolved already.
    for picture in run.placedPictures(at: origin, size: size, color: color) { try prepare(picture, clip: nil, .auto) }
  }

  /// The fainter side goes first. If both are one artwork, it reaches a pixel under the other to close the seam.
  private func prepareSplit(
    atX x: Double, left: Picture?, right: Picture?, _ appearance: Appearance, definesClipPaths: Bool
  ) throws {
    let opacity = { (picture: Picture?) in
      picture.map { ArtworkVariant($0.treatment, appearance: appearance).opacity } ?? 0
    }
    let isLeftUnder = opacity(left) < opacity(right)
    let underlap = left?.artwork.id == right?.artwork.id && max(opacity(left), opacity(right)) == 1 ? 1.0 : 0
    for isLeft in [isLeftUnder, !isLeftUnder] {
      guard let picture = isLeft ? left : right else { continue }
      let reach = isLeft == isLeftUnder ? underlap : 0
      var clip = picture.frame.inset(by: -1)
      if isLeft { clip.maxX = x + reach } else { clip.minX = x - reach }
      guard clip.width > 0 else { continue }
      let clipPath = definesClipPaths ? parts.definition(ofClipPath: clip.size) : nil
      if let clipPath { count(clipPath, uses: 2) }
      try prepare(picture, clip: Element.Clip(rect: clip, pathID: clipPath.map { parts[$0].id }), appearance)
    }
  }

  private func prepare(_ picture: Picture, clip: Element.Clip?, _ appearance: Appearance) throws {
    var picture = picture
    if case .tinted(let color) = picture.treatment { picture.treatment = .tinted(appearance.resolve(color)) }
    let definition = try parts.definition(of: picture)
    count(definition, uses: 2)
    elements.append(
      Element(part: definition, origin: picture.frame.origin, paint: .picture(picture.treatment, clip: clip)))
  }

  private func count(_ part: SVGPart.Number, uses: Int) {
    let before = parts.count(part, uses: uses, in: document)
    if before < 2, before + uses >= 2 { definitions.append(part) }
  }
}

extension Point {
  fileprivate var isWhole: Bool { x == x.rounded() && y == y.rounded() }
}

extension ByteBuffer {
  /// Opens a root `<svg`. `declaresXLink` must be true if the document has any `xlink:href`.
  package mutating func appendSVGStartTag(declaresXLink: Bool = true) {
    append("<svg xmlns=\"http://www.w3.org/2000/svg\"")
    if declaresXLink { append(" xmlns:xlink=\"http://www.w3.org/1999/xlink\"") }
  }

  package mutating func append(viewBox: Rect) {
    append(" viewBox=\"")
    for (index, number) in [viewBox.minX, viewBox.minY, viewBox.width, viewBox.height].enumerated() {
      if index > 0 { append(" ") }
      append(number: number)
    }
    append("\"")
  }
}

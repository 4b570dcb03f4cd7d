import RatingLayout
import StarGeometry

extension SVGWriter {
  /// Neighbours of one colour share a group.
  ///
  /// - Parameter definingIndex: The element that is written as its part's definition.
  func write(_ elements: [Element], definingAt definingIndex: Int? = nil, into output: inout ByteBuffer) {
    var groupColor: Color?
    var nextColor = elements.first?.color
    for index in elements.indices {
      let color = nextColor
      nextColor = index + 1 < elements.count ? elements[index + 1].color : nil
      if groupColor != nil, color != groupColor {
        output.append("</g>")
        groupColor = nil
      }
      if let color, groupColor == nil, nextColor == color {
        output.append("<g")
        write(color, into: &output)
        output.append(">")
        groupColor = color
      }
      if index == definingIndex {
        output.append("<path id=\"")
        output.append(id: id(ofOriginal: elements[index]))
        output.append("\"")
        writeDataAttribute(of: parts[elements[index].part], at: elements[index].origin, into: &output)
        output.append("/>")
      } else {
        write(elements[index], color: groupColor == nil ? color : nil, into: &output)
      }
    }
    if groupColor != nil { output.append("</g>") }
  }

  func write(definition part: SVGPart, into output: inout ByteBuffer) {
    switch part.kind {
    case .definition:
      parts.write(contentsOf: part, into: &output)
    case .path:
      output.append("<path id=\"")
      output.append(id: part.id)
      output.append("\" d=\"")
      writeData(of: part, into: &output)
      output.append("\"/>")
    case .text(let unit):
      output.append("<g id=\"")
      output.append(id: part.id)
      output.append("\"")
      write(glyphs: part.contents, unit: unit, at: .zero, into: &output)
    }
  }

  /// librsvg ignores the media query, so the light colours stay as plain attributes beneath it.
  package func writeStyle(into output: inout ByteBuffer) {
    guard !darkColors.isEmpty else { return }
    output.append("<style>@media(prefers-color-scheme:dark){")
    for (color, isForTint) in darkColors {
      output.append(".")
      output.append(darkClass: color, isForTint: isForTint)
      output.append(isForTint ? "{color:" : "{fill:")
      output.append(color: color)
      output.append(isForTint ? ";opacity:" : ";fill-opacity:")
      output.append(opacityOf: color)
      output.append("}")
    }
    output.append("}</style>")
  }

  /// - Parameter color: Nil if a group gives it.
  private func write(_ element: Element, color: Color?, into output: inout ByteBuffer) {
    let (part, origin) = (parts[element.part], element.origin)
    switch (part.kind, element.paint) {
    case (_, .picture(let treatment, let clip)):
      return write(picture: part, at: origin, as: treatment, clip: clip, into: &output)
    case (.text(let unit), _) where part.useCount == 1:
      output.append("<g")
      if let color { write(color, into: &output) }
      return write(glyphs: part.contents, unit: unit, at: origin, into: &output)
    case (.path, _) where part.useCount == 1:
      output.append("<path")
      writeDataAttribute(of: part, at: origin, into: &output)
    default:
      if let original, original.part == element.part {
        output.append(use: id(ofOriginal: original), at: origin - original.origin)
      } else {
        output.append(use: part.id, at: origin)
      }
    }
    if case .gradient(let id) = element.paint {
      output.append(" fill=\"url(#")
      output.append(id: id)
      // Without a fallback, a browser that cannot reach the gradient may paint black.
      output.append(") none\"")
    }
    if let color { write(color, into: &output) }
    output.append("/>")
  }

  /// Its place is part of its path, and so must be part of its id.
  private func id(ofOriginal element: Element) -> UInt64 {
    var hash = ContentHash()
    hash.combine(parts[element.part].id)
    hash.combine(element.origin.x)
    hash.combine(element.origin.y)
    return hash.value
  }

  private func writeDataAttribute(of path: SVGPart, at origin: Point, into output: inout ByteBuffer) {
    guard case .path(_, let places) = path.kind else { return }
    let offset = origin * Double(FixedPoint.powerOfTen(places))
    output.append(" d=\"")
    writeData(of: path, offset: SIMD2(Int(offset.x.rounded()), Int(offset.y.rounded())), into: &output)
    output.append("\"")
  }

  /// The text of a `d` attribute. The offset is in grid units.
  private func writeData(of path: SVGPart, offset: SIMD2<Int> = .zero, into output: inout ByteBuffer) {
    guard case .path(let start, let places) = path.kind else { return }
    let point = start &+ offset
    output.append("M")
    output.append(decimal: point.x, places: places, leadingZero: false)
    if point.y >= 0 { output.append(" ") }
    output.append(decimal: point.y, places: places, leadingZero: false)
    parts.write(contentsOf: path, into: &output)
  }

  /// Finishes an open `<g`. The glyphs that the document uses once make one path.
  private func write(glyphs: Range<Int>, unit: Double, at origin: Point, into output: inout ByteBuffer) {
    output.append(" transform=\"")
    if origin != .zero {
      output.append("translate(")
      output.append(number: origin.x)
      output.append(" ")
      output.append(number: origin.y)
      output.append(") ")
    }
    output.append("scale(")
    output.append(number: unit, leadingZero: false)
    output.append(")\">")
    var hasPath = false
    for index in glyphs {
      let glyph = parts.glyph(at: index)
      guard parts[glyph.path].useCount == 1 else { continue }
      if !hasPath { output.append("<path d=\"") }
      hasPath = true
      writeData(of: parts[glyph.path], offset: glyph.position, into: &output)
    }
    if hasPath { output.append("\"/>") }
    for index in glyphs {
      let glyph = parts.glyph(at: index)
      guard parts[glyph.path].useCount > 1 else { continue }
      output.append(use: parts[glyph.path].id, at: Point(x: Double(glyph.position.x), y: Double(glyph.position.y)))
      output.append("/>")
    }
    output.append("</g>")
  }

  /// Writes a picture. It is clipped twice: a `<clipPath>` stops working in a browser when its first copy in the page
  /// is hidden, and Inkscape does not clip a nested `<svg>`.
  private func write(
    picture: SVGPart, at origin: Point, as treatment: Picture.Treatment, clip: Element.Clip?,
    into output: inout ByteBuffer
  ) {
    if let rect = clip?.rect {
      output.append("<svg")
      output.append(attribute: "x", rect.minX)
      output.append(attribute: "y", rect.minY)
      output.append(attribute: "width", rect.width)
      output.append(attribute: "height", rect.height)
      output.append(" style=\"overflow:hidden\">")
    }
    if let pathID = clip?.pathID {
      output.append("<g clip-path=\"url(#")
      output.append(id: pathID)
      output.append(")\">")
    }
    output.append(use: picture.id, at: origin - (clip?.rect.origin ?? .zero))
    switch treatment {
    case .original: break
    case .greyed: output.append(attribute: "opacity", Picture.greyOpacity)
    case .tinted(let color):
      let isByColor = if case .definition(.byColor) = picture.kind { true } else { false }
      write(color, isForTint: isByColor, into: &output)
    }
    output.append("/>")
    if clip?.pathID != nil { output.append("</g>") }
    if clip != nil { output.append("</svg>") }
  }

  private func write(_ color: Color, isForTint: Bool = false, into output: inout ByteBuffer) {
    guard color.role == .fixed else { return write(replaceable: color, isForTint: isForTint, into: &output) }
    output.append(isForTint ? " color=\"" : " fill=\"")
    if holdsBothColors, color.dark != color.light { return output.append(string: color.css + "\"") }
    output.append(color: color.light)
    if color.light.alpha < 255 {
      output.append(isForTint ? "\" opacity=\"" : "\" fill-opacity=\"")
      output.append(opacityOf: color.light)
    }
    if color.dark != color.light {
      output.append("\" class=\"")
      output.append(darkClass: color.dark, isForTint: isForTint)
      if !darkColors.contains(where: { $0 == (color.dark, isForTint) }) { darkColors.append((color.dark, isForTint)) }
    }
    output.append("\"")
  }

  /// Writes a colour that the page around an inline SVG can replace.
  private func write(replaceable color: Color, isForTint: Bool, into output: inout ByteBuffer) {
    guard color.role != .text else { return output.append(" fill=\"currentColor\"") }
    let variable = color.role == .onItem ? "--rating-on" : "--rating-off"
    output.append(attribute: "style", "\(isForTint ? "color" : "fill"):var(\(variable),\(color.css))")
  }
}

extension SVGWriter.Element {
  var color: Color? { if case .color(let color) = paint { color } else { nil } }
}

extension ByteBuffer {
  /// Opens a `<use`. Inkscape 1.2 ignores SVG 2's `href`, and every renderer reads `xlink:href`.
  mutating func append(use id: UInt64, at origin: Point) {
    append("<use xlink:href=\"#")
    append(id: id)
    append("\"")
    if origin.x != 0 { append(attribute: "x", origin.x) }
    if origin.y != 0 { append(attribute: "y", origin.y) }
  }

  /// Appends a class name made from the colour. Images inlined in one page share their style rules, and this way equal
  /// names always mean equal colours.
  fileprivate mutating func append(darkClass color: RGBA, isForTint: Bool) {
    append(isForTint ? "rt-" : "rs-")
    append(hex: UInt64(color.packed), digits: 8)
  }
}

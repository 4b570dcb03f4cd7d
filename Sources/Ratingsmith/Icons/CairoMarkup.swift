import CRsvg
import RatingLayout
import StarGeometry

/// Edits what Cairo's SVG surface writes.
///
/// An icon drawn through that surface comes out as plain paths, clips and gradients, whatever scripts, styles and
/// links its file held, and with every colour spelt `rgb(…%)`. That is what makes it safe to inline and easy to recolour.
enum CairoMarkup {
  /// The document's drawing at `size`, without a root element. Nil if it could not be kept as vectors.
  static func elements(of document: SVGDocument, size: Size) throws -> String? {
    // Cairo omits a clip that lies on the surface's own edge, so the drawing is given a margin of one pixel.
    let bytes = try CairoDocument.makeSVG(size: Size(width: size.width + 2, height: size.height + 2)) { context in
      context.transform(offset: Point(x: 1, y: 1))
      try document.draw(filling: size, on: context)
    }
    let tags = String(decoding: bytes, as: UTF8.self).utf8.split(separator: UInt8(ascii: "<")).map {
      Substring($0).trimmed
    }
    guard !tags.contains(where: { $0.hasPrefix("image") || $0.hasPrefix("feImage") }) else { return nil }
    let body = Array(tags.drop { !$0.hasPrefix("svg") }.dropFirst().dropLast())
    let inner = replacingOpacityMasks(in: body).map { "<" + $0 }.joined()
    let markup = "<g transform=\"translate(-1 -1)\">" + shortenNumbers(in: inner) + "</g>"
    return canBeDrawnAgain(markup, size: size) ? markup : nil
  }

  /// Newer versions of librsvg refuse more than 50 nested layers, and Cairo writes up to three for each of the icon's.
  private static func canBeDrawnAgain(_ markup: String, size: Size) -> Bool {
    guard rsvgMayLimitDepth() != 0, markup.ranges(of: "<g").count + markup.ranges(of: "<use").count > 40 else {
      return true
    }
    let viewBox = "0 0 \(size.width.plain) \(size.height.plain)"
    let root = String(writing: { $0.appendSVGStartTag() }) + " width=\"8\" height=\"8\" viewBox=\"\(viewBox)\">"
    return (try? Bitmap(svg: Array((root + markup + "</svg>").utf8), scale: 1)) != nil
  }

  /// Cairo writes a group's opacity as a mask that holds one translucent rectangle. Drawn again, each such mask would
  /// become a bitmap as large as the icon, so it is turned back into an attribute.
  ///
  /// - Parameter tags: Each without its `<`.
  private static func replacingOpacityMasks(in tags: [String]) -> [String] {
    let value = { (tag: String, opening: String, closing: Character) in
      tag.firstRange(of: opening).map { tag[$0.upperBound...].prefix { $0 != closing } }
    }
    // Cairo 1.16 writes the first form, and 1.18 the second.
    let opacity = { (group: String, rectangle: String) -> Substring? in
      switch group {
      case "g filter=\"url(#alpha)\">" where rectangle.hasPrefix("rect x=\"0\" y=\"0\""):
        value(rectangle, "fill-opacity:", ";")
      case "g filter=\"url(#filter-remove-color)\">" where rectangle.hasPrefix("rect x=\"-"):
        value(rectangle, "fill-opacity=\"", "\"")
      default: nil
      }
    }
    var (opacities, kept, rest) = ([Substring: Substring](), [String](), tags[...])
    while let tag = rest.popFirst() {
      let inside = Array(rest.prefix(4))
      guard tag.hasPrefix("mask "), inside.count == 4, inside[2] == "/g>", inside[3] == "/mask>",
        let id = value(tag, "id=\"", "\""), let opacity = opacity(inside[0], inside[1])
      else {
        kept.append(tag)
        continue
      }
      opacities[id] = opacity
      rest.removeFirst(4)
    }
    guard !opacities.isEmpty else { return kept }
    return kept.map { tag in
      guard ["use ", "rect ", "g "].contains(where: tag.hasPrefix), let id = value(tag, " mask=\"url(#", ")"),
        let opacity = opacities[id]
      else { return tag }
      return tag.replacing(" mask=\"url(#\(id))\"", with: " opacity=\"\(opacity)\"")
    }
  }

  /// Numbers the ids in order of appearance, after `prefix`. Cairo's own depend on what the process drew before.
  static func renamingIDs(in markup: String, prefix: String) -> String {
    var numbers: [Substring: Int] = [:]
    let rename = { (id: Substring) in
      let number = numbers[id] ?? numbers.count
      numbers[id] = number
      return "\(prefix)-\(number)"
    }
    let defined = replacing(after: " id=\"", upTo: "\"", in: markup, with: rename)
    return replacing(
      after: "href=\"#", upTo: "\"", in: replacing(after: "url(#", upTo: ")", in: defined, with: rename), with: rename)
  }

  /// Replaces each colour with the CSS that `transform` returns.
  static func recoloring(_ markup: String, _ transform: (RGBA) -> String) -> String {
    let pieces = markup.split(separator: "rgb(", omittingEmptySubsequences: false)
    return pieces.dropFirst().reduce(into: String(pieces[0])) { result, piece in
      let channels = piece.prefix { $0 != ")" }
      let fractions = channels.split { ", %".contains($0) }.map { (Double($0) ?? 0) / 100 }
      result += transform(RGBA(fractions: SIMD4((fractions + [0, 0, 0]).prefix(3) + [1])))
      result += piece[channels.endIndex...].dropFirst()
    }
  }

  private static func replacing(
    after opening: String, upTo closing: Character, in markup: String, with transform: (Substring) -> String
  ) -> String {
    let pieces = markup.split(separator: opening, omittingEmptySubsequences: false)
    return pieces.dropFirst().reduce(into: String(pieces[0])) { result, piece in
      let old = piece.prefix { $0 != closing }
      result += opening + transform(old) + piece[old.endIndex...]
    }
  }

  /// Cuts fractions after five significant digits.
  private static func shortenNumbers(in markup: String) -> String {
    var (significantDigits, isInFraction) = (0, false)
    let bytes = markup.utf8.filter { byte in
      if byte.isDigit {
        if significantDigits > 0 || byte != UInt8(ascii: "0") { significantDigits += 1 }
        return !isInFraction || significantDigits <= 5
      }
      isInFraction = byte == UInt8(ascii: ".")
      // At least one digit must follow the point.
      significantDigits = isInFraction ? min(significantDigits, 4) : 0
      return true
    }
    return String(decoding: bytes, as: UTF8.self)
  }
}

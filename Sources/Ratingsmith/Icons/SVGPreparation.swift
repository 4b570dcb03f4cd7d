import RatingLayout
import RatingSystem
import StarGeometry

/// Rewrites an icon's file into one that librsvg draws safely and completely, or says which part stands in the way.
/// librsvg is only ever given the rewritten file, so it sees nothing that was not checked here.
struct SVGPreparation {
  /// An element that librsvg would silently leave out, with the error to report if it turns out to be visible.
  private struct LostPart {
    let element: SVGElement
    let problem: RatingsmithError
  }

  /// How many more pixels the icon's embedded images may have, all together.
  private var remainingPixels = Double(Limits.iconMegapixels) * 1e6

  private static let embedHint = "Embed it in the SVG file as PNG, JPEG or SVG."
  /// The properties that can name another element with `url()`.
  private static let referringProperties: Set = [
    "fill", "stroke", "filter", "mask", "clip-path", "marker", "marker-start", "marker-mid", "marker-end",
  ]

  static func prepare(_ bytes: [UInt8]) throws -> [UInt8] { try prepareElements(bytes).bytes }

  /// Returns the root element of the rewritten file.
  static func prepareElements(_ bytes: [UInt8]) throws -> SVGElement {
    var preparation = SVGPreparation()
    return try preparation.prepare(bytes, nesting: 0)
  }

  /// - Parameter nesting: How many SVG files this one is embedded in.
  private mutating func prepare(_ bytes: [UInt8], nesting: Int) throws -> SVGElement {
    let root = try SVGReader.root(of: bytes)
    guard root.name == "svg" else {
      throw RatingsmithError(unsupportedIcon: FileKind(of: bytes) == .html ? .html : .xml)
    }
    try CSSVariables.resolve(in: root)
    try SVGComplexity.checkStyles(of: root)
    try SVGComplexity.checkNumbers(of: root)
    try SVGComplexity.check(root)
    let elements = root.allElements
    // A `foreignObject` inside a `switch` is no problem, since the switch has another child for programs that cannot
    // draw HTML.
    let alternatives = Set(elements.filter { $0.name == "switch" }.flatMap(\.childElements).map(ObjectIdentifier.init))
    var lostParts: [LostPart] = []
    for element in elements where element.name != "foreignObject" || !alternatives.contains(ObjectIdentifier(element)) {
      guard let problem = try rewrite(element, nesting: nesting) else { continue }
      element.link = nil
      lostParts.append(LostPart(element: element, problem: problem))
    }
    try Self.requireHidden(lostParts, in: root)
    return root
  }

  /// Returns a problem if the element cannot be drawn.
  private mutating func rewrite(_ element: SVGElement, nesting: Int) throws -> RatingsmithError? {
    let outsideAddress = Self.removeOutsideReferences(from: element)
    switch element.name {
    case "a":
      // librsvg would turn this into a PDF link, and Cairo 1.16 crashes on a link inside a group.
      element.link = nil
    case "style":
      try Self.rewrite(sheet: element)
    case "filter":
      DropShadowExpansion.expand(in: element)
    case "feTile":
      // librsvg 2.54 aborts the process when the tile is empty, which cannot be foreseen from the markup.
      throw element.problem("the <feTile> filter cannot be drawn", hint: "Remove the filter, or use a PNG.")
    case "feConvolveMatrix", "feDiffuseLighting", "feSpecularLighting":
      // This asks for the filter to run at another resolution. librsvg aborts if that comes to no pixels.
      element["kernelUnitLength"] = nil
    case "feTurbulence":
      // Each octave adds half as much as the one before, so past the ninth they cost time and change no pixel.
      if let octaves = element["numOctaves"].flatMap({ Double($0.trimmed) }), octaves > 9 {
        element["numOctaves"] = "9"
      }
    case "foreignObject" where element.allElements.contains { $0.name == "img" || !$0.text.trimmed.isEmpty }:
      return element.problem("the HTML in its <foreignObject> cannot be drawn", hint: "Convert the text to paths.")
    default:
      guard let link = element.link, !link.isEmpty else { break }
      // An element may have both `href` and `xlink:href`. Setting the link removes the one that has not been checked.
      element.link = link
      if link.hasPrefix("#") { break }
      if ["image", "feImage"].contains(element.name), let image = EmbeddedImage(url: link) {
        return try embed(image, in: element, nesting: nesting)
      }
      element.link = nil
      if ["image", "feImage", "use", "include", "pattern", "linearGradient", "radialGradient"].contains(element.name) {
        return Self.notLoaded(link, by: element)
      }
    }
    return outsideAddress.map { Self.notLoaded($0, by: element) }
  }

  private mutating func embed(_ image: EmbeddedImage, in element: SVGElement, nesting: Int) throws -> RatingsmithError?
  {
    var image = image
    let problem = { element.problem("the <\(element.name)> holds \($0 as String)", hint: Self.embedHint) }
    if image.kind == .svg {
      guard nesting < 2 else { return problem("SVG files nested past the limit of 2") }
      do {
        image.bytes = try prepare(image.bytes, nesting: nesting + 1).bytes
        // It is drawn into a bitmap of its own size.
        let size = try SVGDocument(image.bytes).size
        remainingPixels -= size.width * size.height
      } catch let error as RatingsmithError where error.kind == .input {
        return problem("an SVG image that cannot be drawn: \(error.message)")
      }
    }
    guard let kind = image.kind, let url = image.url else {
      return problem("\(image.kind?.name ?? "data of an unknown kind"), which cannot be drawn")
    }
    remainingPixels -= image.pixelCount
    guard remainingPixels >= 0 else {
      throw element.problem("the embedded images are past the limit of 16 megapixels", hint: "Make them smaller.")
    }
    element.link = url
    return try Self.decodes(image, url: url) ? nil : problem("\(kind.name) that is damaged or blank")
  }

  /// librsvg does not report an image that it cannot decode, so the image is drawn alone to see if anything appears.
  private static func decodes(_ image: EmbeddedImage, url: String) throws -> Bool {
    // Cairo does report a damaged PNG, and so can tell it from a transparent one, which is a common spacer.
    if image.kind == .png { return (try? Bitmap(png: image.bytes, longestSide: 64)) != nil }
    let frame = "width=\"64\" height=\"64\""
    let alone =
      "<svg xmlns=\"http://www.w3.org/2000/svg\" \(frame)><image \(frame) preserveAspectRatio=\"none\" href=\"\(url)\"/></svg>"
    return try sample(Array(alone.utf8)).contains { $0 != 0 }
  }

  /// Makes `url()` of anything but an element of this file point nowhere, and returns the first such address.
  private static func removeOutsideReferences(from element: SVGElement) -> String? {
    var first: String?
    for (index, attribute) in element.attributes.enumerated()
    where attribute.name == "style" || referringProperties.contains(attribute.name) {
      first =
        first
        ?? outsideAddress(in: attribute.name == "style" ? attribute.value : "\(attribute.name):\(attribute.value)")
      element.attributes[index].value = withoutOutsideReferences(attribute.value)
    }
    return first
  }

  private static func rewrite(sheet: SVGElement) throws {
    if let address = IconCSS.rules(in: sheet.text).lazy.compactMap({ outsideAddress(in: $0.declarations) }).first {
      throw notLoaded(address, by: sheet)
    }
    // `@import` could make librsvg load a sheet from a data: URL. Renaming every at-rule makes librsvg skip it as
    // unknown.
    let pieces = withoutOutsideReferences(sheet.text).split(separator: "@", omittingEmptySubsequences: false)
    sheet.children = [.text(pieces.joined(separator: "@skipped-"))]
  }

  /// An address outside the file that some declaration needs, having no fallback after it.
  private static func outsideAddress(in declarations: String) -> String? {
    guard declarations.utf8.contains(UInt8(ascii: "(")) else { return nil }
    let values = declarations.split(separator: ";").compactMap { $0.halves(around: ":") }.filter {
      referringProperties.contains($0.before) && $0.after.hasSuffix(")")
    }
    let lastCalls = values.flatMap { _, value in
      IconCSS.calls(of: "url", in: value).filter { $0.range.upperBound == value.utf8.count }
    }
    return lastCalls.map { IconCSS.address($0.arguments) }.first { !$0.hasPrefix("#") }
  }

  private static func withoutOutsideReferences(_ text: String) -> String {
    IconCSS.replacing(calls: "url", in: text) { IconCSS.address($0).hasPrefix("#") ? nil : "url(#not-loaded)" }
  }

  private static func notLoaded(_ address: String, by element: SVGElement) -> RatingsmithError {
    element.problem(
      "the <\(element.name)> needs \(address.quoted), and other files and URLs are not loaded", hint: embedHint)
  }

  /// Drawing programs leave linked images in hidden layers, where their loss does no harm. To tell, each part is
  /// swapped for a block of colour, and the picture must stay the same.
  private static func requireHidden(_ parts: [LostPart], in root: SVGElement) throws {
    guard let first = parts.first else { return }
    let swappable = ["image", "use", "foreignObject", "path", "rect", "circle", "ellipse", "polygon", "g", "text"]
    if let part = parts.first(where: { !swappable.contains($0.element.name) }) { throw part.problem }
    let plain = try sample(root.bytes)
    let shows = { (parts: [LostPart]) in
      let saved = parts.map { ($0.element, $0.element.name, $0.element.attributes) }
      defer { for (element, name, attributes) in saved { (element.name, element.attributes) = (name, attributes) } }
      for element in parts.map(\.element) {
        element.name = "rect"
        for name in ["x", "y"] { element[name] = "-5000" }
        for name in ["width", "height"] { element[name] = "10000" }
        element["style"] = (element["style"] ?? "") + ";fill:#f0e;fill-opacity:1;mask:none;filter:none"
      }
      return try sample(root.bytes) != plain
    }
    guard try shows(parts) else { return }
    throw try (parts.prefix(8).first { try shows([$0]) } ?? first).problem
  }

  private static func sample(_ bytes: [UInt8]) throws -> [UInt32] {
    let document = try SVGDocument(bytes)
    guard document.size.shorterSide > 0 else { return [] }
    return try Bitmap(width: 64, height: 64) { try document.draw(filling: Size(64), on: $0) }.pixels
  }
}

extension RatingsmithError {
  init(unsupportedIcon kind: FileKind) {
    self.init("expected SVG, PNG, JPEG or WebP, got \(kind.name)", hint: "Save it as one of those.")
  }
}

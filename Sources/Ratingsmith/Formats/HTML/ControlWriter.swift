import RatingLayout
import StarGeometry

/// Writes ratings and steppers as form controls. All that they show is SVG from the same scenes as the images.
///
/// Nothing is placed or coloured by a style attribute, so the same markup serves under a content security policy.
struct ControlWriter {
  /// The box that a control takes up in the page.
  struct Canvas {
    /// The control's background, at its size in the page.
    let backdrop: Scene
    /// The part of the content's coordinates that fills the box.
    let viewBox: Rect
  }

  let layouter: Layouter
  let svg: SVGWriter
  let presentation: Presentation
  /// The control as it first appears, before it is placed on its canvas.
  let scene: Scene

  /// Places content with this extent as `width`, `height` and `align` ask.
  func canvas(around content: Rect) throws -> Canvas {
    let placement = try layouter.placement(of: content.size, in: presentation)
    var blank = scene
    blank.nodes = []
    let origin = content.origin + placement.contentPoint(at: .zero)
    let size = Size(width: placement.canvas.width / placement.scale, height: placement.canvas.height / placement.scale)
    return Canvas(
      backdrop: placement.place(blank, backgroundRadius: presentation.backgroundRadius),
      viewBox: Rect(origin: origin, size: size))
  }

  /// An image that covers the control, in the content's coordinates.
  func layer(_ elements: HTML, on canvas: Canvas, attribute: HTML = #"aria-hidden="true""#) -> HTML {
    #"<svg class="layer"\#(viewBox(canvas.viewBox)) \#(attribute)>\#(elements)</svg>"#
  }

  /// Text goes last, in a group of its own, so that forced colours can replace its colour.
  func elements(_ nodes: [Node]) throws -> HTML {
    let isText = { (node: Node) in if case .text = node { true } else { false } }
    let write = { (nodes: [Node]) in
      try markup { try svg.writeFragment(nodes, appearance: scene.appearance, holdingBothColors: true, into: &$0) }
    }
    let (shapes, texts) = (try write(nodes.filter { !isText($0) }), nodes.filter(isText))
    return texts.isEmpty ? shapes : #"\#(shapes)<g class="text">\#(try write(texts))</g>"#
  }

  /// The image that gives a control its size, with all that was referred to since `beginDocument`. It must be written
  /// after every other layer.
  func base(_ image: Scene, sharing groups: [HTML] = [], attribute: HTML = #"aria-hidden="true""#) throws -> HTML {
    let drawing = try elements(image.nodesWithBackground)
    let shared: HTML = groups.isEmpty ? "" : "<defs>\(each: groups)</defs>"
    return """
      <svg class="shared" width="\(image.size.width)" height="\(image.size.height)"\(viewBox(Rect(size: image.size))) \
      \(attribute)>\(markup { svg.writeDefinitions(into: &$0) })\(shared)\(drawing)</svg>
      """
  }

  /// The control's outer element, which carries `files` unless the control is linked to the shared ones.
  func root(_ kind: String, attributes: HTML = "", content: HTML, files: HTML) -> HTML {
    // An inline image follows the colour scheme of its page instead of the viewer's.
    let isAdaptive = scene.appearance == .auto && !presentation.isInline
    let isOnPage = presentation.background?.isClear ?? true
    return """
      <span class="ratingsmith ratingsmith-\(kind)\(isAdaptive ? " adaptive" : "")\(isOnPage ? " on-page" : "")"\
      \(attributes)>\(content)\(presentation.isLinked ? "" : files)</span>

      """
  }

  func viewBox(_ rect: Rect) -> HTML { HTML(trusted: String(writing: { $0.append(viewBox: rect) })) }

  /// The attributes that place an SVG element.
  func position(_ rect: Rect) -> HTML {
    #"x="\#(rect.minX)" y="\#(rect.minY)" width="\#(rect.width)" height="\#(rect.height)""#
  }

  /// An attribute that is either there or not.
  func flag(_ name: String, if isSet: Bool) -> HTML { isSet ? " \(name)" : "" }

  /// SVG that holds no user's text, with each declaration of a style attribute made an attribute of its own.
  private func markup(_ write: (inout ByteBuffer) throws -> Void) rethrows -> HTML {
    let pieces = try String(writing: write).split(separator: " style=\"", omittingEmptySubsequences: false)
    let rewritten = pieces.dropFirst().map { piece in
      let style = piece.prefix { $0 != "\"" }
      let attributes = style.split(separator: ";").map { $0.split(separator: ":", maxSplits: 1) }
        .filter { $0.count == 2 }.map { " \($0[0].trimmed)=\"\($0[1].trimmed)\"" }
      return attributes.joined() + piece[style.endIndex...].dropFirst()
    }
    return HTML(trusted: String(pieces[0]) + rewritten.joined())
  }
}

import RatingLayout
import StarGeometry

extension ControlWriter {
  /// The image, with a hidden field that submits its value.
  func html(forReadOnly control: RatingControl, image: Scene) throws -> HTML {
    let isDisabled = control.rating.style == .editableDisabled
    let field: HTML? = control.initialValue.map {
      #"<input type="hidden" name="\#(control.fieldName)" value="\#($0)"\#(flag("disabled", if: isDisabled))>"#
    }
    svg.beginDocument()
    let picture = try base(image, attribute: #"role="img" aria-label="\#(image.accessibleText)""#)
    return root("image", content: "\(picture)\(field ?? "")", files: ControlFiles.forReadOnlyRating)
  }

  /// A radio button for each choice, in a label that holds the zones that pick it and the picture that shows it.
  /// That much works without a script.
  func html(for control: RatingControl) throws -> HTML {
    // An average such as 4.3 is not one of the choices, but it needs a button too, since the form submits it until the
    // user picks another.
    let values = control.initialValue.map { Set(control.choices + [$0]).sorted() } ?? control.choices
    let frames = try values.map {
      try $0 == control.initialValue ? control.initial : control.frame(showing: $0, layouter: layouter)
    }
    let unrated = try control.frame(showing: nil, layouter: layouter)
    let extent = { (frame: RatingControl.Frame) in
      Rect(origin: control.items.origin - frame.itemsOrigin, size: frame.scene.size)
    }
    // Only labels change the extent. It is in the coordinates of the initial image.
    let content = frames.reduce(extent(unrated)) { $0.union(extent($1)) }
    let canvas = try canvas(around: content)

    svg.beginDocument()
    var groups = SharedGroups()
    let picture = { (frame: RatingControl.Frame) in
      try groups.elements(frame.scene.nodes.map { $0.moved(by: extent(frame).origin) }, write: elements)
    }
    let zones = Dictionary(grouping: control.zones) { control.choices[$0.choice] }
    let labels = try zip(values, frames).map { value, frame -> HTML in
      let areas: [HTML] = zones[value, default: []].map {
        "<rect \(position(clickable($0.area, in: content, control: control)))/>"
      }
      let image = layer(#"<g class="frame">\#(try picture(frame))</g>\#(each: areas)"#, on: canvas)
      return """
        <label><input type="radio" name="\(control.fieldName)" value="\(value)" aria-label="\(frame.spokenValue)"\
        \(flag("checked", if: value == control.initialValue))\(flag("required", if: presentation.isRequired))>\
        \(image)</label>
        """
    }
    let words = try layouter.language(for: presentation.locale).words
    let name = control.name ?? words.rating.capitalized
    let blank = layer(try picture(unrated), on: canvas)
    return root(
      "rating", attributes: #" data-unrated="\#(words.noRating)" dir="\#(control.isRightToLeft ? "rtl" : "ltr")""#,
      content: """
        <span role="radiogroup" aria-label="\(name)">\(each: labels)</span>\(blank)\
        \(try base(canvas.backdrop, sharing: groups.definitions))
        """, files: ControlFiles.forRating)
  }

  /// A zone within the control's box. The zone before the first item may lie wholly outside it, so it gets a margin.
  private func clickable(_ zone: Rect, in canvas: Rect, control: RatingControl) -> Rect {
    let margin = 8.0
    let left = control.isRightToLeft ? canvas.minX : min(canvas.minX, control.items.minX - margin)
    let right = control.isRightToLeft ? max(canvas.maxX, control.items.maxX + margin) : canvas.maxX
    return Rect(
      minX: max(zone.minX, left), minY: max(zone.minY, canvas.minY), maxX: min(zone.maxX, right),
      maxY: min(zone.maxY, canvas.maxY)
    )
  }
}

/// Writes the stretches of items that many frames have in common only once, so that a long rating's control does not
/// grow with the square of its length.
private struct SharedGroups {
  private(set) var definitions: [HTML] = []
  private var known: Set<UInt64> = []

  mutating func elements(_ nodes: [Node], write: ([Node]) throws -> HTML) throws -> HTML {
    guard nodes.count > 32 else { return try write(nodes) }
    var references: [HTML] = []
    var start = 0
    // A stretch ends at places that depend only on position, so it ends at the same ones in every frame.
    for end in nodes.indices where end == nodes.count - 1 || nodes[end].placeHash % 24 == 0 {
      let group = try write(Array(nodes[start...end]))
      let hash = ContentHash(group.source).value
      let id = String(writing: { $0.append(id: hash) })
      if known.insert(hash).inserted { definitions.append(#"<g id="\#(id)">\#(group)</g>"#) }
      references.append(##"<use href="#\##(id)"/>"##)
      start = end + 1
    }
    return "\(each: references)"
  }
}

extension RatingControl {
  fileprivate var fieldName: String { rating.presentation.fieldName ?? "rating" }
}

extension Node {
  fileprivate var placeHash: UInt64 {
    let place: Point? =
      switch self {
      case .fill(_, let origin, _): origin
      case .picture(let picture): picture.frame.origin
      default: nil
      }
    guard let place else { return 1 }
    var hash = ContentHash()
    hash.combine(place.x)
    hash.combine(place.y)
    return hash.value
  }
}

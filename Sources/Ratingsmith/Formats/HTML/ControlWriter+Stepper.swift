import RatingLayout
import StarGeometry

extension ControlWriter {
  /// A number field and two buttons, over the stepper's picture at rest and with the focus.
  func html(for stepper: Stepper, resting: StepperArrangement) throws -> HTML {
    var highlighted = stepper
    highlighted.state = .highlighted
    let focused = stepper.state == .normal ? try StepperArrangement(highlighted, layouter: layouter) : resting
    let language = try layouter.language(for: presentation.locale)
    let canvas = try canvas(around: Rect(size: scene.size))

    svg.beginDocument()
    let pictures = try [(resting, "resting"), (focused, "focused")].map { arrangement, name -> HTML in
      let nodes = [Stepper.Part.title, .border, .hint].compactMap { arrangement.nodes[$0] }
      return #"<g class="\#(name)" aria-hidden="true">\#(try elements(nodes))</g>"#
    }
    let button = { (part: Stepper.Part, frame: Rect, direction: Int, name: String) -> HTML in
      let signs = try [(Stepper.State.normal, "enabled"), (.disabled, "disabled")].map { state, name -> HTML in
        guard case .fill(let sign, let center, _) = resting.nodes[part],
          let color = stepper.style(of: part, in: state).color
        else { return "" }
        return #"<g class="\#(name)">\#(try elements([.fill(sign, at: center, color)]))</g>"#
      }
      let isEnabled = direction > 0 ? stepper.canIncrement : stepper.canDecrement
      return """
        <foreignObject \(position(frame))><button type="button" tabindex="-1" data-direction="\(direction)" \
        aria-label="\(name)"\(flag("disabled", if: !isEnabled))><svg\(viewBox(frame)) aria-hidden="true">\(each: signs)\
        </svg></button></foreignObject>
        """
    }
    let parts = [
      try button(.decreaseButton, resting.decreaseButton, -1, language.words.decrease),
      field(of: stepper, resting: resting, defaultName: language.words.value),
      try button(.increaseButton, resting.increaseButton, 1, language.words.increase),
    ]
    let front = layer("\(each: pictures + parts)", on: canvas, attribute: #"role="none""#)
    return root(
      "stepper", attributes: #" lang="\#(language.numbers.tag)""#, content: "\(front)\(try base(canvas.backdrop))",
      files: ControlFiles.forStepper)
  }

  private func field(of stepper: Stepper, resting: StepperArrangement, defaultName: String) -> HTML {
    let style = resting.valueStyle
    // A family's name stays text in CSS only without quotes, backslashes and the like.
    let family = resting.valueFamily.filter { $0.isLetter || $0.isNumber || $0 == " " || $0 == "-" }
    let hint: HTML? = stepper.hintText.map { #" aria-description="\#($0)""# }
    return """
      <foreignObject \(position(resting.valueFrame)) color="\(scene.appearance.resolve(style.color ?? .black).css)" \
      font-family="'\(family)',system-ui,sans-serif" font-size="\(style.size ?? 17)" font-weight="\(style.weight ?? 400)">\
      <input type="number" name="\(presentation.fieldName ?? "value")" value="\(FixedPoint(stepper.value))" \
      min="\(FixedPoint(stepper.minimumValue))" max="\(FixedPoint(stepper.maximumValue))" step="any" \
      data-step="\(FixedPoint(stepper.stepValue))" \
      aria-label="\(presentation.accessibilityLabel ?? stepper.title ?? defaultName)"\(hint ?? "")\
      \(flag("data-live", if: stepper.isTrackingLiveChanges))\(flag("required", if: presentation.isRequired))\
      \(flag("disabled", if: !stepper.isEnabled))></foreignObject>
      """
  }
}

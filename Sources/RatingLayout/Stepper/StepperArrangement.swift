import StarGeometry

/// A stepper's title, field and hint in their places.
package struct StepperArrangement {
  package let scene: Scene
  package let field: Rect
  package let decreaseButton: Rect
  package let increaseButton: Rect
  /// The space for the value, between the buttons.
  package let valueFrame: Rect
  package let valueText: String
  package let valueStyle: TextStyle
  package let valueFamily: String
  /// The scene's nodes by what they show, for the HTML control.
  package let nodes: [Stepper.Part: Node]

  private static let fieldHeight = 44.0
  private static let titleGap = 16.0
  private static let hintGap = 8.0

  /// `stepper` must be valid, with its placeholders filled.
  package init(_ stepper: Stepper, layouter: Layouter) throws {
    let language = try layouter.language(for: stepper.presentation.locale)
    let isRightToLeft = stepper.presentation.isRightToLeft(in: language)
    let presentation = stepper.presentation.padded(forTextOf: stepper.presentation.text.size ?? 15)
    let padding = presentation.padding
    let box = { (text: String, part: Stepper.Part, state: Stepper.State) in
      try TextBox(
        text, style: stepper.style(of: part, in: state), language: language, tabular: part == .valueText,
        layouter: layouter)
    }
    let write = { (number: Double) in try language.shortest(FixedPoint(number), places: FixedPoint.places) }
    valueText = try write(stepper.value)
    valueStyle = stepper.style(of: .valueText, in: stepper.state)
    let value = try box(valueText, .valueText, stepper.state)
    valueFamily = value.run.family

    // Each text takes the room that it needs in any state, and the field that of any value, so that nothing shifts.
    let inAllStates = { (text: String?, part: Stepper.Part, option: String) in
      try locating(option: option) {
        try text.visibleText.map { text in try Stepper.State.allCases.map { try box(text, part, $0) } } ?? []
      }
    }
    let titles = try inAllStates(stepper.title, .title, "title")
    let hints = try inAllStates(stepper.hintText, .hint, "hint")
    let places = max(FixedPoint(stepper.stepValue).placesNeeded, FixedPoint(stepper.value).placesNeeded)
    let values = try [stepper.minimumValue, stepper.maximumValue].flatMap {
      try inAllStates(language.numbers.decimal(FixedPoint($0), places: places), .valueText, "value")
    }
    let most = { (boxes: [TextBox], length: (TextBox) -> Double) in boxes.reduce(0) { max($0, length($1)) }.rounded(.up)
    }

    let height = max(Self.fieldHeight, most(titles + values) { 2 * max($0.ascent, $0.descent) })
    let valueWidth = max(48, most(values + [value], \.width) + 8)
    let fieldWidth = valueWidth + 2 * Self.fieldHeight
    let titleWidth = titles.isEmpty ? 0 : most(titles, \.width) + Self.titleGap
    let hintBaseline = height + Self.hintGap + most(hints, \.ascent)
    var content = Size(
      width: max(titleWidth + fieldWidth, most(hints, \.width)),
      height: hints.isEmpty ? height : hintBaseline + most(hints, \.descent))
    // Spare width goes between the title and the field.
    if !titles.isEmpty { content.width = presentation.stretched(content).width }
    let width = content.width

    var line = LineCursor(left: padding, width: width, isRightToLeft: isRightToLeft)
    let current = Stepper.State.allCases.firstIndex(of: stepper.state) ?? 0
    var nodes: [Stepper.Part: Node] = [:]
    if !titles.isEmpty {
      let title = titles[current]
      nodes[.title] = title.node(x: line.place(title.width), baseline: padding + title.baseline(centeredOn: height / 2))
    }
    if !hints.isEmpty {
      line.used = 0
      nodes[.hint] = hints[current].node(x: line.place(hints[current].width), baseline: padding + hintBaseline)
    }
    line.used = titles.isEmpty ? 0 : width - fieldWidth
    let frames = [Self.fieldHeight, valueWidth, Self.fieldHeight].map {
      Rect(origin: Point(x: line.place($0), y: padding), size: Size(width: $0, height: height))
    }
    (decreaseButton, valueFrame, increaseButton) = (frames[0], frames[1], frames[2])
    field = decreaseButton.union(increaseButton)

    nodes[.valueText] = value.node(
      x: valueFrame.center.x - value.run.advance * value.size / 2,
      baseline: padding + value.baseline(centeredOn: height / 2))
    let color = { (part: Stepper.Part, isEnabled: Bool) in
      stepper.style(of: part, in: isEnabled ? stepper.state : .disabled).color ?? .black
    }
    let border = Self.border(of: field.size, width: stepper.state == .highlighted ? 2 : 0.5, layouter: layouter)
    nodes[.border] = .fill(border, at: field.origin, color(.border, true))
    nodes[.decreaseButton] = .fill(Self.minus, at: decreaseButton.center, color(.decreaseButton, stepper.canDecrement))
    nodes[.increaseButton] = .fill(Self.plus, at: increaseButton.center, color(.increaseButton, stepper.canIncrement))
    self.nodes = nodes

    let spoken = [
      stepper.title.visibleText.map { "\($0): " }, valueText,
      stepper.hintText.visibleText.map { language.words.separator + $0 },
    ]
    scene = Scene(
      content: content,
      nodes: Stepper.Part.allCases.compactMap { nodes[$0] }, accessibleText: spoken.compactMap { $0 }.joined(),
      metrics: .init(em: value.size, baseline: padding + value.baseline(centeredOn: height / 2)),
      presentation: presentation)
  }

  private static func border(of size: Size, width: Double, layouter: Layouter) -> Figure {
    layouter.figure("stepper border", SIMD4(size.width, size.height, width, 0)) {
      Region.rectangle(Rect(size: size), radius: 10).subtracting(
        .rectangle(Rect(size: size).inset(by: width), radius: 10 - width))
    }
  }

  // Both signs are 16 px across and 2 px thick, about their centre.
  private static let minus = Figure(.rectangle(Rect(minX: -8, minY: -1, maxX: 8, maxY: 1), radius: 1))
  private static let plus = {
    var corners = [Point(x: -1, y: -8), Point(x: 1, y: -8), Point(x: 1, y: -1)]
    for _ in 0..<3 { corners += corners.suffix(3).map { Point(x: -$0.y, y: $0.x) } }
    return Figure(.polygon(corners, radii: corners.map { $0.length > 2 ? 1 : 0 }))
  }()
}

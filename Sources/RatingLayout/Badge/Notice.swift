import StarGeometry

/// A flat badge that holds a message in place of a rating.
package struct Notice: Hashable, Sendable, Subject {
  package var presentation = Presentation()
  private let label: String
  private let message: String

  package init(label: String, message: String) {
    self.label = label
    self.message = message
  }

  package var mayBeSlow: Bool { Optional(message).mayNeedOtherFonts }

  package var templateTexts: [String?] { [] }

  package func validate() throws { try Limits.check(message, option: "label") }

  package func layout(using layouter: Layouter, withControl: Bool) throws -> Layout {
    try validate()
    let preset = BadgePreset.flat
    var font = FontRequest(
      TextStyle(weight: preset.labelWeight), language: try layouter.language(for: presentation.locale))
    font.defaultFamily = "DejaVu Sans"
    let boxes = try [label, message].map {
      try TextBox(
        $0, font: font, size: preset.fontSize, color: BadgeColors.ink(on: BadgeColors.label), layouter: layouter)
    }
    let widths = boxes.map { $0.width + 2 * preset.padding }
    let segments = BadgeSegments(
      style: .flat, preset: preset, height: preset.height, labelWidth: widths[0], messageWidth: widths[1],
      isRightToLeft: false)
    var nodes: [Node] = []
    segments.draw(
      labelColor: Color(hex: 0xB3261E), color: BadgeColors.label, at: .zero, into: &nodes, layouter: layouter)
    nodes += zip(boxes, [0, widths[0]]).map { $0.node(x: $1 + preset.padding, baseline: preset.baseline) }
    let scene = Scene(
      content: Size(width: segments.width, height: preset.height), nodes: nodes, accessibleText: "\(label): \(message)",
      metrics: .init(em: 16, baseline: preset.baseline), presentation: presentation)
    return Layout(scene: scene, value: ShownValue(number: nil, maximum: .zero, isClamped: false))
  }
}

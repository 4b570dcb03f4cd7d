import StarGeometry

/// The coloured background of a badge: one segment behind the label, and one behind the rating.
struct BadgeSegments {
  let style: Badge.Style
  let preset: BadgePreset
  var height: Double
  /// 0 if there is no label segment.
  let labelWidth: Double
  var messageWidth: Double
  let isRightToLeft: Bool

  /// The space between a social badge's button and its bubble.
  private var bubbleGap: Double { style == .social && labelWidth > 0 ? 6 : 0 }
  var width: Double { labelWidth + bubbleGap + messageWidth }

  func draw(labelColor: Color, color: Color, at origin: Point, into nodes: inout [Node], layouter: Layouter) {
    if style == .social { return drawSocial(labelColor, color, at: origin, into: &nodes, layouter: layouter) }
    let whole = { Region.rectangle(Rect(size: Size(width: width, height: height)), radius: preset.cornerRadius) }
    let outline = layouter.figure("badge", SIMD4(width, height, preset.cornerRadius, 0), make: whole)
    if labelWidth == 0 {
      nodes.append(.fill(outline, at: origin, color))
    } else {
      let x = isRightToLeft ? messageWidth : labelWidth
      let (left, right) = isRightToLeft ? (color, labelColor) : (labelColor, color)
      let key = SIMD4(width, height, preset.cornerRadius, x)
      let leftPart = layouter.figure(right.isOpaque ? "left, under" : "left", key) {
        whole().part(.left, ofX: x, underlap: right.isOpaque ? 1 : 0)
      }
      nodes.append(.fill(leftPart, at: origin, left))
      nodes.append(.fill(layouter.figure("right", key) { whole().part(.right, ofX: x) }, at: origin, right))
    }
    if let gloss = preset.gloss { nodes.append(.gradient(outline, at: origin, gloss)) }
  }

  private func drawSocial(
    _ labelColor: Color, _ color: Color, at origin: Point, into nodes: inout [Node], layouter: Layouter
  ) {
    var line = LineCursor(left: origin.x, width: width, isRightToLeft: isRightToLeft)
    let addBox = { (width: Double, pointer: Double, color: Color, nodes: inout [Node]) -> Node? in
      let corner = Point(x: line.place(width, gap: bubbleGap), y: origin.y)
      let key = SIMD4(width, height, pointer, 0)
      let face = layouter.figure("social face", key) { box(width: width, pointer: pointer).inset(by: 0.5) }
      let border = layouter.figure("social border", key) {
        let box = box(width: width, pointer: pointer)
        return box.subtracting(box.inset(by: 1))
      }
      nodes += [.fill(face, at: corner, color), .fill(border, at: corner, BadgeColors.socialBorder)]
      return preset.gloss.map { .gradient(face, at: corner, $0) }
    }
    if labelWidth > 0, let gloss = addBox(labelWidth, 0, labelColor, &nodes) {
      nodes.insert(gloss, at: nodes.count - 1)
    }
    _ = addBox(messageWidth, labelWidth == 0 ? 0 : isRightToLeft ? 4 : -4, color, &nodes)
  }

  /// A rounded box with a pointer on its left (negative) or right.
  private func box(width: Double, pointer: Double) -> Region {
    let (middle, base) = (height / 2, pointer < 0 ? 0 : width)
    let tip = [
      Point(x: base, y: middle - pointer), Point(x: base + pointer, y: middle), Point(x: base, y: middle + pointer),
    ]
    var corners = [Point.zero, Point(x: width, y: 0), Point(x: width, y: height), Point(x: 0, y: height)]
    if pointer != 0 { corners.insert(contentsOf: tip, at: pointer < 0 ? 4 : 2) }
    return .polygon(corners, radii: corners.map { tip.contains($0) ? 0 : preset.cornerRadius })
  }
}

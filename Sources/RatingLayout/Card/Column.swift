import StarGeometry

/// Things one under another.
struct Column {
  let width: Double
  /// How much of the spare width goes before each thing, from 0 to 1.
  let share: Double
  let isRightToLeft: Bool
  private var nodes: [Node] = []
  private var widest = 0.0
  private(set) var height = 0.0
  /// The space before the next thing, if there is one.
  var gap = 0.0

  init(width: Double, share: Double, isRightToLeft: Bool) {
    (self.width, self.share, self.isRightToLeft) = (width, share, isRightToLeft)
  }

  /// It is wider than `width` only if something could not be made to fit.
  var scene: Scene {
    Scene(size: Size(width: max(width, widest), height: height), nodes: nodes, accessibleText: "", appearance: .any)
  }

  mutating func add(_ added: [Node], size: Size, gapAfter: Double = 0) {
    let origin = Point(x: left(of: size.width, isRightToLeft: isRightToLeft), y: (height + gap).rounded(.up))
    nodes += origin == .zero ? added : added.map { $0.moved(by: origin) }
    (height, gap, widest) = (origin.y + size.height, gapAfter, max(widest, size.width))
  }

  /// Scales it down if it is too wide.
  mutating func add(_ scene: Scene, gapAfter: Double = 0) {
    let scale = min(1, width / scene.size.width)
    let frame = Rect(size: Size(width: scene.size.width * scale, height: scene.size.height * scale))
    add(scene.nodes(in: frame, alignment: .start, isRightToLeft: false), size: frame.size, gapAfter: gapAfter)
  }

  /// - Parameters:
  ///   - lines: They are aligned by their own direction.
  ///   - leading: The least distance between baselines, in ems.
  ///   - hang: How far the first line starts outside the column, if its start is flush.
  ///   - gapAfter: The space before the next thing.
  mutating func add(_ lines: Paragraph.Lines, leading: Double = 0, hang: Double = 0, gapAfter: Double = 0) {
    var baseline = -Double.infinity
    for (index, line) in lines.boxes.enumerated() {
      let closest = (height + gap).rounded(.up) + max(line.ascent, leading == 0 ? 0.94 * line.size : 0).rounded(.up)
      let even = (baseline + leading * line.size).rounded()
      baseline = leading > 0 && index > 0 ? even : closest
      let shift = index == 0 && share == 0 ? (lines.isRightToLeft ? hang : -hang) : 0
      nodes.append(line.node(x: left(of: line.width, isRightToLeft: lines.isRightToLeft) + shift, baseline: baseline))
      (height, gap, widest) = (baseline + line.descent, 0, max(widest, line.width))
    }
    if !lines.boxes.isEmpty { gap = gapAfter }
  }

  private func left(of length: Double, isRightToLeft: Bool) -> Double {
    (max(0, width - length) * (isRightToLeft ? 1 - share : share)).rounded(.down)
  }
}

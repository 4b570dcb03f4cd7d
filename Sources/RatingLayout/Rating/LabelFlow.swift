import StarGeometry

/// Places a logo and labels around a grid of items: all in one line, or stacked.
struct LabelFlow {
  let logo: Logo?
  let leading: [TextBox]
  let trailing: TextBox?
  let grid: ItemGrid
  let gap: Double
  let padding: Double

  /// Without the padding.
  private(set) var size = Size(0)
  private(set) var itemsOrigin = Point.zero
  private(set) var nodes: [Node] = []

  init(logo: Logo?, leading: [TextBox], trailing: TextBox?, grid: ItemGrid, gap: Double, padding: Double) {
    self.logo = logo
    self.leading = leading
    self.trailing = trailing
    self.grid = grid
    self.gap = gap
    self.padding = padding
    nodes.reserveCapacity(grid.count + 5)
  }

  var lineWidth: Double { leadingWidth + grid.size.width + (trailing.map { gap + $0.width } ?? 0) }

  /// With the gap that follows.
  private var leadingWidth: Double { leading.reduce(logo.map { $0.size.width + logoGap } ?? 0) { $0 + $1.width + gap } }
  private var logoGap: Double { max(gap, (grid.cell.height / 3).rounded()) }

  mutating func lineUp() {
    let middle = grid.size.height / 2
    // Labels of different sizes share the baseline of the first.
    let baseline = (leading.first ?? trailing)?.baseline(centeredOn: middle) ?? 0
    var overflow = trailing.map { max($0.ascent - baseline, baseline + $0.descent - grid.size.height) } ?? 0
    for box in leading { overflow = max(overflow, box.ascent - baseline, baseline + box.descent - grid.size.height) }
    // Equal room above and below keeps the items in the middle of the image.
    let margin = max(0, overflow - 1e-6).rounded(.up)
    size = Size(width: lineWidth, height: grid.size.height + 2 * margin)

    var line = newLine()
    let top = padding + margin
    if let logo {
      let y = top + (middle - logo.size.height / 2).rounded(.down)
      nodes += logo.makeNodes(at: Point(x: line.place(logo.size.width, gap: logoGap), y: y))
    }
    for box in leading { add(box, at: &line, baseline: top + baseline) }
    itemsOrigin = Point(x: line.place(grid.size.width, gap: gap), y: top)
    if let trailing { nodes.append(trailing.node(x: line.place(trailing.width), baseline: top + baseline)) }
  }

  mutating func stack() {
    let leading = leading.filter { $0.textWidth > 0 }
    size.width = max(leading.reduce(-gap) { $0 + $1.textWidth + gap }, grid.size.width, trailing?.width ?? 0)
    var y = padding
    if let logo {
      size.width = max(size.width, logo.size.width)
      var line = newLine()
      nodes += logo.makeNodes(at: Point(x: line.place(logo.size.width), y: y))
      y += logo.size.height + logoGap
    }
    if !leading.isEmpty { y = addLine(leading, top: y) + gap }
    var line = newLine()
    itemsOrigin = Point(x: line.place(grid.size.width), y: y)
    y += grid.size.height
    if let trailing { y = addLine([trailing], top: y + gap) }
    size.height = y - padding
  }

  /// A box that is wider than its text has the spare room first.
  private mutating func add(_ box: TextBox, at line: inout LineCursor, baseline: Double) {
    line.used += box.width - box.textWidth
    nodes.append(box.node(x: line.place(box.textWidth, gap: gap), baseline: baseline))
  }

  private func newLine() -> LineCursor {
    LineCursor(left: padding, width: size.width, isRightToLeft: grid.isRightToLeft)
  }

  /// Returns the line's bottom.
  private mutating func addLine(_ boxes: [TextBox], top: Double) -> Double {
    let baseline = top + boxes.reduce(0) { max($0, $1.ascent) }.rounded(.up)
    var line = newLine()
    for box in boxes { nodes.append(box.node(x: line.place(box.textWidth, gap: gap), baseline: baseline)) }
    return baseline + boxes.reduce(0) { max($0, $1.descent) }.rounded(.up)
  }
}

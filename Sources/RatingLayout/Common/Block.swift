import StarGeometry

/// A rectangle of content in a tree of rows and columns. Offsets within the tree are whole pixels.
struct Block {
  private enum Content {
    case text(TextBox, baseline: Double)
    case nodes([Node])
    case children([(block: Block, origin: Point)])
  }

  let size: Size
  /// The y of the optical middle, on which a row aligns its blocks.
  private let axis: Double
  /// The space before it in a row or a column, unless it is the first.
  private(set) var gap = 0.0
  private let content: Content

  /// How far, in ems, ascenders and descenders may reach into the gaps around a text.
  private static let textOverflow = 0.24

  /// A block from the top of the capitals to the baseline, and larger only for a script that reaches well beyond them.
  init(_ text: TextBox) {
    let capHeight = (text.run.capHeight * text.size).rounded()
    let baseline = max(capHeight, ((-text.run.ink.minY - Self.textOverflow) * text.size).rounded(.up))
    let descent = max(0, ((text.run.ink.maxY - Self.textOverflow) * text.size).rounded(.up))
    self.init(
      size: Size(width: text.width, height: baseline + descent), axis: baseline - capHeight / 2,
      content: .text(text, baseline: baseline))
  }

  init(nodes: [Node], size: Size) {
    self.init(size: size.wholePixels(), axis: size.height / 2, content: .nodes(nodes))
  }

  private init(size: Size, axis: Double, content: Content) {
    self.size = size
    self.axis = axis
    self.content = content
  }

  /// The same block, `gap` pixels after the one before it.
  func spaced(by gap: Double) -> Block {
    var block = self
    block.gap = gap
    return block
  }

  /// Returns `blocks` side by side, or nil if all are nil.
  ///
  /// - Parameters:
  ///   - blocks: In reading order.
  ///   - isRightToLeft: The reading direction.
  ///   - sharesBaseline: Whether texts stand on the baseline of the first, and are not each centred.
  static func makeRow(_ blocks: [Block?], isRightToLeft: Bool, sharesBaseline: Bool = false) -> Block? {
    var children: [(block: Block, origin: Point)] = []
    children.reserveCapacity(blocks.count)
    var bounds = Rect(size: Size(0))
    var firstBaseline: Double?
    for case let block? in blocks {
      var y = (0.25 - block.axis).rounded()
      if sharesBaseline, case .text(_, let baseline) = block.content {
        y = firstBaseline.map { $0 - baseline } ?? y
        firstBaseline = y + baseline
      }
      let origin = Point(x: children.isEmpty ? 0 : bounds.maxX + block.gap, y: y)
      bounds = bounds.union(Rect(origin: origin, size: block.size))
      children.append((block, origin))
    }
    guard children.count > 1 else { return children.first?.block }
    for index in children.indices {
      children[index].origin.y -= bounds.minY
      if isRightToLeft {
        children[index].origin.x = bounds.maxX - children[index].origin.x - children[index].block.size.width
      }
    }
    return Block(size: bounds.size, axis: -bounds.minY, content: .children(children))
  }

  /// Returns `blocks` one under another, or nil if all are nil. `alignment` is 0 for left, 0.5 for centre and 1 for right.
  static func makeColumn(_ blocks: [Block?], alignment: Double = 0.5) -> Block? {
    let width = blocks.reduce(0) { max($0, $1?.size.width ?? 0) }
    var children: [(block: Block, origin: Point)] = []
    children.reserveCapacity(blocks.count)
    var height = 0.0
    for case let block? in blocks {
      let y = children.isEmpty ? 0 : height + block.gap
      children.append((block, Point(x: ((width - block.size.width) * alignment).rounded(.down), y: y)))
      height = y + block.size.height
    }
    guard children.count > 1 else { return children.first?.block }
    return Block(size: Size(width: width, height: height), axis: height / 2, content: .children(children))
  }

  /// Returns the block centred over `nodes`, which fill `size`.
  func centered(over nodes: [Node], size: Size) -> Block {
    let origin = Point(
      x: ((size.width - self.size.width) / 2).rounded(), y: ((size.height - self.size.height) / 2).rounded(.down))
    return Block(
      size: size, axis: size.height / 2, content: .children([(Block(nodes: nodes, size: size), .zero), (self, origin)]))
  }

  /// Returns the distance from `center` to the farthest corner of any of its leaves.
  func getRadius(around center: Point) -> Double {
    if case .children(let children) = content {
      return children.reduce(0) { max($0, $1.block.getRadius(around: center - $1.origin)) }
    }
    return Point(x: max(center.x, size.width - center.x), y: max(center.y, size.height - center.y)).length
  }

  func draw(at origin: Point, into nodes: inout [Node]) {
    switch content {
    case .text(let text, let baseline): nodes.append(text.node(x: origin.x, baseline: origin.y + baseline))
    case .nodes(let own): for node in own { nodes.append(node.moved(by: origin)) }
    case .children(let children): for child in children { child.block.draw(at: origin + child.origin, into: &nodes) }
    }
  }
}

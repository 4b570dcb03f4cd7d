import StarGeometry

extension Scene {
  /// A hash of everything that a back end draws. Glyphs, icons and photographs enter it by their contents.
  package func computeHash() -> UInt64 {
    var hash = ContentHash(accessibleText)
    hash.combine(appearance.rawValue)
    hash.combine(Rect(size: size))
    hash.combine(background)
    hash.combine(inlineMetrics?.em ?? -1)
    hash.combine(inlineMetrics?.baseline ?? -1)
    hash.combine(UInt64(4 * quality + (roundsToNearestPixel ? 2 : 0) + (hasCanvas ? 1 : 0)))
    hash.combine(dpi ?? -1)
    // Iterating over the elements would copy each node, which costs more than hashing it.
    for index in nodes.indices { hash.combine(nodes[index]) }
    return hash.value
  }
}

extension ContentHash {
  @inline(__always) fileprivate mutating func combine(_ node: Node) {
    switch node {
    case .fill(let figure, let origin, let color):
      combine(tag: 0, id: figure.id, at: origin)
      combine(color)
    case .gradient(let figure, let origin, let gradient):
      combine(tag: 1, id: figure.id, at: origin)
      combine(gradient.id)
    case .text(let run, let origin, let size, let color):
      combine(tag: 2, id: run.id, at: origin)
      combine(size)
      combine(color)
      for picture in run.pictures { combine(picture) }
    case .picture(let picture): combine(picture)
    case .split(let x, let left, let right):
      combine(tag: 3, id: x.bitPattern, at: .zero)
      combine(left)
      combine(right)
    case .photograph(let placed):
      combine(tag: 4, id: placed.photograph.file.contentHash, at: .zero)
      combine(placed.crop)
      combine(placed.frame)
      if let mask = placed.mask { combine(mask) }
    case .layer(let placed): combine(placed)
    }
  }

  private mutating func combine(_ placed: PlacedLayer) {
    combine(tag: 6, id: placed.layer.id, at: .zero)
    combine(placed.page)
  }

  private mutating func combine(_ picture: Picture?) {
    combine(tag: 5, id: picture?.artwork.id ?? 0, at: .zero)
    guard let picture else { return }
    combine(picture.frame)
    switch picture.treatment {
    case .original: combine(0 as UInt64)
    case .greyed: combine(1 as UInt64)
    case .tinted(let color): combine(color)
    }
  }

  private mutating func combine(tag: UInt64, id: UInt64, at point: Point) {
    combine(tag)
    combine(id)
    combine(point.x)
    combine(point.y)
  }

  fileprivate mutating func combine(_ rect: Rect) {
    combine(rect.minX)
    combine(rect.minY)
    combine(rect.maxX)
    combine(rect.maxY)
  }

  fileprivate mutating func combine(_ color: Color?) {
    combine(UInt64(color?.role.rawValue ?? .max) + 2)
    if let color { combine(UInt64(color.light.packed) << 32 | UInt64(color.dark.packed)) }
  }
}

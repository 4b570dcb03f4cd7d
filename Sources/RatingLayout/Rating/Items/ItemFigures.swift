import StarGeometry

/// The figures of one item geometry, in cell coordinates, each made once.
final class ItemFigures {
  /// A way to cut an item.
  struct Cut: Hashable {
    /// The cut's distance from the cell's left edge, in steps of `cutPrecision`.
    var steps: Int
    var onSide: Side
    /// The side that is painted first and overlaps under the other. Nil if the other side would not hide the overlap.
    var underSide: Side?

    func hash(into hasher: inout Hasher) { hasher.combine(UInt64(truncatingIfNeeded: steps)) }
  }

  let geometry: ItemGeometry
  let on: Figure
  let off: Figure
  /// What lies over the on and off colours: a plate with its hole, or a tile's shape.
  let cover: Figure?
  /// The left and right ends of the ink whose fill shows the value.
  let inkSpan: ClosedRange<Double>
  private(set) lazy var profile = InkProfile(ink)

  private let ink: Region
  private let onRegion: Region
  private let offRegion: Region
  private let outline: Region
  private var parts = BoundedCache<Cut, (on: Figure?, off: Figure?)>(budget: 200_000)
  private var joinedParts = BoundedCache<Cut, Figure?>(budget: 64)
  private var coverParts = BoundedCache<Cut, Figure?>(budget: 4_096)
  private var joinedPlate: (grid: SIMD3<Int>, figure: Figure)?

  init(_ geometry: ItemGeometry) {
    self.geometry = geometry
    let (outline, plate) = (geometry.outline, geometry.plate)
    self.outline = outline
    ink = geometry.isTiled ? .rectangle(Rect(size: geometry.cell)) : outline
    inkSpan = ink.bounds.minX...ink.bounds.maxX
    if let plate, geometry.hasOpaquePlate {
      // Colour that only met the hole's edge would leave a seam there, so it runs on under the plate.
      onRegion = plate.inset(by: min(1.5, 0.6 * outline.clearance(inside: plate)))
    } else {
      onRegion = ink
    }
    let hole = geometry.hasHollowOffTiles ? outline : geometry.outlineWidth.map(ink.inset(by:))
    offRegion = onRegion.subtracting(hole ?? Region())
    let size = geometry.cell.shorterSide
    on = Figure(onRegion, nominalSize: size)
    off = hole == nil ? on : Figure(offRegion, nominalSize: size)
    cover = (geometry.isTiled ? outline : plate?.subtracting(outline)).map { Figure($0, nominalSize: size) }
  }

  /// A hundredth of a pixel, or less in small cells. Cuts are rounded to it so that their figures can be reused.
  var cutPrecision: Double { geometry.cell.shorterSide < 10 ? 0.001 : 0.01 }

  /// The two sides of a cut item. A side with no ink is nil.
  func parts(at cut: Cut) -> (on: Figure?, off: Figure?) {
    parts.value(
      for: cut, cost: { 20 + ($0.on?.path.elements.count ?? 0) + ($0.off?.path.elements.count ?? 0) },
      make: {
        let (on, off) = regions(at: cut)
        return (figure(on), figure(off))
      })
  }

  /// Both sides as one figure, for when they have the same translucent colour.
  func joinedParts(at cut: Cut) -> Figure? {
    joinedParts.value(for: cut) {
      let (on, off) = regions(at: cut)
      return figure(Region(contours: on.contours + off.contours))
    }
  }

  /// The part of a tile's shape that lies on the on side of a cut.
  func coverPart(at cut: Cut) -> Figure? {
    coverParts.value(for: cut) { figure(outline.part(cut.onSide, ofX: Double(cut.steps) * cutPrecision)) }
  }

  /// A single plate for a whole grid of touching cells. Separate plates would show seams where they meet.
  func joinedPlate(for grid: ItemGrid) -> Figure {
    let key = SIMD3(grid.count, grid.columns, grid.isRightToLeft ? 1 : 0)
    if let joinedPlate, joinedPlate.grid == key { return joinedPlate.figure }
    let holes = (0..<grid.count).flatMap { outline.transformed(offset: grid.origin(ofItem: $0)).contours }
    let figure = Figure(grid.outline.subtracting(Region(contours: holes)), nominalSize: geometry.cell.shorterSide)
    joinedPlate = (key, figure)
    return figure
  }

  private func regions(at cut: Cut) -> (on: Region, off: Region) {
    let x = Double(cut.steps) * cutPrecision
    let part = { (region: Region, side: Side) in region.part(side, ofX: x, underlap: cut.underSide == side ? 1 : 0) }
    return (part(onRegion, cut.onSide), part(offRegion, cut.onSide.opposite))
  }

  private func figure(_ region: Region) -> Figure? {
    region.isEmpty ? nil : Figure(region, nominalSize: geometry.cell.shorterSide)
  }
}

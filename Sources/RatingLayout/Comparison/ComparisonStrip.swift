import StarGeometry

/// A comparison over a photograph: each entry's logo, or else its name, and its value.
///
/// Entries that do not fit in one line of the maximum width wrap into columns, so that their text keeps its size.
struct ComparisonStrip {
  let parts: [RatedPart]
  let style: SummaryStyle
  /// Whether each entry has a line of its own.
  let isColumn: Bool

  private var innerGap: Double { (0.4 * style.fontSize).rounded() }
  private var outerGap: Double { (1.2 * style.fontSize).rounded() }

  /// Returns the size of what it has drawn.
  func draw(into nodes: inout [Node]) -> Size {
    let widths = getColumnWidths()
    let filledWidth = widths.reduce(0, +)
    let naturalWidth = getTotalWidth(of: widths)
    // Columns that nearly fill the maximum width are spread over it.
    let isSpread = widths.count > 1 && naturalWidth > 0.7 * style.widthLimit
    let width = isSpread ? max(naturalWidth, style.widthLimit.rounded(.down)) : naturalWidth
    let gap = ((width - filledWidth) / Double(max(1, widths.count - 1))).rounded(.down)
    let halfHeight = parts.reduce(0.65 * style.fontSize) {
      max($0, $1.nameReach(fontSize: style.fontSize), ($1.logo?.size.height ?? 0) / 2)
    }.rounded(.up)
    let pitch = 2 * halfHeight + (0.2 * style.fontSize).rounded()
    var middle = halfHeight
    for (index, part) in parts.enumerated() {
      let (row, column) = index.quotientAndRemainder(dividingBy: widths.count)
      let start = widths[..<column].reduce(0) { $0 + $1 + gap }
      var line = LineCursor(left: 0, width: width, isRightToLeft: style.isRightToLeft, used: start)
      middle = halfHeight + Double(row) * pitch
      let baseline = part.value.baseline(centeredOn: middle)
      if let logo = part.logo {
        nodes += logo.makeNodes(
          at: Point(x: line.place(logo.size.width), y: (middle - logo.size.height / 2).rounded(.down)))
      } else {
        nodes.append(part.name.node(x: line.place(part.name.width), baseline: baseline))
      }
      line.used = start + widths[column] - part.value.width
      let color = part.texts.placed.color(from: style.rating.scoreColors)?.readable(
        on: style.rating.presentation.ground
      ) { _ in 4.5 }
      nodes.append(part.value.node(x: line.place(part.value.width), baseline: baseline, color: color))
    }
    return Size(width: width, height: middle + halfHeight)
  }

  /// Returns the widths of the columns that give the fewest rows within the maximum width.
  private func getColumnWidths() -> [Double] {
    let entryWidths = parts.map { ($0.logo?.size.width ?? $0.name.width) + innerGap + $0.value.width }
    for rowCount in 1..<parts.count where !isColumn {
      let columnCount = (parts.count + rowCount - 1) / rowCount
      let widths = (0..<columnCount).map { column in
        stride(from: column, to: parts.count, by: columnCount).reduce(0) { max($0, entryWidths[$1]) }
      }
      if getTotalWidth(of: widths) <= style.widthLimit { return widths }
    }
    return [entryWidths.max() ?? 0]
  }

  private func getTotalWidth(of columnWidths: [Double]) -> Double {
    columnWidths.reduce(-outerGap) { $0 + $1 + outerGap }
  }
}

import StarGeometry

/// The cells of a rating's items.
struct ItemGrid {
  let count: Int
  let columns: Int
  let cell: Size
  let spacing: Double
  let isRightToLeft: Bool

  var rows: Int { (count + columns - 1) / columns }

  var size: Size {
    Size(
      width: Double(columns) * (cell.width + spacing) - spacing,
      height: Double(rows) * (cell.height + spacing) - spacing)
  }

  /// The top left corner of a cell, from that of the grid.
  func origin(ofItem index: Int) -> Point {
    let (row, column) = index.quotientAndRemainder(dividingBy: columns)
    return Point(
      x: Double(isRightToLeft ? columns - 1 - column : column) * (cell.width + spacing),
      y: Double(row) * (cell.height + spacing))
  }

  /// The outline of all cells together, for a grid with no spacing.
  var outline: Region {
    let (size, lastRowCount) = (size, count - (rows - 1) * columns)
    guard lastRowCount < columns else { return .rectangle(Rect(size: size)) }
    let (stepX, stepY) = (Double(lastRowCount) * cell.width, size.height - cell.height)
    let corners = [
      (0, 0), (size.width, 0), (size.width, stepY), (stepX, stepY), (stepX, size.height), (0, size.height),
    ].map { Point(x: isRightToLeft ? size.width - $0 : $0, y: $1) }
    return .polygon(isRightToLeft ? corners.reversed() : corners)
  }
}

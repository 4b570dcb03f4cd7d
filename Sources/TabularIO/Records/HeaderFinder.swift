import RatingBase

/// Tells a grid's header from the titles and notes above it.
struct HeaderFinder {
  let classifier: any TableClassifier
  /// As `ReadOptions.headerRow`.
  let givenRow: Int?

  /// The first row that names the required columns, or else has the target column with its cells below.
  func likelyHeader(in rows: [Row]) -> Int? {
    guard givenRow != 0 else { return nil }
    let candidates = wideRows(in: rows)
    let required = classifier.requiredColumns
    let named = candidates.first {
      !required.isEmpty && required.isSubset(of: rows[$0].cells.map(\.cell.text.foldedKey))
    }
    return named
      ?? candidates.first { index in
        let below = rows.dropFirst(index + 1)
        return rows[index].cells.contains { column, cell in
          classifier.match(header: cell.text) { below.map { $0[column] } } > .absent
            && classifier.match(header: below.first?[column].text ?? "") { [] } == .absent
        }
      }
  }

  /// The header, the number of rows up to and including it, and its own number, which is 0 if it is made up.
  func header(in rows: [Row]) throws -> (row: Row, rowCount: Int, number: Int) {
    guard givenRow != 0 else {
      let (extent, width) = (rows.map(\.extent).max() ?? 0, rows.map(\.width).median)
      let cells = (0..<(width > 0 ? width : extent)).map { ($0, Cell(String($0 + 1))) }
      return (Row(cells: cells, width: width), 0, 0)
    }
    let index = givenRow.map { $0 - 1 } ?? likelyHeader(in: rows) ?? wideRows(in: rows).first ?? 0
    guard index < rows.count else { throw RatingsmithError("the table has no such row", option: "header-row") }
    for upper in [index - 1, index] where upper >= 0 && upper + 1 < rows.count {
      if let joined = Self.joining(rows[upper], over: rows[upper + 1]) { return (joined, upper + 2, index + 1) }
    }
    return (rows[index], index + 1, index + 1)
  }

  /// A header of two rows, such as "Rating" across "Average" and "Count", beside a "Product" that takes up both.
  private static func joining(_ upper: Row, over lower: Row) -> Row? {
    let takesBothRows = upper.cells.contains { lower[$0.column].text.isEmpty || lower[$0.column] == $0.cell }
    let spansColumns = lower.cells.contains { column, _ in
      column > 0 && upper[column].text.isEmpty && !upper[column - 1].text.isEmpty && !lower[column - 1].text.isEmpty
    }
    guard upper.cells.count > 1, takesBothRows, spansColumns,
      !(upper.cells + lower.cells).contains(where: \.cell.startsWithDigit)
    else { return nil }
    var heading = ""
    let cells = (0..<max(upper.extent, lower.extent)).map { column in
      let (above, below) = (upper[column].text, lower[column].text)
      if !above.isEmpty || below.isEmpty { heading = above }
      return (column: column, cell: Cell(heading == below ? below : "\(heading) \(below)".trimmed))
    }
    return Row(cells: cells.filter { !$0.cell.text.isEmpty }, width: max(upper.width, lower.width))
  }

  /// Those of the first rows that fill more than half as many cells as is usual.
  private func wideRows(in rows: [Row]) -> [Int] {
    // pandas leaves the heading of its index empty.
    let widths = rows.prefix(100).map { $0.cells.count + ($0.cells.first?.column == 1 ? 1 : 0) }
    let usual = widths.median
    return widths.indices.prefix(50).filter { widths[$0] * 2 > usual }
  }
}

extension [Int] {
  /// The higher of two middles, and 0 of none.
  var median: Int { sorted().dropFirst(count / 2).first ?? 0 }
}

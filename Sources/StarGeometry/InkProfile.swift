/// How a shape's ink is spread from left to right.
package struct InkProfile: Sendable {
  package let minX: Double
  package let maxX: Double
  /// The ink to the left of each of some evenly spaced lines, the first at `minX` and the last at `maxX`.
  private let cumulativeInk: [Double]

  /// A profile from the amount of ink in each of some equally wide columns.
  package init(minX: Double, maxX: Double, columns: [Double]) {
    self.minX = minX
    self.maxX = maxX
    cumulativeInk = columns.reduce(into: [0]) { $0.append($0[$0.count - 1] + $1) }
  }

  package init(_ region: Region) {
    let columnCount = 512
    let bounds = region.bounds
    let columns = (0..<columnCount).map { column in
      let x = bounds.minX + bounds.width * (Double(column) + 0.5) / Double(columnCount)
      return region.chords(atX: x).reduce(0) { $0 + $1.upperBound - $1.lowerBound }
    }
    self.init(minX: bounds.minX, maxX: bounds.maxX, columns: columns)
  }

  /// Returns how far from the left, as a fraction of the ink's width, a cut must lie to have `share` of the ink's area
  /// on its left. Both run from 0 to 1.
  package func widthShare(holding share: Double) -> Double {
    let columnCount = cumulativeInk.count - 1
    let wanted = share * cumulativeInk[columnCount]
    // A binary search for the first line with more ink than that to its left.
    var (after, end) = (0, cumulativeInk.count)
    while after < end {
      let middle = (after + end) / 2
      if cumulativeInk[middle] > wanted { end = middle } else { after = middle + 1 }
    }
    guard after > 0, after <= columnCount else { return share > 0 ? 1 : 0 }
    let within = (wanted - cumulativeInk[after - 1]) / (cumulativeInk[after] - cumulativeInk[after - 1])
    return (Double(after - 1) + within) / Double(columnCount)
  }
}

import RatingLayout

extension Bitmap {
  /// Premultiplied.
  subscript(x: Int, y: Int) -> RGBA { RGBA(argb: pixels[y * width + x]) }

  /// In whole pixels.
  var coverage: Double { pixels.reduce(0) { $0 + Double($1 >> 24) } / 255 }

  /// The largest and the mean difference in any channel of a pixel.
  func difference(from other: Bitmap) -> (largest: Int, mean: Double) {
    guard width == other.width, height == other.height else { return (255, 255) }
    var (largest, total, index) = (0, 0, 0)
    while index < pixels.count {
      let (a, b) = (Int(pixels[index]), Int(other.pixels[index]))
      index += 1
      if a == b { continue }
      let distance = max(
        abs(a >> 24 - b >> 24), abs(a >> 16 & 255 - b >> 16 & 255), abs(a >> 8 & 255 - b >> 8 & 255),
        abs(a & 255 - b & 255))
      (largest, total) = (max(largest, distance), total + distance)
    }
    return (largest, Double(total) / Double(pixels.count))
  }

  /// The same picture, allowing for edges that two rasterisers place a little differently.
  func looksLike(_ other: Bitmap) -> Bool {
    let (largest, mean) = difference(from: other)
    return largest <= 140 && mean <= 2
  }
}

/// SplitMix64, so that property tests repeat.
struct SeededGenerator: RandomNumberGenerator {
  var state: UInt64

  mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    let mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
    let again = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
    return again ^ again >> 31
  }

  mutating func pick<Item>(_ items: [Item]) -> Item { items[Int.random(in: items.indices, using: &self)] }
}

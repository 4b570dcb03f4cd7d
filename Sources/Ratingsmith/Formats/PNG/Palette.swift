import RatingLayout

/// Builds the palette of one image at a time. Flat colours are exact, and no premultiplied channel of any pixel is
/// more than `tolerance` off.
///
/// Nearly every edge pixel is one of a few inks at some alpha. Keeping only every fifth alpha of each ink is what
/// brings an image's several hundred colours under 256.
struct Palette {
  private static var tolerance: UInt64 { 2 }

  /// The palette's colours in index order, with straight (not premultiplied) alpha.
  private(set) var colors: [RGBA] = []
  /// The palette index for each distinct pixel value, in the order of `PixelRuns.values`.
  private(set) var indices: [Int] = []
  /// The index given to each ink at each of 64 alpha steps, or -1.
  private var rampIndices = [Int](repeating: -1, count: Inks.capacity * 64)

  var isIndexable: Bool { colors.count <= 256 }

  mutating func build(for runs: borrowing PixelRuns, inks: Inks) {
    colors.removeAll(keepingCapacity: true)
    indices.removeAll(keepingCapacity: true)
    for slot in 0..<inks.colors.count * 64 { rampIndices[slot] = -1 }
    let values = runs.values
    var blends: [Int] = []
    blends.reserveCapacity(values.count)
    for (number, pixel) in values.enumerated() {
      let isExact =
        pixel == 0 || runs.extent(ofValue: number) == .area && !inks.hasGradient
        || pixel >= 0xFF00_0000 && inks.colors.contains(RGBA(argb: pixel))
      let index = isExact ? index(of: inks.straightColor(of: pixel)) : rampIndex(of: pixel, inks: inks.colors)
      indices.append(index ?? 0)
      if index == nil { blends.append(number) }
    }
    addEntries(forBlends: blends, among: values)
    guard !isIndexable else { return }
    // The colours do not fit a palette, so the file will be RGBA. Long runs then get their exact colour back, which
    // keeps gradients from showing bands.
    for (number, pixel) in values.enumerated() where runs.extent(ofValue: number) != .speck {
      indices[number] = add(inks.straightColor(of: pixel))
    }
  }

  /// The entry for a translucent pixel that is an ink at some alpha.
  private mutating func rampIndex(of pixel: UInt32, inks: [RGBA]) -> Int? {
    let alpha = Int(pixel >> 24)
    guard alpha < 255 else { return nil }
    for (number, ink) in inks.enumerated() where alpha <= Int(ink.alpha) {
      // Steps count down from the ink's own alpha, so that its full strength is one of them.
      let step = (Int(ink.alpha) - alpha + 2) / 5
      let color = ink.withAlpha(UInt8(clamping: Int(ink.alpha) - 5 * step))
      guard pixel.isWithin(Self.tolerance, of: color.premultiplied.argb) else { continue }
      if rampIndices[number * 64 + step] < 0 {
        rampIndices[number * 64 + step] =
          color.alpha == 0 ? index(of: RGBA(packed: 0)) : step == 0 ? index(of: color) : add(color)
      }
      return rampIndices[number * 64 + step]
    }
    return nil
  }

  /// Adds palette entries for the pixels in which inks mix. It goes from dark to light, and makes each new entry as
  /// light as the tolerance allows so that it also serves later pixels. That takes a fifth fewer entries than image
  /// order.
  private mutating func addEntries(forBlends blends: [Int], among values: UnsafeBufferPointer<UInt32>) {
    var entries: [(pixel: UInt32, index: Int)] = []
    entries.reserveCapacity(256)
    var firstInReach = 0
    for number in Self.sortedByLightness(blends, among: values) {
      let pixel = values[number]
      while firstInReach < entries.count, entries[firstInReach].pixel.channelSum < pixel.channelSum - 8 {
        firstInReach += 1
      }
      var match = entries.count - 1
      while match >= firstInReach, !pixel.isWithin(Self.tolerance, of: entries[match].pixel) { match -= 1 }
      if match < firstInReach {
        let color = RGBA(argb: pixel)
        // A channel that is zero stays zero, so that the colour does not pick up a tint.
        let ahead = { (channel: UInt8) in channel == 0 ? 0 : UInt8(min(Int(channel) + 2, Int(color.alpha))) }
        let entry = RGBA(red: ahead(color.red), green: ahead(color.green), blue: ahead(color.blue), alpha: color.alpha)
        match = entries.count
        entries.append((entry.argb, add(entry.unpremultiplied)))
      }
      indices[number] = entries[match].index
    }
  }

  /// A counting sort, since there are only 1,021 possible sums.
  private static func sortedByLightness(_ numbers: [Int], among values: UnsafeBufferPointer<UInt32>) -> [Int] {
    guard numbers.count > 64 else { return numbers.sorted { values[$0].channelSum < values[$1].channelSum } }
    var (starts, sorted) = ([Int](repeating: 0, count: 1_022), numbers)
    for number in numbers { starts[values[number].channelSum + 1] += 1 }
    for sum in 1..<starts.count { starts[sum] += starts[sum - 1] }
    for number in numbers {
      sorted[starts[values[number].channelSum]] = number
      starts[values[number].channelSum] += 1
    }
    return sorted
  }

  private mutating func index(of color: RGBA) -> Int { colors.firstIndex(of: color) ?? add(color) }

  private mutating func add(_ color: RGBA) -> Int {
    colors.append(color)
    return colors.count - 1
  }
}

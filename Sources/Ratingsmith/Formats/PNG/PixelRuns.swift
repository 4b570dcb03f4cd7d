import RatingLayout

/// An image stored as runs of equal pixels, with its rows joined end to end. Each distinct pixel value gets a number.
/// Most pixels of a drawing repeat the one before, so the encoder saves time by working on whole runs.
struct PixelRuns: ~Copyable {
  /// The largest patch that a pixel value covers anywhere in the image.
  enum Extent: UInt8 {
    /// A few pixels in a row.
    case speck
    /// A long run, such as one row of a gradient.
    case line
    /// A long run with more of the same above it: a flat colour.
    case area

    /// How many pixels long a run must be to raise this extent: 16, or, for `area`, more than any image has. It is
    /// computed without a branch, because a single test that is nearly always false is far quicker than two that the
    /// processor cannot predict.
    fileprivate var lengthWorthChecking: Int { 16 &<< (Int(rawValue & 2) &* 16) }
  }

  private struct Run {
    /// The index of the pixel after it.
    let end: UInt32
    var number: UInt32 = 0
  }

  private static let blockLength = 64
  /// So many pixels are scanned before room is made for more runs.
  private static let stretchLength = 4_096

  private var numbers = PixelNumbers()
  private var runs = ByteBuffer()
  private(set) var pixelCount = 0
  /// The extent of each pixel value, indexed by the value's number.
  private let extents = UnsafeMutablePointer<Extent>.allocate(capacity: PixelNumbers.capacity)

  init() { extents.initialize(repeating: .speck, count: PixelNumbers.capacity) }

  deinit { extents.deallocate() }

  var values: UnsafeBufferPointer<UInt32> { numbers.values }
  var runCount: Int { runs.count / MemoryLayout<Run>.stride }

  func extent(ofValue number: Int) -> Extent { extents[number] }

  mutating func removeAll() {
    extents.update(repeating: .speck, count: numbers.values.count)
    numbers.removeAll()
    runs.clear(keepingUpTo: 16_000_000)
    pixelCount = 0
  }

  /// Adds the image's next rows. If that makes too many distinct values, as a photograph has, it returns false and
  /// keeps only the earlier rows.
  mutating func append(_ pixels: UnsafeBufferPointer<UInt32>, width: Int) -> Bool {
    let (earlierBytes, offset) = (runs.count, UInt32(pixelCount))
    var start = 0
    for stretch in stride(from: 1, through: pixels.count, by: Self.stretchLength) where !numbers.isFull {
      // Finding the runs and numbering them are separate loops, which the processor predicts better than one.
      let found = appendRuns(endingIn: stretch..<min(stretch + Self.stretchLength, pixels.count + 1), of: pixels)
      for index in found.indices where !numbers.isFull {
        let (end, number) = (Int(found[index].end), numbers.number(of: pixels[start]))
        found[index] = Run(end: found[index].end &+ offset, number: UInt32(truncatingIfNeeded: number))
        if end &- start >= extents[number].lengthWorthChecking {
          extents[number] = pixels[max(0, (start + end) / 2 - width)] == pixels[start] ? .area : .line
        }
        start = end
      }
    }
    if numbers.isFull { runs.truncate(to: earlierBytes) } else { pixelCount += pixels.count }
    return !numbers.isFull
  }

  /// Appends runs that have no numbers yet, and returns them.
  private mutating func appendRuns(endingIn stretch: Range<Int>, of pixels: UnsafeBufferPointer<UInt32>)
    -> UnsafeMutableBufferPointer<Run>
  {
    let (size, earlierBytes) = (MemoryLayout<Run>.stride, runs.count)
    let found = UnsafeMutableRawPointer(runs.extend(by: Self.stretchLength * size)).assumingMemoryBound(to: Run.self)
    var (count, wasFlat) = (0, false)
    for position in stride(from: stretch.lowerBound, to: stretch.upperBound, by: Self.blockLength) {
      // One flat block is usually followed by another, and that is quicker to confirm. It saves a twentieth on a card.
      if wasFlat, Self.isFlat(pixels, from: position) { continue }
      var changes = Self.changes(in: pixels, from: position)
      wasFlat = changes == 0
      while changes != 0 {
        found[count] = Run(end: UInt32(truncatingIfNeeded: position &+ changes.trailingZeroBitCount))
        (count, changes) = (count &+ 1, changes & (changes &- 1))
      }
    }
    runs.truncate(to: earlierBytes + count * size)
    return UnsafeMutableBufferPointer(start: found, count: count)
  }

  /// Appends each row as a zero, PNG's "no filter", and then a code for each pixel.
  ///
  /// - Parameters:
  ///   - codes: The bytes to write for each pixel value, by its number. A one-byte code is repeated to fill the word.
  ///   - size: The bytes of a code, 1 or 4.
  ///   - width: The pixels in a row.
  ///   - rows: Receives the rows.
  func appendRows(codes: [UInt32], size: Int, width: Int, to rows: inout ByteBuffer) {
    let blockSize = MemoryLayout<SIMD16<UInt32>>.size
    var line = UnsafeMutableRawPointer(rows.extend(by: (1 + width * size) * (pixelCount / width) + blockSize))
    var (position, rowEnd) = (0, 0)
    for run in runs.contents.assumingMemoryBound(to: Run.self) {
      let block = SIMD16(repeating: codes[Int(run.number)])
      func fill(upTo end: Int) {
        var offset = position &* size
        // Most runs are short, so writing a whole block is quicker than measuring. The next run overwrites the excess.
        repeat {
          line.storeBytes(of: block, toByteOffset: offset, as: SIMD16<UInt32>.self)
          offset &+= blockSize
        } while offset < end &* size
        position = end
      }
      while run.end > rowEnd {
        fill(upTo: rowEnd)
        line.storeBytes(of: 0, toByteOffset: rowEnd * size, as: UInt8.self)
        (line, rowEnd) = (line + 1, rowEnd + width)
      }
      fill(upTo: Int(run.end))
    }
    rows.truncate(to: rows.count - blockSize)
  }

  /// Whether a whole block repeats the pixel before it.
  @inline(__always) private static func isFlat(_ pixels: UnsafeBufferPointer<UInt32>, from start: Int) -> Bool {
    guard start &+ blockLength <= pixels.count, let block = pixels.baseAddress?.advanced(by: start) else {
      return false
    }
    return (0..<blockLength).reduce(0) { $0 | (block[$1] ^ block[-1]) } == 0
  }

  /// A bit for each pixel of a block that differs from the one before it, and one for the end of the image.
  @inline(__always) private static func changes(in pixels: UnsafeBufferPointer<UInt32>, from start: Int) -> UInt64 {
    guard start &+ blockLength <= pixels.count else {
      return (start..<pixels.count).reduce(1 << (pixels.count - start)) {
        pixels[$1] == pixels[$1 - 1] ? $0 : $0 | 1 << ($1 - start)
      }
    }
    let four = { UnsafeRawBufferPointer(pixels).loadUnaligned(fromByteOffset: 4 &* $0, as: SIMD4<UInt32>.self) }
    @inline(__always) func half(from start: Int) -> UInt64 {
      var lanes = SIMD4<UInt32>.zero
      for quarter in 0..<8 {
        let (index, bits) = (start &+ 4 &* quarter, SIMD4<UInt32>(1, 2, 4, 8) &<< UInt32(4 &* quarter))
        lanes |= SIMD4.zero.replacing(with: bits, where: four(index) .!= four(index &- 1))
      }
      return UInt64(lanes.wrappedSum())
    }
    return half(from: start) | half(from: start &+ 32) << 32
  }
}

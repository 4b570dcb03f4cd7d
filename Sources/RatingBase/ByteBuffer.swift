/// A growable byte buffer. It is quicker than an array, which checks for shared storage on every append. Numbers in
/// markup are also written through it, so that they never depend on a locale.
@usableFromInline
package struct ByteBuffer: ~Copyable {
  @usableFromInline var start: UnsafeMutablePointer<UInt8>
  @usableFromInline var capacity: Int
  @usableFromInline var length = 0

  @usableFromInline package init(capacity: Int = 4_096) {
    self.capacity = capacity
    start = .allocate(capacity: capacity)
  }

  deinit { start.deallocate() }

  @inlinable package var count: Int { length }
  /// A view of the bytes, which is valid only until the buffer next changes.
  @inlinable package var contents: UnsafeRawBufferPointer { UnsafeRawBufferPointer(start: start, count: length) }
  package var bytes: [UInt8] { Array(UnsafeBufferPointer(start: start, count: length)) }
  package var string: String { String(decoding: UnsafeBufferPointer(start: start, count: length), as: UTF8.self) }

  /// Lends the contents as a C string. The caller must have appended the closing zero byte.
  @inlinable package func withCString<Result>(_ body: (UnsafePointer<CChar>) -> Result) -> Result {
    body(UnsafeRawPointer(start).assumingMemoryBound(to: CChar.self))
  }

  @inlinable package mutating func truncate(to count: Int = 0) { length = min(length, count) }

  package mutating func removeFirst(_ count: Int) {
    guard count > 0 else { return }
    length -= count
    UnsafeMutableRawPointer(start).copyMemory(from: start + count, byteCount: length)
  }

  /// Empties it for reuse, and gives its memory back if it held more than `limit` bytes.
  @inlinable package mutating func clear(keepingUpTo limit: Int) {
    if length > limit { self = ByteBuffer() } else { length = 0 }
  }

  /// Makes room for `count` more bytes and returns where they go.
  @inlinable @inline(__always) package mutating func extend(by count: Int) -> UnsafeMutablePointer<UInt8> {
    if length &+ count > capacity { grow(toHold: length + count) }
    defer { length &+= count }
    return start + length
  }

  @usableFromInline mutating func grow(toHold count: Int) {
    capacity = max(count, capacity * 2)
    let larger = UnsafeMutablePointer<UInt8>.allocate(capacity: capacity)
    larger.update(from: start, count: length)
    start.deallocate()
    start = larger
  }

  @inlinable @inline(__always) package mutating func append(byte: UInt8) { extend(by: 1).pointee = byte }

  @inlinable @inline(__always) package mutating func append(bytes: UnsafeRawBufferPointer) {
    guard let source = bytes.baseAddress else { return }
    UnsafeMutableRawPointer(extend(by: bytes.count)).copyMemory(from: source, byteCount: bytes.count)
  }

  @inlinable @inline(__always) package mutating func append(bytes: [UInt8]) {
    bytes.withUnsafeBytes { append(bytes: $0) }
  }

  @inlinable @inline(__always) package mutating func append(_ literal: StaticString) {
    append(bytes: UnsafeRawBufferPointer(start: literal.utf8Start, count: literal.utf8CodeUnitCount))
  }

  @inlinable package mutating func append(string: String) {
    var string = string
    string.withUTF8 { append(bytes: UnsafeRawBufferPointer($0)) }
  }

  /// Appends `units` ÷ 10^`places` with no trailing zeros. Without `leadingZero`, 0.5 is written as `.5`, which SVG
  /// allows.
  @inlinable @inline(__always)
  package mutating func append(decimal units: Int, places: Int = 0, leadingZero: Bool = true) {
    if units < 0 { append("-") }
    guard places == 0, units != 0, units.magnitude < 1_000 else {
      return append(units.magnitude, places: places, leadingZero: leadingZero)
    }
    // Whole numbers below 1,000 are most of an SVG, so their three digits are built in one word. The shift drops
    // leading zeros.
    let number = UInt32(truncatingIfNeeded: units.magnitude)
    let zeroCount = (number < 10 ? 1 : 0) &+ (number < 100 ? 1 : 0)
    let digits = (0x30_3030 | number / 100 | (number / 10 % 10) << 8 | (number % 10) << 16) &>> (8 &* zeroCount)
    UnsafeMutableRawPointer(extend(by: 4)).storeBytes(of: digits.littleEndian, as: UInt32.self)
    length &-= 1 &+ zeroCount
  }

  @usableFromInline mutating func append(_ units: UInt, places: Int, leadingZero: Bool) {
    var (rest, places) = (units, places)
    while places > 0, rest % 10 == 0 { (rest, places) = (rest / 10, places &- 1) }
    var (digitCount, bound): (Int, UInt) = (1, 10)
    while rest >= bound { (digitCount, bound) = (digitCount &+ 1, bound &* 10) }
    let wholeCount = max(digitCount &- places, leadingZero ? 1 : 0)
    let width = wholeCount &+ (places > 0 ? 1 &+ places : 0)
    let first = extend(by: width)
    var next = first + width
    func prependDigit() {
      next -= 1
      (next.pointee, rest) = (UInt8(truncatingIfNeeded: 48 &+ rest % 10), rest / 10)
    }
    if places > 0 {
      while next > first + wholeCount + 1 { prependDigit() }
      next -= 1
      next.pointee = UInt8(ascii: ".")
    }
    while next > first { prependDigit() }
  }

  /// Appends the low `digits` hexadecimal digits of `value`.
  @inlinable @inline(__always) package mutating func append(hex value: UInt64, digits: Int) {
    let (target, alphabet) = (extend(by: digits), StaticString("0123456789abcdef").utf8Start)
    for index in 0..<digits { target[index] = alphabet[Int(value &>> UInt64(4 * (digits - 1 - index)) & 15)] }
  }
}

/// Numbers an image's distinct pixel values in order of first appearance.
struct PixelNumbers: ~Copyable {
  /// The most values that are numbered. An image with this many is more like a photograph than a drawing, and gets no
  /// palette.
  static let capacity = 4_096
  private static let slotCount = 2 * capacity

  /// The values by number, with room for one more.
  private let storage = UnsafeMutablePointer<UInt32>.allocate(capacity: PixelNumbers.capacity + 1)
  private var count = 0
  /// A hash table: the value in the high half, then its number plus one.
  private let slots = UnsafeMutablePointer<UInt64>.allocate(capacity: PixelNumbers.slotCount)

  init() { slots.initialize(repeating: 0, count: Self.slotCount) }

  deinit {
    storage.deallocate()
    slots.deallocate()
  }

  /// Valid until the next change.
  var values: UnsafeBufferPointer<UInt32> { UnsafeBufferPointer(start: storage, count: count) }
  var isFull: Bool { count == Self.capacity }

  mutating func removeAll() {
    slots.update(repeating: 0, count: Self.slotCount)
    count = 0
  }

  /// The number of a pixel value, which is added if it is new. It must not be called once `isFull` is true.
  ///
  /// The processor cannot predict which values are new, so the same steps are taken for both.
  @inline(__always) mutating func number(of pixel: UInt32) -> Int {
    var index = Self.slot(of: pixel)
    var slot = slots[index]
    // The smaller of the two is zero for a free slot and for this value's own.
    while min(slot, slot >> 32 ^ UInt64(pixel)) != 0 {
      index = (index &+ 1) % Self.slotCount
      slot = slots[index]
    }
    let newCount = slot == 0 ? 1 : 0
    slot |= (UInt64(pixel) << 32 | UInt64(truncatingIfNeeded: count &+ 1)) &* UInt64(newCount)
    (slots[index], storage[count]) = (slot, pixel)
    count &+= newCount
    return Self.number(in: slot)
  }

  private static func slot(of pixel: UInt32) -> Int { Int((pixel &* 0x9E37_79B1) >> 19) }
  private static func number(in slot: UInt64) -> Int { Int(UInt16(truncatingIfNeeded: slot &- 1)) }
}

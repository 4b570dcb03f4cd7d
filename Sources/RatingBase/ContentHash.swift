/// A 64-bit hash that, unlike `Hasher`, is the same in every process, so it may appear in output. Not cryptographic.
@usableFromInline
package struct ContentHash: Sendable {
  @usableFromInline package var value: UInt64 = 0x243F_6A88_85A3_08D3

  @inlinable package init() {}

  package init(bytes: UnsafeRawBufferPointer) {
    combine(bytes: bytes)
  }

  package init(_ text: String) {
    combine(text)
  }

  @inlinable package mutating func combine(_ word: UInt64) {
    let product = (value ^ word).multipliedFullWidth(by: 0x9E37_79B9_7F4A_7C15)
    value = (product.high ^ product.low) &+ (value << 23 | value >> 41)
  }

  @inlinable package mutating func combine(_ number: Double) { combine(number.bitPattern) }

  package mutating func combine(_ text: String) {
    var text = text
    text.withUTF8 { combine(bytes: UnsafeRawBufferPointer($0)) }
  }

  package mutating func combine(bytes: UnsafeRawBufferPointer) {
    let wordCount = bytes.count / 8
    let word = { (index: Int) in bytes.loadUnaligned(fromByteOffset: index &* 8, as: UInt64.self) }
    // Four independent hashes take turns, because the processor can run their multiplications at the same time.
    var lanes = (self, self, self)
    for index in stride(from: 0, to: wordCount - 3, by: 4) {
      combine(word(index))
      lanes.0.combine(word(index &+ 1))
      lanes.1.combine(word(index &+ 2))
      lanes.2.combine(word(index &+ 3))
    }
    combine(lanes.0.value)
    combine(~lanes.1.value)
    combine(lanes.2.value.byteSwapped)
    for index in wordCount / 4 * 4..<wordCount { combine(word(index)) }
    combine(bytes[(wordCount * 8)...].reduce(0) { $0 << 8 | UInt64($1) })
    combine(UInt64(bytes.count))
  }
}

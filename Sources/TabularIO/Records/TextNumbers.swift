import RatingBase

/// Numbers distinct texts in order of first appearance.
///
/// It works on a record's own bytes. A dictionary would need a string made and hashed for each cell, which takes longer
/// than parsing the file. A lookup is inlined, because a row needs several.
@usableFromInline
package struct TextNumbers: ~Copyable {
  /// What stands before each text's bytes, so that one read of memory finds both.
  @usableFromInline struct Heading: BitwiseCopyable {
    @usableFromInline let hash: UInt64
    @usableFromInline let number: Int32
    @usableFromInline let length: Int32
  }

  package private(set) var count = 0
  /// Each text after its heading, padded to whole words.
  @usableFromInline var entries = ByteBuffer()
  /// An open hash table of where the entries start, in words, with -1 for a free slot. It is kept at most half full.
  @usableFromInline var slots = [Int32](repeating: -1, count: 64)

  /// Keeps the compiler from removing the reads of `prefetch`.
  private var prefetchChecksum: UInt8 = 0

  package init() {}

  @inlinable static var wordSize: Int { 8 }

  func copy() -> TextNumbers {
    var copy = TextNumbers()
    copy.count = count
    copy.entries.append(bytes: entries.contents)
    copy.slots = slots
    return copy
  }

  /// A new text gets the next number, which is `count` as it was before.
  ///
  /// - Parameter tag: Keeps equal texts apart that mean different things.
  @inlinable @inline(__always) package mutating func number(of text: UnsafeRawBufferPointer, tag: Int = 0) -> Int {
    knownNumber(of: text, tag: tag) ?? add(text, tag: tag)
  }

  package mutating func number(of text: String) -> Int {
    var text = text
    return text.withUTF8 { number(of: UnsafeRawBufferPointer($0)) }
  }

  @inlinable @inline(__always) package func knownNumber(of text: UnsafeRawBufferPointer, tag: Int = 0) -> Int? {
    let hash = Self.hash(of: text, tag: tag)
    var index = getFirstSlotIndex(for: hash)
    while case let start = slots[index], start >= 0 {
      let offset = Int(start) &* Self.wordSize
      let heading = entries.contents.loadUnaligned(fromByteOffset: offset, as: Heading.self)
      if heading.hash == hash, heading.length == text.count, hasText(text, at: offset &+ MemoryLayout<Heading>.size) {
        return Int(heading.number)
      }
      index = (index &+ 1) & (slots.count &- 1)
    }
    return nil
  }

  /// Brings the entries of `hashes` into the processor's cache. It fetches many at once, where a lookup waits for each.
  @inline(never) package mutating func prefetch(_ hashes: [UInt64]) {
    let starts = hashes.map { slots[getFirstSlotIndex(for: $0)] }
    let bytes = entries.contents
    for start in starts where start >= 0 {
      let offset = Int(start) * Self.wordSize
      // An entry may straddle two cache lines.
      prefetchChecksum &+= bytes[offset] &+ bytes[min(offset + 31, bytes.count - 1)]
    }
  }

  package static func hash(of text: String) -> UInt64 {
    var text = text
    return text.withUTF8 { hash(of: UnsafeRawBufferPointer($0)) }
  }

  @inlinable @inline(__always) package static func hash(of text: UnsafeRawBufferPointer, tag: Int = 0) -> UInt64 {
    var hash = ContentHash()
    hash.combine(UInt64(truncatingIfNeeded: tag &+ text.count &<< 32))
    var offset = 0
    while offset &+ wordSize < text.count {
      hash.combine(text.loadUnaligned(fromByteOffset: offset, as: UInt64.self))
      offset &+= wordSize
    }
    hash.combine(loadLastWord(of: text))
    return hash.value
  }

  /// The last 8 bytes, which may overlap the word before them. A shorter text is one big-endian number.
  @inlinable @inline(__always) static func loadLastWord(of text: UnsafeRawBufferPointer) -> UInt64 {
    let count = text.count
    if count >= wordSize { return text.loadUnaligned(fromByteOffset: count &- wordSize, as: UInt64.self) }
    if count >= 4 {
      let first = text.loadUnaligned(as: UInt32.self).bigEndian
      let last = text.loadUnaligned(fromByteOffset: count &- 4, as: UInt32.self).bigEndian
      return UInt64(first) &<< (8 &* (count &- 4)) | UInt64(last)
    }
    var word: UInt64 = 0
    for index in 0..<count { word = word &<< 8 | UInt64(text[index]) }
    return word
  }

  /// Whether the bytes of `entries` at `start` equal `text`. For a short text, this is quicker than a call to `memcmp`.
  @inlinable @inline(__always) func hasText(_ text: UnsafeRawBufferPointer, at start: Int) -> Bool {
    let stored = UnsafeRawBufferPointer(start: entries.contents.baseAddress?.advanced(by: start), count: text.count)
    var offset = 0
    while offset &+ Self.wordSize < text.count {
      let word = text.loadUnaligned(fromByteOffset: offset, as: UInt64.self)
      guard word == stored.loadUnaligned(fromByteOffset: offset, as: UInt64.self) else { return false }
      offset &+= Self.wordSize
    }
    return Self.loadLastWord(of: text) == Self.loadLastWord(of: stored)
  }

  @inlinable @inline(__always) func getFirstSlotIndex(for hash: UInt64) -> Int {
    Int(truncatingIfNeeded: hash) & (slots.count &- 1)
  }

  @usableFromInline mutating func add(_ text: UnsafeRawBufferPointer, tag: Int) -> Int {
    let start = Int32(entries.count / Self.wordSize)
    let heading = Heading(hash: Self.hash(of: text, tag: tag), number: Int32(count), length: Int32(text.count))
    withUnsafeBytes(of: heading) { entries.append(bytes: $0) }
    entries.append(bytes: text)
    while !entries.count.isMultiple(of: Self.wordSize) { entries.append(byte: 0) }
    insertEntry(at: start)
    count += 1
    if 2 * count > slots.count { grow() }
    return count - 1
  }

  private mutating func insertEntry(at start: Int32) {
    let heading = entries.contents.loadUnaligned(fromByteOffset: Int(start) * Self.wordSize, as: Heading.self)
    var index = getFirstSlotIndex(for: heading.hash)
    while slots[index] >= 0 { index = (index + 1) & (slots.count - 1) }
    slots[index] = start
  }

  private mutating func grow() {
    let starts = slots.filter { $0 >= 0 }
    slots = Array(repeating: -1, count: 2 * slots.count)
    for start in starts { insertEntry(at: start) }
  }
}

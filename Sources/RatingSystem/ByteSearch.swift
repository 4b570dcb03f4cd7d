import Glibc

/// Searches that call the C library, which compares many bytes at once and so is quicker than Swift's own searches.
extension UnsafeRawBufferPointer {
  /// The first place of `byte` from `start` on.
  package func firstIndex(of byte: UInt8, from start: Int) -> Int? {
    guard let baseAddress, start < count else { return nil }
    return memchr(baseAddress + start, Int32(byte), count - start).map { UnsafeRawPointer($0) - baseAddress }
  }

  /// The index after the next line feed from `start` on.
  package func findEndOfLine(from start: Int) -> Int? { firstIndex(of: 10, from: start).map { $0 + 1 } }

  func forEachIndex(of byte: UInt8, _ body: (Int) -> Void) {
    var start = 0
    while let found = firstIndex(of: byte, from: start) {
      body(found)
      start = found + 1
    }
  }

  package func contains(word: StaticString) -> Bool {
    let word = UnsafeRawBufferPointer(start: word.utf8Start, count: word.utf8CodeUnitCount)
    var start = 0
    while let found = firstIndex(of: word[0], from: start) {
      if word.hasSameBytes(as: UnsafeRawBufferPointer(rebasing: self[found...].prefix(word.count))) { return true }
      start = found + 1
    }
    return false
  }

  package func hasSameBytes(as other: UnsafeRawBufferPointer) -> Bool {
    guard let baseAddress, let otherAddress = other.baseAddress else { return count == other.count }
    return count == other.count && memcmp(baseAddress, otherAddress, count) == 0
  }
}

extension UnsafePointer<CChar> {
  package func equals(_ text: StaticString) -> Bool { strcmp(self, text.characters) == 0 }
  package func equalsInAnyCase(_ text: StaticString) -> Bool { strcasecmp(self, text.characters) == 0 }
  package func contains(_ other: UnsafePointer<CChar>) -> Bool { strstr(self, other) != nil }
}

extension StaticString {
  @inlinable package var characters: UnsafePointer<CChar> {
    UnsafeRawPointer(utf8Start).assumingMemoryBound(to: CChar.self)
  }
}

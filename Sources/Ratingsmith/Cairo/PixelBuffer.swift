extension UnsafeMutableBufferPointer<UInt32> {
  /// For the C libraries that take pixels as bytes: blue, green, red and alpha.
  var firstByte: UnsafeMutablePointer<UInt8>? {
    UnsafeMutableRawPointer(baseAddress)?.assumingMemoryBound(to: UInt8.self)
  }

  func replaceEach(_ change: (UInt32) -> UInt32) {
    for index in indices { self[index] = change(self[index]) }
  }
}

extension UnsafeBufferPointer<UInt32> {
  /// Whether every ARGB pixel has an alpha of 255.
  var isOpaque: Bool { reduce(0xFF00_0000, &) == 0xFF00_0000 }
}

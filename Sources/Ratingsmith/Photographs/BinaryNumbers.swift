extension Collection<UInt8> {
  /// The unsigned number that starts `offset` bytes in. Bytes past the end are left out.
  func number(at offset: Int, length: Int, isBigEndian: Bool = true) -> Int {
    let digits = Array(dropFirst(offset).prefix(length))
    return (isBigEndian ? digits : digits.reversed()).reduce(0) { $0 << 8 | Int($1) }
  }
}

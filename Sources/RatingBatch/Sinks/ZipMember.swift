import RatingLayout

/// One file in a zip, and the records that describe it. The sections named are those of PKWARE's APPNOTE.
struct ZipMember {
  let name: String
  let size: Int
  /// Nil if it is stored as it is.
  let deflatedSize: Int?
  let checksum: UInt32
  /// Where its header starts, among the members that were prepared with it.
  let offset: Int

  /// A field of four bytes that holds this says that the real number is in a Zip64 record.
  private static let overflow = 0xFFFF_FFFF
  /// The versions of the format that brought deflate and Zip64.
  private static let (plainVersion, zip64Version) = (20, 45)
  /// Says that the attributes are a Unix file's.
  private static let madeOnUnix = 3 << 8 | zip64Version

  /// The local file header (4.3.7).
  func appendHeader(to bytes: inout ByteBuffer) {
    let longNumbers = size >= Self.overflow ? [size, deflatedSize ?? size] : []
    bytes.append("PK\u{3}\u{4}")
    appendSharedFields(longNumbers: longNumbers, to: &bytes)
    appendName(longNumbers: longNumbers, to: &bytes)
  }

  /// The central directory header (4.3.12).
  ///
  /// - Parameter earlierByteCount: The length of the file before the members that were prepared with this one.
  func appendDirectoryEntry(after earlierByteCount: Int, to bytes: inout ByteBuffer) {
    let start = earlierByteCount + offset
    let longNumbers = max(size, start) >= Self.overflow ? [size, deflatedSize ?? size, start] : []
    let readableFile = 0o100644 << 16
    bytes.append("PK\u{1}\u{2}")
    bytes.append(Self.madeOnUnix, width: 2)
    appendSharedFields(longNumbers: longNumbers, to: &bytes)
    // The comment's length, the disk and the internal attributes.
    bytes.append(0, width: 6)
    bytes.append(readableFile, width: 4)
    bytes.append(longNumbers.isEmpty ? start : Self.overflow, width: 4)
    appendName(longNumbers: longNumbers, to: &bytes)
  }

  /// The records that say where the directory is (4.3.14 to 4.3.16). Their zeros are the numbers of disks.
  static func appendEnding(memberCount: Int, directory: Range<Int>, to bytes: inout ByteBuffer) {
    if memberCount >= 0xFFFF || directory.upperBound >= overflow {
      let remainingLength = 44
      bytes.append("PK\u{6}\u{6}")
      bytes.append(remainingLength, width: 8)
      for version in [madeOnUnix, zip64Version] { bytes.append(version, width: 2) }
      for number in [0, memberCount, memberCount, directory.count, directory.lowerBound] {
        bytes.append(number, width: 8)
      }
      let diskCount = 1
      bytes.append("PK\u{6}\u{7}")
      bytes.append(0, width: 4)
      bytes.append(directory.upperBound, width: 8)
      bytes.append(diskCount, width: 4)
    }
    bytes.append("PK\u{5}\u{6}")
    for number in [0, 0, memberCount, memberCount] { bytes.append(min(number, 0xFFFF), width: 2) }
    for number in [directory.count, directory.lowerBound] { bytes.append(min(number, overflow), width: 4) }
    // The comment's length.
    bytes.append(0, width: 2)
  }

  private func appendSharedFields(longNumbers: [Int], to bytes: inout ByteBuffer) {
    // A zip holds local times, which would depend on the time zone, so every member gets the earliest there is.
    let (hasUTF8Name, midnight, firstDayOf1980) = (1 << 11, 0, 1 << 5 | 1)
    let (stored, deflated) = (0, 8)
    bytes.append(longNumbers.isEmpty ? Self.plainVersion : Self.zip64Version, width: 2)
    bytes.append(hasUTF8Name, width: 2)
    bytes.append(deflatedSize == nil ? stored : deflated, width: 2)
    bytes.append(midnight, width: 2)
    bytes.append(firstDayOf1980, width: 2)
    bytes.append(Int(checksum), width: 4)
    bytes.append(longNumbers.isEmpty ? deflatedSize ?? size : Self.overflow, width: 4)
    bytes.append(longNumbers.isEmpty ? size : Self.overflow, width: 4)
    bytes.append(name.utf8.count, width: 2)
    bytes.append(longNumbers.isEmpty ? 0 : 4 + 8 * longNumbers.count, width: 2)
  }

  /// Any numbers too long for their fields follow the name, in the Zip64 extra field (4.5.3).
  private func appendName(longNumbers: [Int], to bytes: inout ByteBuffer) {
    bytes.append(string: name)
    guard !longNumbers.isEmpty else { return }
    let zip64Tag = 1
    bytes.append(zip64Tag, width: 2)
    bytes.append(8 * longNumbers.count, width: 2)
    for number in longNumbers { bytes.append(number, width: 8) }
  }
}

extension ByteBuffer {
  /// Appends a number in so many bytes, the lowest first.
  fileprivate mutating func append(_ number: Int, width: Int) {
    withUnsafeBytes(of: number.littleEndian) { append(bytes: UnsafeRawBufferPointer(rebasing: $0.prefix(width))) }
  }
}

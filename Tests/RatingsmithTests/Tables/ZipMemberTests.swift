import RatingLayout
import Testing

@testable import RatingBatch

/// The records for files past 4 GB, which are too large to write in a test. The offsets are those of PKWARE's APPNOTE.
struct ZipMemberTests {
  private func number(_ bytes: [UInt8], at offset: Int, width: Int) -> Int {
    bytes[offset..<offset + width].reversed().reduce(0) { $0 << 8 | Int($1) }
  }

  @Test func aFarMemberHasItsNumbersInTheExtraField() {
    var buffer = ByteBuffer()
    ZipMember(name: "a", size: 900, deflatedSize: 400, checksum: 7, offset: 10)
      .appendDirectoryEntry(after: 5_000_000_000, to: &buffer)
    let entry = buffer.bytes
    #expect([20, 24, 42].map { number(entry, at: $0, width: 4) } == [0xFFFF_FFFF, 0xFFFF_FFFF, 0xFFFF_FFFF])
    #expect([30, 47, 49].map { number(entry, at: $0, width: 2) } == [28, 1, 24])
    #expect([51, 59, 67].map { number(entry, at: $0, width: 8) } == [900, 400, 5_000_000_010])
    #expect(entry.count == 75)
  }

  @Test func aFarDirectoryIsFoundThroughTheLongEnding() {
    var buffer = ByteBuffer()
    ZipMember.appendEnding(memberCount: 3, directory: 5_000_000_000..<5_000_000_200, to: &buffer)
    let ending = buffer.bytes
    #expect([32, 40, 48, 64].map { number(ending, at: $0, width: 8) } == [3, 200, 5_000_000_000, 5_000_000_200])
    #expect(number(ending, at: 76 + 16, width: 4) == 0xFFFF_FFFF && ending.count == 76 + 22)
  }
}

import CDeflate
import CISAL
import RatingLayout

/// Deflates bytes, for PNG and zip files. One thread uses it at a time.
package final class Compressor {
  package enum Effort {
    /// ISA-L, which takes a third to a tenth of libdeflate's time for a tenth to a half more bytes.
    case quick
    /// libdeflate, which spends as long on a run of empty pixels as on detail.
    case careful(level: Int32)
  }

  /// What goes around the compressed bytes.
  package enum Wrapper { case zlib, bare }

  /// The start of a stream that is compressed in parts.
  package struct PartialStream: ~Copyable {
    fileprivate var bytes = ByteBuffer(capacity: 16)
    /// The Adler-32 of the input so far.
    fileprivate var checksum: UInt32 = 1

    package init() {}
  }

  private let wrapper: Wrapper
  private var carefulByLevel: [Int32: OpaquePointer] = [:]
  /// Mapped on first use, at an address that does not affect ISA-L's output.
  private var stream: UnsafeMutablePointer<isal_zstream>?
  private let memory = UnsafeMutablePointer<UInt8>.allocate(capacity: Int(isalLevel1MemorySize))

  package init(wrapper: Wrapper) {
    self.wrapper = wrapper
  }

  deinit {
    for compressor in carefulByLevel.values { libdeflate.free_compressor(compressor) }
    if let stream { isalUnmapStream(stream) }
    memory.deallocate()
  }

  /// The CRC-32 that both formats use. `earlier` is that of any bytes that came before these.
  package static func checksum(of bytes: UnsafeRawBufferPointer, after earlier: UInt32 = 0) throws -> UInt32 {
    try libdeflate.require()
    return bytes.isEmpty ? earlier : libdeflate.crc32(earlier, bytes.baseAddress, bytes.count)
  }

  /// Compresses `input` as the next part of `stream`. Returns false, and does nothing, if ISA-L is not installed.
  func append(_ input: UnsafeRawBufferPointer, to stream: inout PartialStream) throws -> Bool {
    guard isal.isAvailable else { return false }
    let isFirst = stream.bytes.count == 0
    var checksum = stream.checksum
    try write(input, into: &stream.bytes) {
      compressQuickly(input, isFirst: isFirst, isLast: false, checksum: &checksum, into: $0, room: $1)
    }
    stream.checksum = checksum
    return true
  }

  /// Writes a whole stream. If `stream` has parts, `input` is its last one and `effort` is ignored.
  package func compress(
    _ input: UnsafeRawBufferPointer, after stream: borrowing PartialStream = PartialStream(), effort: Effort,
    into output: inout ByteBuffer
  ) throws {
    let isFirst = stream.bytes.count == 0
    var checksum = stream.checksum
    output.append(bytes: stream.bytes.contents)
    try write(input, into: &output) { target, room in
      switch isFirst ? effort : .quick {
      case .quick where isal.isAvailable:
        compressQuickly(input, isFirst: isFirst, isLast: true, checksum: &checksum, into: target, room: room)
      // Without ISA-L, libdeflate's lowest level does the same job more slowly.
      case .quick: compressCarefully(input, level: 1, into: target, room: room)
      case .careful(let level): compressCarefully(input, level: level, into: target, room: room)
      }
    }
  }

  /// - Parameter compress: Gets a buffer and its capacity, and returns the number of bytes written, or 0 on failure.
  private func write(
    _ input: UnsafeRawBufferPointer, into output: inout ByteBuffer, compress: (UnsafeMutablePointer<UInt8>, Int) -> Int
  ) throws {
    try libdeflate.require()
    // Data that cannot be compressed is stored as it is, with a few extra bytes for each block, so this is always
    // enough room.
    let (start, room) = (output.count, input.count + input.count / 100 + 1_024)
    let count = compress(output.extend(by: room), room)
    guard count > 0 else { throw RatingsmithError("a file could not be compressed", kind: .system) }
    output.truncate(to: start + count)
  }

  /// The number of bytes written, or 0 on failure.
  private func compressCarefully(
    _ input: UnsafeRawBufferPointer, level: Int32, into target: UnsafeMutablePointer<UInt8>, room: Int
  ) -> Int {
    if carefulByLevel[level] == nil { carefulByLevel[level] = libdeflate.alloc_compressor(level) }
    let compress = wrapper == .zlib ? libdeflate.zlib_compress : libdeflate.deflate_compress
    return carefulByLevel[level].map { compress($0, input.baseAddress, input.count, target, room) } ?? 0
  }

  /// The number of bytes written, or 0 on failure.
  private func compressQuickly(
    _ input: UnsafeRawBufferPointer, isFirst: Bool, isLast: Bool, checksum: inout UInt32,
    into target: UnsafeMutablePointer<UInt8>, room: Int
  ) -> Int {
    if stream == nil { stream = isalMapStream(UInt32(truncatingIfNeeded: Int(bitPattern: memory) >> 4)) }
    guard let stream else { return 0 }
    // ISA-L's init function does not reset all of the state. Unless it is zeroed, what the last image left changes the
    // bytes of about one image in 200.
    UnsafeMutableRawPointer(stream).initializeMemory(as: UInt8.self, repeating: 0, count: isalStreamSize)
    isal.deflate_stateless_init(stream)
    stream.pointee.level = 1
    stream.pointee.level_buf = memory
    stream.pointee.level_buf_size = isalLevel1MemorySize
    stream.pointee.end_of_stream = isLast ? 1 : 0
    stream.pointee.flush = UInt16(isLast ? NO_FLUSH : FULL_FLUSH)
    stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress?.assumingMemoryBound(to: UInt8.self))
    stream.pointee.avail_in = UInt32(input.count)
    // ISA-L could write zlib's header and checksum itself, but libdeflate works the checksum out far faster.
    let headerSize = wrapper == .zlib && isFirst ? 2 : 0
    let checksumSize = wrapper == .zlib && isLast ? 4 : 0
    stream.pointee.next_out = target + headerSize
    stream.pointee.avail_out = UInt32(room - headerSize - checksumSize)
    guard isal.deflate_stateless(stream) == COMP_OK else { return 0 }
    let end = headerSize + Int(stream.pointee.total_out)
    if headerSize > 0 { (target[0], target[1]) = (0x78, 0x01) }
    if wrapper == .zlib, !input.isEmpty { checksum = libdeflate.adler32(checksum, input.baseAddress, input.count) }
    if checksumSize > 0 {
      UnsafeMutableRawPointer(target).storeBytes(of: checksum.bigEndian, toByteOffset: end, as: UInt32.self)
    }
    return end + checksumSize
  }
}

import CZlib
import RatingBase
import RatingSystem

private let zlib = LazyLibrary(ZlibAPI(), debianPackage: "zlib1g", load: loadZlibAPI)

enum Gzip {
  /// Hands the file's contents to `body`, piece by piece. Several gzip files that were joined are read as one.
  static func read(_ file: InputFile, _ body: (UnsafeRawBufferPointer) throws -> Void) throws {
    try zlib.require()
    let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
    let output = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: 1 << 17)
    stream.initialize(to: z_stream())
    defer {
      _ = zlib.inflateEnd(stream)
      stream.deallocate()
      output.deallocate()
    }
    // Adding 16 to the size of the window asks for gzip's wrapper, whose checksum is then verified.
    var status = zlib.inflateInit2_(stream, 16 + MAX_WBITS, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size))
    let damaged = RatingsmithError("the gzip file is damaged or cut short", hint: "Fetch or compress it again.")
    try file.read { piece in
      stream.pointee.next_in = UnsafeMutablePointer(mutating: piece.baseAddress?.assumingMemoryBound(to: UInt8.self))
      stream.pointee.avail_in = UInt32(piece.count)
      repeat {
        if status == Z_STREAM_END {
          // Tape archivers and block devices pad a file with zeros, which gzip ignores too.
          while stream.pointee.avail_in > 0, stream.pointee.next_in.pointee == 0 {
            stream.pointee.next_in += 1
            stream.pointee.avail_in -= 1
          }
          guard stream.pointee.avail_in > 0 else { return }
          status = zlib.inflateReset(stream)
        }
        (stream.pointee.next_out, stream.pointee.avail_out) = (output.baseAddress, UInt32(output.count))
        status = zlib.inflate(stream, Z_NO_FLUSH)
        guard [Z_OK, Z_STREAM_END, Z_BUF_ERROR].contains(status) else { throw damaged }
        try body(UnsafeRawBufferPointer(start: output.baseAddress, count: output.count - Int(stream.pointee.avail_out)))
      } while stream.pointee.avail_in > 0 || stream.pointee.avail_out == 0 && status != Z_STREAM_END
    }
    guard status == Z_STREAM_END else { throw damaged }
  }
}

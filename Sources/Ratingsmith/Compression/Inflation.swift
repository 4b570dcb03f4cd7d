import CDeflate
import RatingLayout

/// What became of compressed bytes that may unpack to no more than the limit for an icon or another asset.
enum Inflation {
  case bytes([UInt8])
  case tooLarge
  case damaged

  enum Wrapper { case gzip, zlib }

  init(of compressed: [UInt8], in wrapper: Wrapper) throws {
    try libdeflate.require()
    let decompressor = libdeflate.alloc_decompressor()
    defer { libdeflate.free_decompressor(decompressor) }
    let decompress = wrapper == .gzip ? libdeflate.gzip_decompress : libdeflate.zlib_decompress
    self = withUnsafeTemporaryAllocation(of: UInt8.self, capacity: Limits.assetBytes) { room in
      var count = 0
      return switch decompress(decompressor, compressed, compressed.count, room.baseAddress, room.count, &count) {
      case LIBDEFLATE_SUCCESS: .bytes(Array(room.prefix(count)))
      case LIBDEFLATE_INSUFFICIENT_SPACE: .tooLarge
      default: .damaged
      }
    }
  }
}

import CJPEG
import RatingLayout

enum JPEGEncoder {
  /// Encodes opaque ARGB pixels. Colour keeps its full resolution (4:4:4), since halving it smears stars and text.
  static func encode(
    _ pixels: UnsafeBufferPointer<UInt32>, width: Int, quality: Int, dpi: Double? = nil, into output: inout ByteBuffer
  )
    throws
  {
    let (errors, height) = (try JPEGTrouble(), pixels.count / width)
    let info = UnsafeMutablePointer<jpeg_compress_struct>.allocate(capacity: 1)
    info.initialize(to: jpeg_compress_struct())
    info.pointee.err = errors.manager
    var (file, count): (JSAMPROW?, UInt) = (nil, 0)
    defer {
      libjpeg.destroy_compress(info)
      info.deallocate()
    }
    let failure = { RatingsmithError("libjpeg failed: \(errors.lastMessage)", kind: .system) }
    guard jpegStartWriting(libjpeg.functions, info, JCS_EXT_BGRX, Int32(quality)) else { throw failure() }
    (info.pointee.image_width, info.pointee.image_height) = (JDIMENSION(width), JDIMENSION(height))
    (info.pointee.comp_info[0].h_samp_factor, info.pointee.comp_info[0].v_samp_factor) = (1, 1)
    if let dpi {
      info.pointee.density_unit = 1
      info.pointee.X_density = UInt16(dpi.rounded().clamped(to: 1...65_535))
      info.pointee.Y_density = info.pointee.X_density
    }
    let start = UnsafeMutableBufferPointer(mutating: pixels).firstByte
    var rows = (0..<height).map { start?.advanced(by: 4 * width * $0) }
    guard jpegWriteRows(libjpeg.functions, info, &rows, &file, &count) else { throw failure() }
    output.append(bytes: UnsafeRawBufferPointer(start: file, count: Int(count)))
    file?.deallocate()
  }
}

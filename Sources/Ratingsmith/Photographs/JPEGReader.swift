import CJPEG
import RatingLayout
import StarGeometry

enum JPEGReader: BitmapReader {
  static func header(of bytes: [UInt8]) -> BitmapHeader {
    var header = BitmapHeader()
    let profileLabel = "ICC_PROFILE\0".utf8
    var profilePieces: [ArraySlice<UInt8>] = []
    for (marker, body) in segments(of: bytes) {
      switch marker {
      case 0xE1 where body.starts(with: "Exif\0".utf8):
        header.orientation = Orientation(exif: body)
      case 0xE2 where body.starts(with: profileLabel):
        profilePieces.append(body.dropFirst(profileLabel.count))
      // These markers start a frame.
      case 0xC0...0xC3, 0xC5...0xC7, 0xC9...0xCB, 0xCD...0xCF:
        guard header.storedSize == Size(0) else { continue }
        header.storedSize = Size(
          width: Double(body.number(at: 3, length: 2)), height: Double(body.number(at: 1, length: 2)))
        header.channels = [1: .grey, 4: .cmyk][body.number(at: 5, length: 1)] ?? .rgb
      default: break
      }
    }
    // Each piece starts with its number and the number of pieces.
    header.profile = profilePieces.sorted { $0.first ?? 0 < $1.first ?? 0 }.flatMap { $0.dropFirst(2) }
    return header
  }

  /// The pixels of a CMYK file hold its four inks, inverted as Adobe's programs store them.
  static func decode(_ bytes: [UInt8], header: BitmapHeader, part: Rect, size: Size) throws -> DecodedPart {
    let trouble = try JPEGTrouble()
    let info = UnsafeMutablePointer<jpeg_decompress_struct>.allocate(capacity: 1)
    info.initialize(to: jpeg_decompress_struct())
    info.pointee.err = trouble.manager
    defer {
      libjpeg.destroy_decompress(info)
      info.deallocate()
    }
    let check = { (succeeded: Bool) in
      guard !succeeded else { return }
      throw trouble.lastMessage.hasPrefix("Unsupported")
        ? RatingsmithError(
          "the JPEG's encoding cannot be read (\(trouble.lastMessage))", hint: "Save it as an ordinary JPEG.")
        : RatingsmithError(damaged: "JPEG")
    }
    // libjpeg scales by eighths as it decodes. Six and seven eighths take longer than the whole.
    let eighths = (8 * max(size.width / part.width, size.height / part.height)).rounded(.up)
    let scale = eighths > 5 ? 1 : eighths / 8
    let (reduced, part) = (header.storedSize.wholePixels(scale: scale), part.transformed(scale: scale))
    // The margin gives the pixels at the part's edges the same neighbours as in the whole picture.
    let area = part.inset(by: -4).roundedOutward
    let (top, bottom) = (JDIMENSION(max(0, area.minY)), JDIMENSION(min(reduced.height, area.maxY)))
    var left = JDIMENSION(max(0, area.minX))
    var width = JDIMENSION(min(reduced.width, area.maxX)) - left

    return try bytes.withUnsafeBufferPointer { bytes in
      try check(jpegReadHeader(libjpeg.functions, info, bytes.baseAddress, UInt(bytes.count)))
      try check(
        Size(width: Double(info.pointee.image_width), height: Double(info.pointee.image_height)) == header.storedSize)
      // libjpeg-turbo 2.1 cannot decode part of an image that has a sampling factor above 2: `jpeg_crop_scanline` leaves
      // pixels uninitialised, and `jpeg_skip_scanlines` loses its position or never returns.
      let decodesPartially = max(info.pointee.max_h_samp_factor, info.pointee.max_v_samp_factor) <= 2
      if !decodesPartially {
        left = 0
        width = JDIMENSION(reduced.width)
      }
      (info.pointee.scale_num, info.pointee.scale_denom) = (UInt32(8 * scale), 8)
      info.pointee.out_color_space = header.channels == .cmyk ? JCS_CMYK : JCS_EXT_BGRA
      try check(jpegStartReading(libjpeg.functions, info, &left, &width))
      let image = try CairoSurface(width: Int(width), height: Int(bottom - top))
      try check(
        image.changePixels { jpegReadRows(libjpeg.functions, info, top, bottom - top, decodesPartially, $0.firstByte) })
      // The last row is read too, so that a file that is cut short is an error whatever part of it shows.
      if case let last = info.pointee.output_height - 1, bottom <= last {
        var row = [UInt8](repeating: 0, count: 4 * Int(width))
        try check(jpegReadRows(libjpeg.functions, info, last, 1, decodesPartially, &row))
      }
      guard !lacksPixels(info.pointee, trouble: trouble) else { throw RatingsmithError(damaged: "JPEG") }
      return (image, part.transformed(offset: Point(x: -Double(left), y: -Double(top))))
    }
  }

  /// libjpeg goes on past missing data, and fills in grey. Its other warnings, such as of stray bytes between segments
  /// or of a missing end marker, leave the picture whole.
  private static func lacksPixels(_ info: jpeg_decompress_struct, trouble: JPEGTrouble) -> Bool {
    if trouble.hasWarned(of: JWRN_HIT_MARKER, JWRN_HUFF_BAD_CODE, JWRN_ARITH_BAD_CODE, JWRN_MUST_RESYNC) { return true }
    guard trouble.hasWarned(of: JWRN_JPEG_EOF) else { return false }
    // A file may also stop exactly between two scans. A colour then has no table, or in a progressive file some
    // coefficient has not had its last bit. Arithmetic coding never notices that its data has run out.
    let components = UnsafeBufferPointer(start: info.comp_info, count: Int(info.num_components))
    let missingBits = UnsafeRawBufferPointer(
      start: info.coef_bits, count: info.coef_bits == nil ? 0 : components.count * 64 * 4)
    return info.arith_code != 0 || components.contains { $0.quant_table == nil } || missingBits.contains { $0 != 0 }
  }

  /// The segments before the first scan. Each is 0xFF, a marker, and a length that counts its own two bytes.
  private static func segments(of bytes: [UInt8]) -> [(marker: UInt8, body: ArraySlice<UInt8>)] {
    var (found, offset) = ([(marker: UInt8, body: ArraySlice<UInt8>)](), 2)
    while offset + 4 <= bytes.count {
      let marker = bytes[offset + 1]
      // Padding, and the markers that have no length.
      guard bytes[offset] == 0xFF, (0xC0..<0xFF).contains(marker), !(0xD0...0xD9).contains(marker) else {
        offset += 1
        continue
      }
      if marker == 0xDA { break }
      let length = max(2, bytes.number(at: offset + 2, length: 2))
      if length > 2 { found.append((marker, bytes[(offset + 4)...].prefix(length - 2))) }
      offset += 2 + length
    }
    return found
  }
}

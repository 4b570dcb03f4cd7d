import CWebP
import RatingLayout

enum WebPEncoder {
  /// Encodes premultiplied ARGB pixels, at a quality from 1 to 100 or, if that is nil, without loss.
  static func encode(
    _ pixels: UnsafeBufferPointer<UInt32>, width: Int, inks: Inks, quality: Int?, dpi: Double? = nil,
    into output: inout ByteBuffer
  ) throws {
    try webP.require()
    let (width, height) = (Int32(width), Int32(pixels.count / width))
    guard max(width, height) <= WEBP_MAX_DIMENSION else {
      throw RatingsmithError(
        "the image would be \(width)×\(height) pixels, past WebP's limit of 16,383 pixels a side",
        hint: "Lower \(option: "scale"), or write a PNG.")
    }
    var (config, picture, file) = (WebPConfig(), WebPPicture(), WebPMemoryWriter())
    webP.MemoryWriterInit(&file)
    defer {
      webP.PictureFree(&picture)
      webP.MemoryWriterClear(&file)
    }
    // Without loss, the quality is an effort, and this is libwebp's usual one.
    let isReady =
      webP.ConfigInitInternal(&config, WEBP_PRESET_DEFAULT, Float(quality ?? 70), WEBP_ENCODER_ABI_VERSION) != 0
      && webP.PictureInitInternal(&picture, WEBP_ENCODER_ABI_VERSION) != 0
    (config.lossless, picture.use_argb) = quality == nil ? (1, 1) : (0, 0)
    // On a photograph, method 2 takes under half the time of the usual 4, for a few percent more bytes.
    if quality != nil { config.method = 2 }
    (picture.width, picture.height, picture.writer) = (width, height, webP.MemoryWrite)
    let isDone = withUnsafeMutablePointer(to: &file) { file in
      picture.custom_ptr = UnsafeMutableRawPointer(file)
      return isReady && importPixels(pixels, inks: inks, into: &picture) && webP.Encode(&config, &picture) != 0
    }
    guard isDone else { throw RatingsmithError("libwebp could not compress the image", kind: .system) }
    let bytes = UnsafeRawBufferPointer(start: file.mem, count: file.size)
    guard let dpi else { return output.append(bytes: bytes) }
    output.append(bytes: WebPResolution.add(dpi: dpi, to: Array(bytes), width: Int(width), height: Int(height)))
  }

  /// An opaque image needs no copy with straight alpha, and libwebp converts it faster if told that it has none.
  private static func importPixels(_ pixels: UnsafeBufferPointer<UInt32>, inks: Inks, into picture: inout WebPPicture)
    -> Bool
  {
    let stride = 4 * picture.width
    guard !pixels.isOpaque else {
      return webP.PictureImportBGRX(&picture, UnsafeMutableBufferPointer(mutating: pixels).firstByte, stride) != 0
    }
    var straight = inks.unpremultiply(pixels)
    return straight.withUnsafeMutableBufferPointer { webP.PictureImportBGRA(&picture, $0.firstByte, stride) } != 0
  }
}

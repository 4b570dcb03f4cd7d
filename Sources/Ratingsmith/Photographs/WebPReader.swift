import CWebP
import RatingLayout
import StarGeometry

enum WebPReader: BitmapReader {
  static func header(of bytes: [UInt8]) throws -> BitmapHeader {
    try webP.require()
    var features = WebPBitstreamFeatures()
    guard webP.GetFeaturesInternal(bytes, bytes.count, &features, WEBP_DECODER_ABI_VERSION) == VP8_STATUS_OK else {
      throw RatingsmithError(damaged: "WebP")
    }
    guard features.has_animation == 0 else {
      throw RatingsmithError("the WebP is animated", hint: "Save one frame of it.")
    }
    var header = BitmapHeader(
      storedSize: Size(width: Double(features.width), height: Double(features.height)),
      mayHaveAlpha: features.has_alpha != 0)
    // Each chunk is a name, a length and a body, padded to an even length.
    var rest = bytes.dropFirst(12)
    while rest.count >= 8 {
      let length = rest.number(at: 4, length: 4, isBigEndian: false)
      let body = rest.dropFirst(8).prefix(length)
      if rest.starts(with: "EXIF".utf8) { header.orientation = Orientation(exif: body) }
      if rest.starts(with: "ICCP".utf8) { header.profile = Array(body) }
      rest = rest.dropFirst(8 + length + length % 2)
    }
    return header
  }

  static func decode(_ bytes: [UInt8], header: BitmapHeader, part: Rect, size: Size) throws -> DecodedPart {
    var config = WebPDecoderConfig()
    guard webP.InitDecoderConfigInternal(&config, WEBP_DECODER_ABI_VERSION) != 0 else {
      throw RatingsmithError("the installed version of libwebp cannot be used", kind: .system)
    }
    // libwebp crops at even pixels, which goes unseen only if they are then at least halved.
    let reduces = part.width >= 2 * size.width && part.height >= 2 * size.height
    if reduces {
      let crop = part.roundedInward
      (config.options.use_cropping, config.options.use_scaling) = (1, 1)
      (config.options.crop_left, config.options.crop_top) = (Int32(crop.minX), Int32(crop.minY))
      (config.options.crop_width, config.options.crop_height) = (Int32(crop.width), Int32(crop.height))
      (config.options.scaled_width, config.options.scaled_height) = (Int32(size.width), Int32(size.height))
    }
    let decodedSize = reduces ? size : header.storedSize
    let image = try CairoSurface(width: Int(decodedSize.width), height: Int(decodedSize.height))
    let status = image.changePixels { pixels in
      config.output.colorspace = MODE_bgrA
      config.output.is_external_memory = 1
      config.output.u.RGBA = WebPRGBABuffer(
        rgba: pixels.firstByte,
        stride: Int32(image.width * 4), size: image.byteCount)
      return webP.Decode(bytes, bytes.count, &config)
    }
    guard status == VP8_STATUS_OK else { throw RatingsmithError(damaged: "WebP") }
    return (image, reduces ? Rect(size: size) : part)
  }
}

extension Rect {
  fileprivate var roundedInward: Rect {
    Rect(minX: minX.rounded(.up), minY: minY.rounded(.up), maxX: maxX.rounded(.down), maxY: maxY.rounded(.down))
  }
}

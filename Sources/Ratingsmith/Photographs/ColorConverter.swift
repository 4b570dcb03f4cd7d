import CLittleCMS
import RatingLayout

/// Converts pixels from an embedded ICC profile to sRGB. A profile that is damaged, or is for other channels than the
/// picture has, is passed over, as it is in browsers.
final class ColorConverter {
  private struct Key: Hashable {
    let profile: [UInt8]
    let channels: BitmapHeader.Channels
  }

  /// A transform takes a millisecond or more to build, and the pictures of a batch mostly share a profile. Nil means
  /// that there is nothing to do.
  private var transforms = BoundedCache<Key, ColorTransform?>(budget: 4)

  /// Converts a colour or a greyscale image.
  func convert(_ image: CairoSurface, from header: BitmapHeader) throws {
    guard let transform = try transform(for: Key(profile: header.profile, channels: header.channels)) else { return }
    image.changePixels { pixels in
      if header.mayHaveAlpha { pixels.replaceEach { RGBA(argb: $0).unpremultiplied.argb } }
      transform.apply(to: pixels)
      if header.mayHaveAlpha { pixels.replaceEach { RGBA(argb: $0).premultiplied.argb } }
    }
  }

  /// Converts an image whose pixels hold cyan, magenta, yellow and black, with 255 for no ink.
  func convertInks(of image: CairoSurface, profile: [UInt8]) throws {
    let transform = try transform(for: Key(profile: profile, channels: .cmyk))
    image.changePixels { pixels in
      guard let transform else {
        // Without a profile, each ink simply takes its share of the light away, as alpha does in premultiplying.
        return pixels.replaceEach { RGBA(packed: $0.byteSwapped).premultiplied.withAlpha(255).argb }
      }
      transform.apply(to: pixels)
      pixels.replaceEach { $0 | 0xFF00_0000 }
    }
  }

  private func transform(for key: Key) throws -> ColorTransform? {
    guard !key.profile.isEmpty else { return nil }
    return try transforms.value(for: key) {
      try lcms.require()
      guard let transform = ColorTransform(profile: key.profile, channels: key.channels) else { return nil }
      return transform.changesColors ? transform : nil
    }
  }
}

/// A Little CMS transform to sRGB, which leaves each pixel's fourth byte as it is.
private final class ColorTransform {
  private let handle: cmsHTRANSFORM

  init?(profile bytes: [UInt8], channels: BitmapHeader.Channels) {
    guard let profile = lcms.OpenProfileFromMem(bytes, UInt32(bytes.count)) else { return nil }
    let sRGB = lcms.Create_sRGBProfile()
    defer { for opened in [profile, sRGB] { _ = lcms.CloseProfile(opened) } }
    // A link or an abstract profile describes a change to colours, and not what a picture's numbers mean.
    guard ![cmsSigLinkClass, cmsSigAbstractClass, cmsSigNamedColorClass].contains(lcms.GetDeviceClass(profile)) else {
      return nil
    }
    let layout: cmsUInt32Number
    switch (lcms.GetColorSpace(profile), channels) {
    case (cmsSigRgbData, .rgb), (cmsSigRgbData, .grey): layout = lcmsBGRA
    case (cmsSigGrayData, .grey): layout = lcmsGreyInFirstByte
    case (cmsSigCmykData, .cmyk): layout = lcmsInvertedCMYK
    default: return nil
    }
    guard let handle = lcms.CreateTransform(profile, layout, sRGB, lcmsBGRA, UInt32(INTENT_PERCEPTUAL), 0) else {
      return nil
    }
    self.handle = handle
  }

  deinit { lcms.DeleteTransform(handle) }

  /// False for the many profiles that describe sRGB itself, whatever they are called.
  var changesColors: Bool {
    let levels: [UInt32] = [0, 24, 72, 128, 192, 255]
    let samples = levels.flatMap { red in levels.flatMap { green in levels.map { red << 16 | green << 8 | $0 } } }
    var converted = samples
    converted.withUnsafeMutableBufferPointer { apply(to: $0) }
    return !zip(samples, converted).allSatisfy { $0.isWithin(1, of: $1) }
  }

  func apply(to pixels: UnsafeMutableBufferPointer<UInt32>) {
    lcms.DoTransform(handle, pixels.baseAddress, pixels.baseAddress, UInt32(pixels.count))
  }
}

import StarGeometry

/// The sizes past which a request is refused at once.
package struct Limits: Sendable {
  package var items = 1_000
  package var megapixels = 64

  package static let standard = Limits()
  package static let server = Limits(items: 100, megapixels: 4)

  package static let imageSide = 16_384
  package static let scales = 0.01...1_000
  package static let textCharacters = 1_000
  package static let reviewCharacters = 20_000
  package static let assetBytes = 5_000_000
  package static let iconMegapixels = 16
  package static let photographBytes = 50_000_000
  package static let photographMegapixels = 100
  /// The longest side of a JPEG, WebP or PNG that is read. Cairo holds little more.
  package static let bitmapFileSide = 32_000
  /// An SVG icon's longer side over its shorter one.
  package static let iconAspectRatio = 1_000.0
  /// The elements that an SVG icon draws, with every reference followed.
  package static let iconElements = 50_000
  /// How deeply an SVG icon's elements and references may be nested. librsvg and Cairo recurse for each level, and a
  /// thread may have only 2 MB of stack.
  package static let iconDepth = 100
  /// How deeply brackets may be nested in an icon's CSS.
  package static let iconBracketDepth = 32
  /// Each slot may add a layer, which is a copy of the template's file.
  package static let templateSlots = 32
  /// The smallest module that scanners read from a raster image.
  package static let qrModulePixels = 1.5
  package static let groups = 10_000_000
  package static let reviewCount = 1_000_000_000_000_000
  /// The levels of a distribution.
  package static let levels = 100
  /// The most values that a kit may draw, or that a control may offer.
  package static let values = 10_001
  /// How far from zero the bounds of a rating or a stepper may lie.
  package static let magnitude = 1_000_000_000

  /// The size in whole pixels at `scale`, rounded up.
  ///
  /// - Parameter isSetByWidth: Whether the size is a canvas's, and so does not follow that of the items.
  package func pixelSize(of size: Size, scale: Double, isSetByWidth: Bool = false) throws -> (width: Int, height: Int) {
    try Self.check(scale, in: Self.scales, option: "scale")
    let pixels = size.wholePixels(scale: scale)
    let (width, height) = (pixels.width, pixels.height)
    let isTooLong = max(width, height) > Double(Self.imageSide)
    guard !isTooLong, width * height <= Double(megapixels) * 1e6 else {
      let limit = isTooLong ? "16,384 pixels a side" : "\(megapixels) megapixels"
      throw RatingsmithError(
        "the image would be \(width.plain)×\(height.plain) pixels, past the limit of \(limit)",
        hint: isSetByWidth
          ? "Set a smaller \(option: "width"), or lower \(option: "scale") or \(option: "dpi")."
          : "Lower \(option: "scale") or \(option: "item-size"), or wrap the items with \(option: "items-per-row").")
    }
    return (max(1, Int(width)), max(1, Int(height)))
  }

  package func pixelSize(of scene: Scene, scale: Double) throws -> (width: Int, height: Int) {
    if let moduleSize = scene.qrModuleSize.map({ $0 * scale }), moduleSize < Self.qrModulePixels {
      throw RatingsmithError(
        "expected modules of at least 1.5 pixels for a readable QR code, got \(((100 * moduleSize).rounded(.down) / 100).plain)",
        hint: "Raise \(option: "scale") or \(option: "dpi"), enlarge the slot, or shorten the text.", option: "qr")
    }
    let nearest = Size(
      width: (scene.size.width * scale).rounded() / scale, height: (scene.size.height * scale).rounded() / scale)
    return try pixelSize(
      of: scene.roundsToNearestPixel ? nearest : scene.size, scale: scale, isSetByWidth: scene.hasCanvas)
  }

  /// Every multiple of `step` from `first`, and then `last`, for the values of a kit or a control.
  package static func steps(from first: FixedPoint, to last: FixedPoint, by step: FixedPoint, of owner: String) throws
    -> [FixedPoint]
  {
    guard ((last - first).units - 1) / step.units + 2 <= values else {
      throw RatingsmithError(
        "the \(owner) would be past the limit of 10,001 values", hint: "Use a larger step.", option: "step")
    }
    return stride(from: first.units, to: last.units, by: step.units).map(FixedPoint.init(units:)) + [last]
  }

  package static func check(_ text: String?, upTo limit: Int = textCharacters, option: String) throws {
    guard let text, text.utf8.count > limit else { return }
    // One character can carry any number of combining marks, so the number of bytes is limited too.
    guard text.utf8.count > 32 * limit || text.count > limit else { return }
    throw RatingsmithError(
      "the text is past the limit of \(limit.grouped) characters", hint: "Shorten it.", option: option)
  }

  /// Whether the value is within the bounds, allowing for rounding error. A spreadsheet's arithmetic can turn 5 into
  /// 5.000000000000001.
  static func isNearly(_ value: Double, in bounds: ClosedRange<Double>) -> Bool {
    abs(value - value.clamped(to: bounds)) <= 1e-10
  }

  /// Checks that the value of a rating or a stepper is finite and, unless it will be clamped, within its bounds.
  static func check(value: Double, in bounds: ClosedRange<Double>, clamps: Bool) throws {
    let problem = { (cause: String, hint: Hint) in
      var error = RatingsmithError("the value " + cause, hint: hint)
      error.isAboutValue = true
      return error
    }
    guard value.isFinite else { throw problem("is \(value)", "Give a finite number.") }
    guard !clamps, !isNearly(value, in: bounds) else { return }
    throw problem(
      "\(value.plain) is outside \(bounds.lowerBound.plain) to \(bounds.upperBound.plain)",
      "Set \(option: "min") and \(option: "max") to its scale, or add \(option: "clamp").")
  }

  /// Also refuses NaN, which lies in no range.
  @inline(__always)
  package static func check(_ number: Double?, in range: ClosedRange<Double>, option: String) throws {
    if let number, !range.contains(number) { throw outOfRange(number, range, option: option) }
  }

  private static func outOfRange(_ number: Double, _ range: ClosedRange<Double>, option: String) -> RatingsmithError {
    RatingsmithError(
      "\(number.plain) is out of range",
      hint: "Use a number from \(range.lowerBound.plain) to \(range.upperBound.plain).",
      option: option)
  }

  package static func check(_ number: Int?, in range: ClosedRange<Int>, option: String) throws {
    try check(number.map(Double.init), in: Double(range.lowerBound)...Double(range.upperBound), option: option)
  }
}

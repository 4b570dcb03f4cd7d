import StarGeometry

/// How a file's stored pixels are turned upright: mirrored first, and then with rows and columns swapped.
struct Orientation: Equatable {
  static let upright = Orientation(exifValue: 1)

  let mirrorsX: Bool
  let mirrorsY: Bool
  let swapsAxes: Bool

  private init(exifValue: Int) {
    mirrorsX = [2, 3, 7, 8].contains(exifValue)
    mirrorsY = [3, 4, 6, 7].contains(exifValue)
    swapsAxes = (5...8).contains(exifValue)
  }

  /// From EXIF data, which is a small TIFF file. Data that cannot be read means upright, as it does in browsers.
  init(exif: ArraySlice<UInt8>) {
    let tiff = exif.starts(with: "Exif\0".utf8) ? exif.dropFirst(6) : exif
    let number = { tiff.number(at: $0, length: $1, isBigEndian: tiff.starts(with: "MM".utf8)) }
    let (directory, entryLength, orientationTag) = (number(4, 4), 12, 0x112)
    let entries = (0..<number(directory, 2)).lazy.map { directory + 2 + $0 * entryLength }
    self.init(exifValue: entries.first { number($0, 2) == orientationTag }.map { number($0 + 8, 2) } ?? 1)
  }

  /// An upright size from a stored one, or the other way round.
  func turned(_ size: Size) -> Size { swapsAxes ? Size(width: size.height, height: size.width) : size }

  /// Where a part of the upright picture lies among the stored pixels.
  func stored(_ part: Rect, in storedSize: Size) -> Rect {
    var rect = swapsAxes ? Rect(minX: part.minY, minY: part.minX, maxX: part.maxY, maxY: part.maxX) : part
    if mirrorsX { (rect.minX, rect.maxX) = (storedSize.width - rect.maxX, storedSize.width - rect.minX) }
    if mirrorsY { (rect.minY, rect.maxY) = (storedSize.height - rect.maxY, storedSize.height - rect.minY) }
    return rect
  }
}

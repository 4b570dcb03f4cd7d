import Foundation
import RatingLayout

@testable import Ratingsmith

/// Compares images with reference files, writes the images of a mismatch, and records new references.
struct GoldenStore {
  /// The largest difference in any channel of any pixel, out of 255.
  let tolerance: Int
  var isRecording = ProcessInfo.processInfo.environment["RECORD_GOLDENS"] != nil
  var failureDirectory = fixtures.appending(path: "../.build/golden-failures").standardized

  /// Returns nil if `actual` matches the PNG or SVG file `reference`, and otherwise a description of the mismatch.
  ///
  /// A mismatch writes `NAME.expected.png`, `NAME.actual.png` and `NAME.diff.png` to `failureDirectory`, and replaces
  /// `reference` if `isRecording`. A match never replaces it. `isByteExact` requires equal bytes, not only pixels.
  func findMismatch(_ actual: [UInt8], reference: URL, isByteExact: Bool = false) throws -> String? {
    let name = reference.pathComponents.suffix(2).joined(separator: "-")
    let failureFile = { (role: String) in failureDirectory.appending(path: "\(name).\(role).png") }
    for role in ["expected", "actual", "diff"] { try? FileManager.default.removeItem(at: failureFile(role)) }
    let expected = FileManager.default.contents(atPath: reference.path).map(Array.init)
    guard actual != expected else { return nil }

    let isSVG = reference.pathExtension == "svg"
    let decode = { (bytes: [UInt8]) in isSVG ? try Bitmap(svg: bytes, scale: 2) : try Bitmap(png: bytes) }
    let actualBitmap = try decode(actual)
    var images = ["actual": isSVG ? try encodePNG(actualBitmap) : actual]
    var message = "\(name) has no reference"
    if let expected {
      let expectedBitmap = try decode(expected)
      let largestDifference = actualBitmap.difference(from: expectedBitmap).largest
      guard isByteExact || largestDifference > tolerance else { return nil }
      images["expected"] = isSVG ? try encodePNG(expectedBitmap) : expected
      images["diff"] = try encodePNG(makeDiff(actualBitmap, expectedBitmap))
      message = "\(name) differs from its reference, by up to \(largestDifference)/255 in a pixel"
    }
    try FileManager.default.createDirectory(at: failureDirectory, withIntermediateDirectories: true)
    for (role, png) in images { try Data(png).write(to: failureFile(role)) }
    if isRecording {
      try FileManager.default.createDirectory(
        at: reference.deletingLastPathComponent(), withIntermediateDirectories: true)
      try Data(actual).write(to: reference)
    }
    return "\(message)\(isRecording ? ", and was recorded" : ""). See \(failureFile("*").path)"
  }

  /// Red where the difference exceeds `tolerance` or only one image has a pixel, yellow where it is within `tolerance`,
  /// and white where there is none.
  private func makeDiff(_ first: Bitmap, _ second: Bitmap) -> Bitmap {
    let width = max(first.width, second.width)
    let height = max(first.height, second.height)
    let pixels = (0..<width * height).map { index -> UInt32 in
      let x = index % width
      let y = index / width
      guard x < min(first.width, second.width), y < min(first.height, second.height),
        first[x, y].argb.isWithin(.init(tolerance), of: second[x, y].argb)
      else { return 0xFFFF_0000 }
      return first[x, y] == second[x, y] ? 0xFFFF_FFFF : 0xFFFF_D700
    }
    return Bitmap(width: width, height: height, pixels: pixels)
  }

  func encodePNG(_ bitmap: Bitmap) throws -> [UInt8] {
    var file = ByteBuffer()
    try bitmap.pixels.withUnsafeBufferPointer { pixels in
      try PNGEncoder().encode(size: (bitmap.width, bitmap.height), inks: Inks(), into: &file) { try $0(pixels) }
    }
    return file.bytes
  }
}

import CJPEG
import Foundation
import RatingLayout
import StarGeometry
import Testing

@testable import Ratingsmith

/// A cropped decode must have the same pixels as a whole decode at the same scale.
struct JPEGSamplingTests {
  private static let width = 203
  private static let height = 149
  private static let crops = [
    Rect(minX: 0, minY: 0, maxX: 64, maxY: 64), Rect(minX: 72, minY: 40, maxX: 152, maxY: 104),
    Rect(minX: 136, minY: 88, maxX: 200, maxY: 144), Rect(minX: 96, minY: 0, maxX: 104, maxY: 144),
    Rect(minX: 0, minY: 72, maxX: 200, maxY: 80), Rect(minX: 48, minY: 24, maxX: 168, maxY: 136),
  ]
  /// Every sampling of the first component that fits libjpeg's limit of 10 blocks in an MCU, and some mixed ones.
  private static let samplings = [
    "1x1", "2x1", "1x2", "2x2", "3x1", "1x3", "3x2", "2x3", "4x1", "1x4", "4x2", "2x4", "2x2,2x1,1x2", "2x2,1x2,1x1",
    "1x1,2x2,2x2", "4x1,2x1,1x1", "1x4,1x2,1x1", "2x2,2x2,1x1", "2x2,2x1,2x1",
  ]

  @Test(arguments: samplings, ["-baseline", "-progressive", "-arithmetic"])
  func croppedColorMatchesWholeDecode(sampling: String, coding: String) throws {
    try expectCropsMatchWholeDecode(runFilter(["cjpeg", "-sample", sampling, coding], input: makePPM()))
  }

  @Test(arguments: ["1x1", "2x2", "4x2"], ["-baseline", "-progressive"])
  func croppedGrayscaleMatchesWholeDecode(sampling: String, coding: String) throws {
    try expectCropsMatchWholeDecode(runFilter(["cjpeg", "-grayscale", "-sample", sampling, coding], input: makePPM()))
  }

  @Test(arguments: [(1, 1), (2, 1), (2, 2), (3, 2), (4, 1), (1, 4)])
  func croppedCMYKMatchesWholeDecode(horizontalFactor: Int32, verticalFactor: Int32) throws {
    let jpeg = try makeCMYKJPEG(horizontalFactor: horizontalFactor, verticalFactor: verticalFactor)
    #expect(JPEGReader.header(of: jpeg).channels == .cmyk)
    try expectCropsMatchWholeDecode(jpeg)
    try expectCropsMatchWholeDecode(runFilter(["jpegtran", "-progressive"], input: jpeg))
  }

  private func expectCropsMatchWholeDecode(_ jpeg: [UInt8]) throws {
    let header = JPEGReader.header(of: jpeg)
    var rng = SeededGenerator(state: UInt64(jpeg.count))
    for scale in [0.125, 0.25, 0.375, 0.5, 0.625, 1] {
      let decode = { (crop: Rect) in
        try JPEGReader.decode(jpeg, header: header, part: crop, size: crop.transformed(scale: scale).size)
      }
      let whole = Bitmap(try decode(Rect(size: header.storedSize)).image)
      for crop in Self.crops + (0..<12).map({ _ in makeRandomCrop(using: &rng) }) {
        let decoded = try decode(crop)
        let actual = getPixels(of: Bitmap(decoded.image), in: decoded.part)
        let isEqual = actual == getPixels(of: whole, in: crop.transformed(scale: scale))
        #expect(isEqual && !actual.isEmpty, "scale \(scale), crop \(crop)")
      }
    }
  }

  /// Its edges are whole pixels at every scale.
  private func makeRandomCrop(using rng: inout SeededGenerator) -> Rect {
    let columns = (0...Self.width / 8).shuffled(using: &rng).prefix(2).sorted().map { Double(8 * $0) }
    let rows = (0...Self.height / 8).shuffled(using: &rng).prefix(2).sorted().map { Double(8 * $0) }
    return Rect(minX: columns[0], minY: rows[0], maxX: columns[1], maxY: rows[1])
  }

  private func getPixels(of bitmap: Bitmap, in area: Rect) -> [ArraySlice<UInt32>] {
    (Int(area.minY)..<Int(area.maxY)).map {
      bitmap.pixels[($0 * bitmap.width + Int(area.minX))...].prefix(Int(area.width))
    }
  }

  /// Noise, so that a misplaced row or column changes pixels.
  private static let samples: [UInt8] = {
    var rng = SeededGenerator(state: 1)
    return (0..<4 * width * height).map { _ in UInt8(truncatingIfNeeded: rng.next()) }
  }()

  private func makePPM() -> [UInt8] {
    Array("P6 \(Self.width) \(Self.height) 255\n".utf8) + Self.samples.prefix(3 * Self.width * Self.height)
  }

  /// `cjpeg` cannot write CMYK, so this calls libjpeg.
  private func makeCMYKJPEG(horizontalFactor: Int32, verticalFactor: Int32) throws -> [UInt8] {
    let errors = try JPEGTrouble()
    let info = UnsafeMutablePointer<jpeg_compress_struct>.allocate(capacity: 1)
    info.initialize(to: jpeg_compress_struct())
    info.pointee.err = errors.manager
    var file: JSAMPROW?
    var byteCount: UInt = 0
    defer {
      libjpeg.destroy_compress(info)
      info.deallocate()
      file?.deallocate()
      withExtendedLifetime(errors) {}
    }
    try #require(jpegStartWriting(libjpeg.functions, info, JCS_CMYK, 90))
    info.pointee.image_width = JDIMENSION(Self.width)
    info.pointee.image_height = JDIMENSION(Self.height)
    info.pointee.comp_info[0].h_samp_factor = horizontalFactor
    info.pointee.comp_info[0].v_samp_factor = verticalFactor
    var samples = Self.samples
    let succeeded = samples.withUnsafeMutableBufferPointer { samples in
      var rows = (0..<Self.height).map { samples.baseAddress?.advanced(by: 4 * Self.width * $0) }
      return jpegWriteRows(libjpeg.functions, info, &rows, &file, &byteCount)
    }
    try #require(succeeded)
    return Array(UnsafeBufferPointer(start: file, count: Int(byteCount)))
  }

  private func runFilter(_ command: [String], input: [UInt8]) throws -> [UInt8] {
    try withFiles([:]) { directory in
      let inputFile = URL(filePath: directory + "/input")
      let outputFile = URL(filePath: directory + "/output")
      try Data(input).write(to: inputFile)
      let arguments = command + ["-outfile", outputFile.path, inputFile.path]
      let process = try Process.run(URL(filePath: "/usr/bin/env"), arguments: arguments)
      process.waitUntilExit()
      try #require(process.terminationStatus == 0)
      return Array(try Data(contentsOf: outputFile))
    }
  }
}

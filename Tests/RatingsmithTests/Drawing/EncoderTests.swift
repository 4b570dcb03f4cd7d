import RatingLayout
import Testing

@testable import Ratingsmith

struct EncoderTests {
  private func encode(_ bitmap: Bitmap, with encoder: PNGEncoder = PNGEncoder(), bandHeight: Int = 1_000) throws
    -> [UInt8]
  {
    var file = ByteBuffer()
    try encoder.encode(size: (bitmap.width, bitmap.height), inks: Inks(), into: &file) { take in
      for start in stride(from: 0, to: bitmap.pixels.count, by: bandHeight * bitmap.width) {
        try bitmap.pixels[start...].prefix(bandHeight * bitmap.width).withUnsafeBufferPointer(take)
      }
    }
    return file.bytes
  }

  /// Runs of random lengths, which cross the ends of rows, in up to `colorCount` colours.
  private func image(width: Int, height: Int, colorCount: Int, _ random: inout SeededGenerator) -> Bitmap {
    let colors = (0..<colorCount).map { _ in RGBA(packed: UInt32.random(in: 0 ... .max, using: &random)) }
    var pixels: [UInt32] = []
    while pixels.count < width * height {
      let length = colorCount > 1_000 ? 1 : random.pick([1, 1, 2, 15, 16, 17, 33, 70])
      pixels += repeatElement(random.pick(colors).premultiplied.argb, count: length)
    }
    return Bitmap(width: width, height: height, pixels: Array(pixels.prefix(width * height)))
  }

  /// The sizes lie around those of the blocks in which pixels are read.
  @Test(arguments: [(1, 1), (1, 70), (31, 1), (32, 1), (33, 3), (63, 65), (64, 64), (241, 17), (8_193, 1), (200, 90)])
  func anyImageComesBackWithinTheBound(width: Int, height: Int) throws {
    var random = SeededGenerator(state: UInt64(width))
    let reused = PNGEncoder()
    for colorCount in [9_000, 1, 600, 2, 40] {
      let bitmap = image(width: width, height: height, colorCount: colorCount, &random)
      let file = try encode(bitmap, with: reused)
      #expect(try Bitmap(png: file).difference(from: bitmap).largest <= 2)
      #expect(try file == encode(bitmap))
      // With 9,000 colours, the largest image proves to have too many only after several bands.
      let banded = try encode(bitmap, with: reused, bandHeight: 7)
      #expect(try Bitmap(png: banded).difference(from: bitmap).largest <= 2)
    }
  }

  /// With 300 rows the last part of the stream is empty, and with 320 it is not.
  @Test(arguments: [300, 320]) func imageCompressedInPartsIsExact(height: Int) throws {
    var rng = SeededGenerator(state: 7)
    let pixels = (0..<700 * height).map { _ in UInt32.random(in: 0xFF00_0000 ... .max, using: &rng) }
    let bitmap = Bitmap(width: 700, height: height, pixels: pixels)
    #expect(try Bitmap(png: encode(bitmap, bandHeight: 150)) == bitmap)
  }

  @Test(arguments: [
    "4.3 --show-value --count 1284 --background #0008", "badge 4.3 --style plastic", "stepper 3 --title Quantity",
    "summary none --distribution 5:30,4:9,1:4 --background white", "card 3.7 --title Kettle --width 300 --height 200",
    "3.4 --on-icon flame.png --label 🔥", "card 4 --template ../Templates/slots.svg --image flame.png",
  ])
  func bandsAddUpToTheWholeImage(command: String) throws {
    let (worker, scene) = (Worker(), try scene(command))
    let whole = try worker.bitmap(of: scene, scale: 9)
    var (pixels, bandCount) = ([UInt32](), 0)
    try worker.forEachBand(of: scene, scale: 9, size: (whole.width, whole.height)) {
      pixels += $0
      bandCount += 1
    }
    #expect(bandCount > 1)
    #expect(zip(pixels, whole.pixels).count(where: ==) == whole.pixels.count)
  }

  @Test func emojiWithoutAStampAreNotPaintedAgainForEachBand() throws {
    let scene = try scene("4 --label 🔥")
    #expect(Rasterizer.bandHeight(for: scene, scale: 80, size: (4_000, 2_000)) == 2_000)
    #expect(Rasterizer.bandHeight(for: scene, scale: 16, size: (4_000, 400)) < 400)
  }

  @Test func flatColorsAreExactThoughNoInkNamesThem() throws {
    let row = [0xFF80_8080, 0xFF81_8181, 0xFF80_8082].flatMap { [UInt32](repeating: $0, count: 16) }
    let bitmap = Bitmap(width: row.count, height: 2, pixels: row + row)
    #expect(try Bitmap(png: encode(bitmap)) == bitmap)
  }

  @Test func largeGradientsHaveNoBands() throws {
    let (surface, image) = (try Worker().bitmap(of: scene("badge 4.3"), scale: 12), try png("badge 4.3", scale: 12))
    #expect((0..<image.height).allSatisfy { image[44 * 12, $0] == surface[44 * 12, $0] })
  }

  @Test func longEdgesDoNotCrowdThePalette() throws {
    for value in ["0.111", "3.617", "8.096", "25"] {
      #expect(try renderer.png(make("stepper \(value) --title Quantity"), scale: 12)[25] == 3)
    }
  }

  @Test(arguments: ["flat", "plastic", "social"]) func badgesShareABackgroundOnlyIfItIsTheSame(style: String) throws {
    let worker = Worker()
    for options in ["4", "1", "4 --label-color red", "4 --padding 2", "4 --background tan", "4 --count 9", "4"] {
      let badge = try make("badge \(options) --style \(style)")
      #expect(try worker.bytes(of: badge, as: .png, scale: 2) == Worker().bytes(of: badge, as: .png, scale: 2))
    }
  }

  /// ISA-L hashes its stream's address with a mask that is small for a short input, so collisions are frequent here.
  @Test func compressedBytesDoNotDependOnTheStreamAddress() throws {
    var rng = SeededGenerator(state: 1)
    let prefix = Array("abcdefgh".utf8)
    let input = prefix + (0..<300).map { _ in rng.pick(Array("uvwxyz".utf8)) } + prefix.dropFirst(2) + prefix
    let compressors = (0..<2_000).map { _ in Compressor(wrapper: .zlib) }
    let outputs = try compressors.map { compressor in
      var output = ByteBuffer()
      try (input + repeatElement(0, count: 400)).withUnsafeBytes {
        try compressor.compress($0, effort: .quick, into: &output)
      }
      return output.bytes
    }
    #expect(Set(outputs).count == 1)
  }
}

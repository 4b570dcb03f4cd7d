import StarGeometry
import Testing

@testable import RatingLayout
@testable import Ratingsmith

@Suite struct PhotographTests {
  private static let (red, green, blue, white): (UInt32, UInt32, UInt32, UInt32) = (
    0xFFFF_0000, 0xFF00_FF00, 0xFF00_00FF, 0xFFFF_FFFF
  )

  /// A file of 400×200 pixels.
  private func file(_ format: Format, pixel: (_ x: Int, _ y: Int) -> UInt32) throws -> Icon {
    var bytes = ByteBuffer()
    try (0..<80_000).map { pixel($0 % 400, $0 / 400) }.withUnsafeBufferPointer { pixels in
      switch format {
      case .jpeg: try JPEGEncoder.encode(pixels, width: 400, quality: 95, into: &bytes)
      case .webp: try WebPEncoder.encode(pixels, width: 400, inks: Inks(), quality: nil, into: &bytes)
      default: try PNGEncoder().encode(size: (400, 200), inks: Inks(), into: &bytes) { try $0(pixels) }
      }
    }
    return Icon(bytes: bytes.bytes, name: "picture")
  }

  private func quarters(_ format: Format) throws -> Icon {
    try file(format) { x, y in [Self.red, Self.green, Self.blue, Self.white][x / 200 + y / 100 * 2] }
  }

  /// The picture, or a part of it, inside a clear margin of 10 pixels.
  private func layout(_ file: Icon, crop: Rect? = nil, width: Double) throws -> Layout {
    let photograph = try Resources().photograph(for: file)
    let crop = crop ?? Rect(size: photograph.size)
    let frame = Rect(origin: Point(x: 10, y: 10), size: Size(width: width, height: width * crop.height / crop.width))
    var layout = try Worker().layouter.layout(Rating(4))
    layout.scene.size = frame.inset(by: -10).size
    layout.scene.nodes = [.photograph(PlacedPhotograph(photograph: photograph, crop: crop, frame: frame))]
    return layout
  }

  private func bytes(_ layout: Layout, as format: Format) throws -> [UInt8] {
    try Worker().bytes(of: layout, as: format, scale: 1)
  }

  private func pixels(_ layout: Layout) throws -> Bitmap { try Bitmap(png: bytes(layout, as: .png)) }

  @Test func aContainedProductOnWhiteBlendsIntoItsCard() throws {
    var card = Card(4)
    (card.image, card.imageFit) = (try file(.jpeg) { _, _ in Self.white }, .contain)
    let image = try pixels(Worker().layouter.layout(card))
    #expect(image[5, 5] == image[240, 315])
  }

  @Test(arguments: [Format.jpeg, .webp, .png], [20.0, 60, 150, 300])
  func theCropFillsTheFrame(format: Format, width: Double) throws {
    let crop = Rect(minX: 200, minY: 0, maxX: 400, maxY: 200).inset(by: 20)
    let image = try pixels(layout(quarters(format), crop: crop, width: width))
    let last = 9 + Int(width)
    #expect(image[10, 10].argb.isWithin(4, of: Self.green) && image[last, last].argb.isWithin(4, of: Self.white))
    #expect(image.coverage == width * width)
  }

  @Test(arguments: 1...8) func aTurnedJPEGIsCroppedUpright(orientation: UInt8) throws {
    let entry: [UInt8] = [0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0]
    let exif = Array("Exif\0\0MM\0*\0\0\0\u{8}\0\u{1}".utf8) + entry
    var bytes = try quarters(.jpeg).bytes
    bytes.insert(contentsOf: [0xFF, 0xE1, 0, UInt8(exif.count + 2)] + exif, at: 2)
    #expect(try Resources().photograph(for: Icon(bytes: bytes)).size.width == (orientation > 4 ? 200 : 400))
    let topLeft = [Self.red, Self.green, Self.white, Self.blue, Self.red, Self.blue, Self.white, Self.green]
    let image = try pixels(layout(Icon(bytes: bytes), crop: Rect(size: Size(80)), width: 20))
    #expect(image[20, 20].argb.isWithin(4, of: topLeft[Int(orientation) - 1]))
  }

  @Test(arguments: [Format.jpeg, .webp, .png], [14.0, 46, 74, 110])
  func fineStripesShrinkToGrey(format: Format, width: Double) throws {
    let stripes = try file(format) { x, _ in x.isMultiple(of: 2) ? 0xFF00_0000 : Self.white }
    let image = try pixels(layout(stripes, width: width))
    #expect((11..<9 + Int(width)).allSatisfy { abs(Int(image[$0, 12].red) - 128) <= 36 })
  }

  @Test(arguments: [Format.svg, .cairoSVG]) func svgHoldsAJPEGAndAgreesWithPNG(format: Format) throws {
    let layout = try layout(quarters(.png), width: 100)
    let svg = try bytes(layout, as: format)
    #expect(svg.contains("data:image/jpeg".utf8) && !svg.contains("image/png".utf8))
    #expect(try Bitmap(svg: svg, scale: 1).difference(from: pixels(layout)).mean < 4)
  }

  @Test(arguments: [(96.0, 300), (800, 400)]) func pdfHoldsAJPEGNoLargerThanNeeded(width: Double, stored: Int) throws {
    let pdf = try bytes(layout(quarters(.webp), width: width), as: .pdf)
    #expect(pdf.contains("/DCTDecode".utf8) && pdf.contains("/Width \(stored)\n".utf8))
  }

  @Test func onlyRealTransparencyIsEmbeddedAsPNG() throws {
    let halfClear = try file(.png) { x, _ in x < 200 ? Self.red : 0 }
    #expect(try bytes(layout(halfClear, width: 100), as: .svg).contains("image/png".utf8))
    #expect(try bytes(layout(halfClear, crop: Rect(size: Size(100)), width: 50), as: .svg).contains("image/jpeg".utf8))
  }

  @Test func anSVGIsDrawnAtAnySize() throws {
    let svg = #"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="2"><path d="M2 0h2v2H2z" fill="red"/></svg>"#
    let image = try pixels(layout(Icon(bytes: svg.utf8), width: 200))
    #expect(image[109, 50].alpha == 0 && image[110, 50].argb == Self.red)
  }

  @Test func webPIsLossyWithAPhotographAndKeepsAlpha() throws {
    let webP = try bytes(layout(quarters(.jpeg), width: 100), as: .webp)
    #expect(webP.contains("VP8 ".utf8) && webP.contains("ALPH".utf8))
  }

  @Test(arguments: [Format.jpeg, .webp, .png]) func aFileThatIsCutShortIsNamed(format: Format) throws {
    let whole = try quarters(format).bytes
    for count in [14, whole.count * 3 / 4] {
      let message = failure { try pixels(layout(Icon(bytes: whole.prefix(count), name: "cut"), width: 50)) }
      #expect(message.contains("cut: ") && message.contains("damaged or cut short"))
    }
  }

  @Test func tooManyPixelsAreRefusedFromTheHeader() throws {
    var png = try quarters(.png).bytes
    png.replaceSubrange(16..<24, with: [0, 0, 0x30, 0, 0, 0, 0x30, 0])
    #expect(failure { try Resources().photograph(for: Icon(bytes: png)) }.contains("limit of 100 megapixels"))
  }
}

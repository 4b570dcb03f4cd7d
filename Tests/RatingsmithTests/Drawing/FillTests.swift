import RatingLayout
import Ratingsmith
import Testing

struct FillTests {
  /// How many items' ink the on colour reaches across.
  private func filledItems(_ arguments: String) throws -> Double {
    let fill = arguments.contains("--fill") ? "" : " --fill precise"
    let (ink, edge) = (try scene("1").ink(of: amber), try scene(arguments + fill).ink(of: amber).maxX)
    guard edge.isFinite else { return 0 }
    let whole = (edge / 28).rounded(.down)
    return whole + (edge - 28 * whole - ink.minX) / ink.width
  }

  @Test func gapsDoNotShiftTheCut() throws {
    #expect(abs(try scene("3.5 --item-size 24 --spacing 8").ink(of: amber).maxX - 108) < 0.001)
    let image = try png("3.5 --item-size 24 --spacing 8")
    #expect(image[107, 13] == amber.light && image[108, 13].alpha == 0x59)
  }

  @Test(arguments: [
    ("3.26", 3.26), ("4.99", 4.99), ("4.3 --step 0.3", 4.2), ("5 --step 0.3", 5), ("5 --step 0.7", 5),
    ("3.74 --step 0.5", 3.5),
    ("3.75 --step 0.5", 4), ("4.35 --step 0.1", 4.4), ("0.6 --fill half", 0.5), ("0.2 --fill half", 0),
    ("0.8 --fill half", 1),
    ("4.3 --fill half", 4.5), ("4.7 --fill half", 4.5), ("4.29 --fill half", 4), ("4.71 --fill half", 5),
    ("8.6 --max 10 --items 5", 4.3), ("8.6/10", 4.3), ("86%", 4.3), ("-2 --min -5", 3), ("7 --clamp", 5),
    ("-1 --clamp", 0),
    ("3.14 --locale de", 3.14), ("none", 0), ("3/5 --min 1", 3), ("3 --min 1 --max 5", 3), ("0.5 --min 0.5", 0.5),
    ("0 --min 1 --clamp", 1), ("4 --min 2", 2),
  ])
  func cutFollowsTheValue(arguments: String, expected: Double) throws {
    #expect(abs(try filledItems(arguments) - expected) < 0.001)
  }

  @Test func cellFillCutsTheCell() throws {
    #expect(abs(try scene("2.25 --fill cell").ink(of: amber).maxX - 62) < 0.001)
  }

  @Test func rightToLeftFillsFromTheRight() throws {
    #expect(
      abs(try scene("1.3 --direction rtl").ink(of: amber).minX - (136 - scene("1.3").ink(of: amber).maxX)) < 0.011)
  }

  @Test(arguments: ["--shape star", "--shape heart", "--on-icon diamond.svg", "--on-icon flame.png --direction rtl"])
  func areaFillCoversItsShare(look: String) throws {
    let ink = { (value: Double) in try png("\(value) --max 1 --fill area --off none \(look)", scale: 4).coverage }
    for share in [0.1, 0.35, 0.9] { #expect(abs(try ink(share) / ink(1) - share) < 0.01) }
  }

  @Test(arguments: ["--fill precise", "--fill area", "--shape soft-star", "--on-icon diamond.svg"])
  func inkGrowsWithTheValue(look: String) throws {
    let inks = try (0...20).map { try png("\(Double($0) / 10) --max 2 --off none \(look)", scale: 2).coverage }
    #expect(zip(inks, inks.dropFirst()).allSatisfy { $0 < $1 })
  }

  @Test(arguments: [1, 1.1, 1.5, 3.3]) func noSeamShows(scale: Double) throws {
    let solids = [
      ("0.43 --max 1 --shape circle --off-color blue", 24.0), ("2.43 --style tiles --spacing 0 --off-color blue", 120),
      ("2.43 --style cutout --item-size 24 --off solid --off-color blue", 120),
      ("2.43 --style tiles --spacing 0", 62),
      ("0.43 --max 1 --on-icon diamond.svg --off-color blue", 24),
    ]
    for (arguments, width) in solids {
      for image in [try png(arguments, scale: scale), try viewedSVG(arguments, scale: scale)] {
        let row = (Int(6 * scale)..<Int((width - 6) * scale)).map { image[$0, Int(12 * scale)].alpha }
        #expect(row.allSatisfy { $0 >= 250 }, "\(arguments)")
      }
    }
  }

  @Test(arguments: [1, 2.5, 8]) func edgesHoldNoTraceOfTheOtherColor(scale: Double) throws {
    let arguments = "1.43 --max 3 --on-color f00 --off-color 00f"
    let cut = try scene(arguments).ink(of: .red).maxX * scale
    for image in [try png(arguments, scale: scale), try viewedSVG(arguments, scale: scale)] {
      let strays = image.pixels.indices.filter { index in
        let (x, color) = (Double(index % image.width), RGBA(argb: image.pixels[index]))
        // Where the cut meets an edge, the pixel beside it holds both colours.
        return x + 2 < cut && color.blue > 24 || x > cut && color.red > 2
      }
      #expect(strays.isEmpty)
    }
  }

  @Test func outlinesTellOnFromOffWithoutColor() throws {
    let image = try png("2 --off outline", scale: 2)
    #expect(image[2 * 40, 26].alpha == 255 && image[2 * 68, 26].alpha == 0)
  }

  @Test func flatColorsAreExactEvenWhenAlike() throws {
    let image = try png(
      "2 --on-color 808080 --off-color 818181 --tint 5:rgb(0 0 255 / 50%) --background 7f7f7f", scale: 3)
    #expect([image[0, 0], image[36, 39], image[204, 39]].map(\.red) == [0x7F, 0x80, 0x81])
    let surface = try Worker().bitmap(of: scene("2 --background fafad2"), scale: 1)
    #expect(try png("2 --background fafad2")[68, 13] == surface[68, 13])
  }

  @Test func paletteIsUsedOnlyWhereItSuffices() throws {
    let colorType = { try renderer.png(make($0), scale: 3)[25] }
    #expect(try colorType("4.3 --show-value --count 12345") == 3)
    #expect(try colorType("4.3 --on-icon marble.svg --label 🚀📦") == 6)
  }
}

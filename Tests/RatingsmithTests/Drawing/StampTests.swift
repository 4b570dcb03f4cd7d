import CCairo
import RatingLayout
import StarGeometry
import Testing

@testable import Ratingsmith

/// Compares the PNG, which is put together from cached stamps, with the same scene drawn directly by Cairo.
struct StampTests {
  /// Differences are in levels out of 255, in premultiplied channels.
  @Test(arguments: GoldenCase.all, [1, 2, 2.5]) func pngMatchesPlainCairo(golden: GoldenCase, scale: Double) throws {
    let scene = try scene(golden.arguments)
    let plain = try plainCairo(scene, scale: scale)
    let stamped = try Worker().bitmap(of: scene, scale: scale)
    let image = try png(golden.arguments, scale: scale)

    // A stamp can change an edge pixel by one level, and the palette can then move it by two more.
    #expect(stamped.difference(from: plain).largest <= 1)
    #expect(image.difference(from: stamped).largest <= 2)
    #expect(image.difference(from: plain).largest <= 3)

    let flat = plain.flatPixelIndices
    #expect(flat.count { stamped.pixels[$0] != plain.pixels[$0] } == 0)

    // Cairo rounds a translucent colour down by up to one level, while the PNG holds the colour that was asked for.
    let inks = Inks(scene)
    let colors = scene.fillColors.map { scene.appearance.resolve($0).light } + inks.colors
    let isExact = flat.compactMap { index in
      colors.first { plain.pixels[index].isWithin($0.alpha == 255 ? 0 : 1, of: $0.premultiplied.argb) }
        .map { image.pixels[index] == $0.premultiplied.argb }
    }
    #expect(isExact.count { !$0 } == 0)
    // Thin strokes at scale 1, and a badge under its gloss, may have no flat patch. Everything else must have one.
    #expect(!isExact.isEmpty || scale == 1 || inks.hasGradient)
  }

  @Test(arguments: [Point(x: 3, y: 2), Point(x: -20, y: -3), Point(x: 150, y: 8), Point(x: 0, y: 40)])
  func runLengthStampMatchesCairo(corner: Point) throws {
    var rng = SeededGenerator(state: 8)
    func makeBitmap(width: Int, height: Int) -> Bitmap {
      var pixels: [UInt32] = []
      while pixels.count < width * height {
        let color = RGBA(packed: .random(in: 0 ... .max, using: &rng))
        let pixel = color.withAlpha(rng.pick([0, 255, color.alpha])).premultiplied.argb
        pixels += repeatElement(pixel, count: rng.pick([1, 15, 16, 17, 70]))
      }
      return Bitmap(width: width, height: height, pixels: Array(pixels.prefix(width * height)))
    }
    let image = try CairoSurface(makeBitmap(width: 120, height: 9))
    let background = makeBitmap(width: 200, height: 12)
    let expected = try CairoSurface(background)
    try expected.draw { $0.paint(image, at: corner) }
    let actual = try CairoSurface(background)
    try #require(RunLengthStamp(image)).paint(on: actual, at: corner)
    #expect(Bitmap(actual) == Bitmap(expected))
  }

  /// The scene as Cairo paints it with no stamps. The two things that stamping does differently on purpose are done
  /// here too: glyphs move to the nearest eighth of a pixel across and 256th down, and the two sides of a split icon
  /// are added together.
  private func plainCairo(_ scene: Scene, scale: Double) throws -> Bitmap {
    let size = try Limits.standard.pixelSize(of: scene.size, scale: scale)
    return try Bitmap(width: size.width, height: size.height) { context in
      let painter = CairoPainter(
        context: context, appearance: scene.appearance, artwork: ArtworkPainter(), photographs: PhotographPainter(),
        scale: scale)
      func paint(_ nodes: [Node], on background: Color? = nil) throws {
        var part = scene
        (part.nodes, part.background) = (nodes, background)
        try painter.paint(part)
      }
      try paint([], on: scene.background)
      for node in scene.nodes {
        switch node {
        case .text(let run, let origin, let size, let color):
          let ink = scene.appearance.resolve(color)
          for glyph in run.glyphs {
            var position = (origin + glyph.position * size) * scale
            position.x = (position.x * 8).rounded() / 8
            position.y = (position.y * 256).rounded() / 256
            context.setSource(ink.light)
            context.fill(glyph.outline.path, scale: size * scale, offset: position)
          }
          try paint(run.placedPictures(at: origin, size: size, color: ink).map(Node.picture))
        case .split(let x, let left, let right):
          cairo.push_group(context.handle)
          for (picture, minX, maxX) in [(left, 0, x * scale), (right, x * scale, Double(size.width))] {
            guard let picture else { continue }
            // The side is drawn whole first, so that neither the clip nor the addition acts on its own layers.
            cairo.push_group(context.handle)
            try paint([.picture(picture)])
            cairo.pop_group_to_source(context.handle)
            context.saving {
              context.clip(to: Rect(minX: minX, minY: 0, maxX: maxX, maxY: Double(size.height)))
              cairo.set_operator(context.handle, CAIRO_OPERATOR_ADD)
              cairo.paint(context.handle)
            }
          }
          cairo.pop_group_to_source(context.handle)
          cairo.paint(context.handle)
        default: try paint([node])
        }
      }
    }
  }
}

extension Bitmap {
  /// The painted pixels that equal all eight of their neighbours, and so lie inside a patch of flat colour.
  fileprivate var flatPixelIndices: [Int] {
    let neighbours = [-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1]
    return (width..<pixels.count - width).filter { index in
      pixels[index] != 0 && index % width > 0 && index % width < width - 1
        && neighbours.allSatisfy { pixels[index + $0] == pixels[index] }
    }
  }
}

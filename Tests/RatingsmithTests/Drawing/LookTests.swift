import RatingLayout
import StarGeometry
import Testing

struct LookTests {
  @Test func defaultTextReadsOnBothPages() throws {
    for text in try scene("4.3 --label A --show-value --count 9").texts {
      #expect(text.color.light.contrast(with: Color.white.light) >= 4.5)
      #expect(text.color.light.contrast(with: Color(hex: 0x0D1117).light) >= 4.15)
    }
  }

  @Test(arguments: ["black", "white", "123", "fd0", "light-dark(black, white)"], ["4 --show-value", "stepper 3"])
  func textSuitsAnOpaqueBackground(background: String, subject: String) throws {
    let scene = try scene("\(subject) --background \(background)")
    let resolve = { (color: Color) in scene.appearance.resolve(color).light }
    #expect(try resolve(scene.texts[0].color).contrast(with: resolve(#require(scene.background))) >= 7)
  }

  /// The top arm is measured from its tip down to the valleys beside it.
  @Test(arguments: [3, 4, 5, 6, 8, 12, 32], ["", "0", "1", "2", "3.33%", "10%", "50%", "1000"])
  func armsTaper(points: Int, radius: String) throws {
    let rounding = radius.isEmpty ? "" : " --corner-radius \(radius)"
    guard case .fill(let star, _, _) = try scene("1 --max 1 --points \(points)\(rounding)").nodes[0] else {
      throw CancellationError()
    }
    let corners = star.path.elements.flatMap { element -> [Point] in
      switch element {
      case .line(let point): [point]
      case .arc(let arc): (0...8).map { arc.point(at: Double($0) / 8) }
      default: []
      }
    }
    let center = corners.reduce(Point.zero, +) * (1 / Double(corners.count))
    let halfSector = -1e-6...(.pi / Double(points) + 1e-6)
    let rightEdge = corners.map { $0 - center }.filter { halfSector.contains($0.angle + .pi / 2) }
      .sorted { $0.angle < $1.angle }
    let (tip, valley) = (try #require(rightEdge.first), try #require(rightEdge.last))
    let halfWidth = { (depth: Double) in
      let y = tip.y + (valley.y - tip.y) * depth
      let (a, b) = zip(rightEdge, rightEdge.dropFirst()).first { $1.y >= y } ?? (valley, valley)
      return a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)
    }
    #expect(valley.length < 0.8 * tip.length)
    #expect(halfWidth(0.25) < halfWidth(0.5) && halfWidth(0.25) < 0.75 * halfWidth(0.75))
  }

  @Test(arguments: [
    "", " --locale ar", " --font DejaVu Serif", " --leading-format %.2f", " --style editable --step 0.5",
  ])
  func aListOfValuesLinesUp(look: String) throws {
    for (values, scale) in [
      ((0...50).map { "\(Double($0) / 10)" } + ["none"], ""), (["0", "7.1", "9.96", "10", "none"], " --max 10"),
      (["5%", "86%", "41.1%", "100%"], ""),
    ] {
      let places = try values.map { value in
        let scene = try scene("\(value) --show-value --count 9 --direction ltr\(look)\(scale)")
        return scene.nodes.compactMap { if case .fill(_, let origin, _) = $0 { origin.x } else { nil } }.min()
      }
      #expect(Set(places).count == 1, "\(values)")
    }
  }

  @Test func labelsFollowTheItemSize() throws {
    let sizes = try [12, 16, 24, 64].map { try scene("4 --show-value --item-size \($0)").texts[0].size }
    #expect(sizes == [11, 11, 15, 40])
    #expect(try scene("4 --show-value --item-size 64 --font-size 9").texts[0].size == 9)
  }

  @Test func theLabelGapIsNotTheSpacing() throws {
    let gap = { (options: String) in
      try scene("5 --count 9\(options)").texts[0].origin.x - scene("5\(options)").size.width
    }
    #expect(try [gap(""), gap(" --spacing 0"), gap(" --spacing 30"), gap(" --label-gap 3")] == [8, 8, 8, 3])
  }

  @Test func nearlyWholeValuesCanBeToldApart() throws {
    let inks = try ["4", "4.1", "4.5", "4.9", "5"].map { try png("\($0) --off none").coverage }
    #expect(zip(inks, inks.dropFirst()).allSatisfy { $1 - $0 > 15 })
  }

  @Test func anOffTileIsFaintOnADarkPage() throws {
    #expect(try png("0 --style tiles").pixels.allSatisfy { $0 >> 24 < 100 })
  }

  @Test func aBadgeStretchesAndOtherContentIsAligned() throws {
    #expect(try png("badge 4 --style flat-square --width 300 --height 30").coverage == 300 * 30)
    let (natural, placed) = (try scene("5").ink(), try scene("5 --width 200 --height 40 --align bottom-end").ink())
    #expect((placed.origin - natural.origin - Point(x: 64, y: 16)).length < 1e-9)
    #expect(try scene("5 --width 200 --direction rtl").ink().minX > 64)
    #expect(try scene("5 --width 68").size == Size(width: 68, height: 12))
  }

  @Test func aBackgroundCanBeRounded() throws {
    let image = try png("4 --background red --padding 8 --background-radius 12")
    #expect(image[0, 0].alpha == 0 && image[20, 0] == Color.red.light)
  }

  @Test func aScaledRatingIsHitWhereItIsDrawn() throws {
    #expect(try renderer.value(at: Point(x: 34, y: 6), in: makeRating("1 --width 68")) == 3)
    #expect(try renderer.value(at: Point(x: -9, y: 6), in: makeRating("3 --min 1")) == 1)
  }
}

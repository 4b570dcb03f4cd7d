import RatingOptions
import Ratingsmith
import StarGeometry
import Testing

@testable import RatingLayout

private let box = #"x="10" y="20" width="80" height="40""#
private let slotsPath = "--template ../Templates/slots.svg"

struct TemplateParsingTests {
  @Test(arguments: [
    (#"<rect id="slot-title" \#(box)/>"#, ["title"]),
    (#"<rect id="rect12" inkscape:label="Slot-Title " \#(box)/>"#, ["Title"]),
    (#"<rect id="slot-old" inkscape:label="slot-new" \#(box)/>"#, ["new"]),
    (#"<rect id="slot-title-2" data-name="slot-title" \#(box)/>"#, ["title"]),
    (#"<rect id="slot-old_x5F_price_1_" \#(box)/>"#, ["old_price"]),
    (#"<rect id="slot-title_00000123456789012345678900000012345678901234567890_" \#(box)/>"#, ["title"]),
    (#"<rect id="slot-title" \#(box)/><rect id="slot-title_2" \#(box)/>"#, ["title", "title"]),
    (#"<rect id="slot-line_1" \#(box)/><rect id="slot-line_2" \#(box)/>"#, ["line_1", "line_2"]),
    (#"<rect id="slot-caf&#195;&#169;" \#(box)/>"#, ["café"]),
    (#"<switch><foreignObject requiredExtensions="a"/><g><rect id="slot-title" \#(box)/></g></switch>"#, ["title"]),
    (#"<g id="slot-old price"><rect \#(box)/></g>"#, ["old price"]),
  ])
  func parsesTheNamesThatDesignToolsWrite(body: String, expected: [String]) throws {
    let template = try makeTemplate(body)
    #expect(template.slotNames == expected)
    #expect(template.slots.allSatisfy { $0.frame == Rect(minX: 10, minY: 20, maxX: 90, maxY: 60) })
  }

  @Test func resolvesTransformsAndStyleSheets() throws {
    let template = try makeTemplate(
      """
      <style>g[transform] > .a { fill: currentColor; stroke: red; stroke-width: 9 } #slot-title { color: #123456 }</style>
      <g transform="translate(10 5)"><g transform="scale(2 -1)">
        <rect id="slot-title" class="a" fill="red" y="-20" width="15" height="10"/>
      </g></g>
      """, rootAttributes: #"width="2in" height="72pt" viewBox="0 0 96 48""#)
    #expect(template.size == Size(width: 192, height: 96))
    #expect(template.slots[0].frame == Rect(minX: 20, minY: 30, maxX: 80, maxY: 50))
    #expect(template.slots[0].fillColor == Color(hex: 0x123456).light)
  }

  @Test(arguments: [
    (#"<rect \#(box)/>"#, "line 1: expected a shape named slot-NAME"),
    (#"<rect id="slot-a" transform="rotate(3)" \#(box)/>"#, #"line 2: the <rect> "slot-a" is rotated"#),
    (
      #"<g transform="rotate(90 50 50)">\#n<path id="slot-a" d="M9 9h50v20z"/></g>"#,
      #"line 3: the <path> "slot-a" is rot"#
    ),
    (#"<rect id="slot-a" transform="rotate(180 50 40)" \#(box)/>"#, "is rotated"),
    (#"<rect id="slot-a" transform="skewX(10)" \#(box)/>"#, "is rotated or skewed"),
    (#"<g style="display:none"><rect id="slot-a" \#(box)/></g>"#, #"line 2: the <rect> "slot-a" is hidden"#),
    (#"<rect id="slot-a" x="300" width="9" height="9"/>"#, "off the page"),
    (#"<defs><rect id="slot-a" \#(box)/></defs>"#, #"line 2: the <rect> "slot-a" is inside a <defs>"#),
    (#"<g id="slot-a"><rect id="slot-b" \#(box)/></g>"#, #""slot-b" is inside the slot "a""#),
    (#"<linearGradient id="slot-a"/>"#, #"the <linearGradient> "slot-a" is not a shape"#),
    (#"<rect id="slot-" \#(box)/>"#, "has an empty name"),
    (#"<rect id="slot-a" data-align="middle" \#(box)/>"#, #"line 2: the <rect> "slot-a" has an invalid data-align"#),
    (
      ##"<g id="g"><rect id="slot-a" \##(box)/></g>\##n<use href="#g" x="99"/>"##,
      #"line 3: a <use> clones the slot "a""#
    ),
    (#"<rect id="slot-a" \#(box)/>\#n<image href="/etc/a.png" \#(box)/>"#, #"line 3: the <image> needs "/etc/a.png""#),
    (#"<rect id="slot-a" \#(box)>"#, "line 2: the file is not valid SVG"),
    ((0...32).map { #"<rect id="slot-a\#($0)" \#(box)/>"# }.joined(), #""slot-a32" is past the limit of 32 slots"#),
  ])
  func errorNamesTheElementAndItsLine(body: String, expected: String) {
    let message = failure { try makeTemplate(body) }
    #expect(message.hasPrefix("t.svg, line ") && message.contains(expected), "\(message)")
  }

  @Test(arguments: [
    ("card 4 \(slotsPath) --slot prise:9", #"has no slot "prise". Did you mean price?"#),
    ("card 4 \(slotsPath) --slots prise.align:end", #"has no slot "prise""#),
    ("card 4 \(slotsPath) --slot rating:9", #"cannot have text in its slot "rating""#),
    ("card 4 \(slotsPath) --slot price", "--slot: expected NAME:TEXT"),
    ("card 4 \(slotsPath) --slots title.colour:red", #"--slots: expected text, align, font, font-size or font-weight"#),
    ("card 4 --template ../Templates/panels.svg --qr a", "has no slot for the QR code"),
    ("card 4 \(slotsPath) --qr " + String(repeating: "語", count: 900), "--qr: expected at most 2,331 bytes"),
    ("card 4 --qr a", "--qr: expected a template"),
    ("review 4 --slot price:9", "--slot: expected a template"),
    ("card 4 --template flame.png", "expected an SVG file, got a PNG image"),
  ])
  func rejectsContentWithoutASlot(arguments: String, expected: String) {
    let message = failure { try svg(arguments) }
    #expect(message.contains(expected), "\(message)")
  }
}

struct TemplateDrawingTests {
  private let red: UInt32 = 0xFFFF_0000
  private let blue: UInt32 = 0xFF00_00FF
  private let white: UInt32 = 0xFFFF_FFFF

  @Test(arguments: [Format.png, .svg, .cairoSVG]) func paintsContentBetweenItsNeighbours(format: Format) throws {
    let template = try makeTemplate(
      """
      <g><rect width="200" height="100" fill="red"/><rect id="slot-qr" width="100" height="100" fill="lime"/></g>
      <rect width="200" height="4" fill="blue"/>
      """)
    let image = try renderBitmap("card 4 --qr a", in: template, as: format)
    #expect([image[50, 2], image[50, 7], image[150, 50]].map(\.argb) == [blue, white, red])
    #expect(try renderBitmap("card 4", in: template, as: format)[50, 50].argb == red)
  }

  @Test(arguments: [Format.png, .svg], ["clip-path='url(#left)'", "mask='url(#alpha)'"])
  func clipsAnImageToItsShapeAndItsGroup(format: Format, clip: String) throws {
    let template = try makeTemplate(
      """
      <clipPath id="left"><rect width="60" height="100"/></clipPath><rect width="200" height="100" fill="red"/>
      <mask id="alpha" style="mask-type:alpha"><rect width="60" height="100" fill="#333"/></mask>
      <g \(clip)><circle id="slot-image" cx="50" cy="50" r="40" fill="none" stroke="lime"/></g>
      """)
    var card = Card(4)
    card.template = template
    let picture =
      #"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9" fill="blue"/></svg>"#
    card.image = Icon(bytes: picture.utf8)
    let bytes = try renderer.bytes(card, as: format)
    let image = try format == .png ? Bitmap(png: bytes) : Bitmap(svg: bytes, scale: 1)
    #expect(image[40, 50].blue > 250 && image[13, 13].argb == red && image[70, 50].argb == red)
  }

  @Test func rejectsAQRCodeThatARasterCannotResolve() throws {
    let arguments = "card 4 \(slotsPath) --qr " + String(repeating: "a", count: 200)
    #expect(failure { try png(arguments) }.hasPrefix("--qr: expected modules of at least 1.5 pixels"))
    #expect(try png(arguments, scale: 2).width == 640 && svg(arguments).hasPrefix("<svg"))
  }

  @Test func castsAGroupsShadowOnlyFromItsBackground() throws {
    let template = try makeTemplate(
      """
      <filter id="f"><feDropShadow dx="6" dy="0" stdDeviation="0" flood-color="red"/></filter>
      <g filter="url(#f)">
        <rect x="10" y="10" width="150" height="80" fill="#fff"/><rect id="slot-title" \(box)/>
        <rect x="100" y="40" width="10" height="10" fill="blue"/>
      </g>
      """)
    let image = try renderBitmap("card 4", in: template)
    #expect([image[163, 50], image[105, 45], image[113, 45]].map(\.argb) == [red, blue, white])
  }

  @Test func clonesAnElementOfAnotherLayer() throws {
    let template = try makeTemplate(
      ##"<rect id="a" width="9" height="9" fill="blue"/><rect id="slot-title" \##(box)/><use href="#a" x="100"/>"##)
    #expect(try renderBitmap("card 4", in: template)[104, 4].argb == blue)
  }

  @Test func choosesColorsForEachSlotsBackground() throws {
    let template = try makeTemplate(
      """
      <rect width="200" height="50" fill="#fff"/><rect y="50" width="200" height="50" fill="#000"/>
      <rect id="slot-rating" width="200" height="40" fill="none"/><rect id="slot-rating_2" y="55" width="200" height="40" fill="none"/>
      """)
    let scene = try Worker().layouter.layout(makeSubject("card 4", in: template)).scene
    #expect(scene.texts.map(\.color.light.isDark) == [true, false])
  }

  @Test func altTextHasOnlyWhatIsDrawn() throws {
    let arguments = "review 4 --text Good --author Sarah Miller --title Hidden --date 2026-01-23"
    let template = try makeTemplate(#"<rect id="slot-text" \#(box)/>"#)
    let layout = try Worker().layouter.layout(makeSubject(arguments, in: template))
    #expect(layout.scene.accessibleText == "4 out of 5 stars. Good")
    let review = try #require(try layout.printedRating()?.review)
    #expect(review.text == "Good" && review.author == nil && review.title == nil && review.date == nil)
    let withAuthor = try Worker().layouter.layout(make("\(arguments) \(slotsPath) --slot price:Sarah"))
    #expect(withAuthor.anonymousText == "Hidden. 4 out of 5 stars. Good")
  }

  @Test func fillsComputedPlaceholdersInASlot() throws {
    let text = try renderer.accessibleText(of: make("card 4.3 \(slotsPath) --slot price:{=value} of {=max}"))
    #expect(text.hasSuffix(". 4.3 of 5"))
  }

  @Test(arguments: [
    ("--width 640", 640, 400), ("--height 1in", 154, 96), ("--width 100 --height 100", 100, 100),
    ("--dpi 300", 1_000, 625), ("--width 105mm --height 14.8cm --dpi 300", 1_240, 1_748),
  ])
  func scalesToTheRequestedSize(options: String, width: Int, height: Int) throws {
    let image = try png("card 4 \(slotsPath) \(options)")
    #expect(image.width == width && image.height == height)
  }

  @Test func slotSettingsOverrideTheTemplateAndTheTheme() throws {
    let theme =
      #"{"slots": {"title": {"font-size": 12}}, "card": {"slots": {"Price": {"text": "9", "align": "start"}}}}"#
    try withFiles(["t.json": theme]) { directory in
      let arguments = "card none \(slotsPath) --title Mug --theme \(directory)/t.json"
      let texts = try scene(arguments).texts
      #expect(texts.first?.size == 12 && texts.last.map { abs($0.origin.x - 136) < 1 } == true)
      #expect(try scene(arguments + " --slots price.align:end").texts.last.map { $0.origin.x > 190 } == true)
    }
  }

  @Test func sceneHashCoversTheTemplateAndTheResolution() throws {
    let getHash = { (color: String, radius: Int, options: String) in
      let template = try makeTemplate(
        #"<rect \#(box) fill="\#(color)"/><rect id="slot-image" rx="\#(radius)" \#(box)/>"#)
      return try Worker().layouter.layout(makeSubject("card 4 --image flame.png" + options, in: template)).scene
        .computeHash()
    }
    let hashes = try [
      getHash("red", 4, ""), getHash("tan", 4, ""), getHash("red", 5, ""), getHash("red", 4, " --dpi 300"),
    ]
    #expect(try Set(hashes).count == 4 && getHash("red", 4, "") == hashes[0])
  }

  @Test(
    arguments: ["", " --text-color #ffd54f", " --text-color #222", " --frame story", " --frame link"], ["#fff", "#000"])
  func overlayKeepsTextContrast(options: String, imageColor: String) throws {
    var review = try #require(
      try make("review 4 --style overlay --width 300 --text Pours well --author Tom" + options) as? Review)
    let picture =
      #"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9" fill="\#(imageColor)"/></svg>"#
    review.image = Icon(bytes: picture.utf8)
    review.subtitle = "Kettle"
    var scene = try Worker().layouter.layout(review).scene
    let texts = scene.texts
    scene.nodes.removeAll { if case .text = $0 { true } else { false } }
    let background = try Worker().bitmap(of: scene, scale: 1)
    #expect(texts.count >= 3)
    for text in texts {
      let top = text.run.ink.transformed(scale: text.size, offset: text.origin).origin
      let color = scene.appearance.resolve(text.color).light
      #expect(color.contrast(with: background[Int(top.x), Int(top.y)]) >= 4.5)
    }
  }

  @Test(arguments: [("25.4mm", 96.0), ("2.54 cm", 96), ("1IN", 96), ("72pt", 96), ("96px", 96), ("10,5mm", 39.685)])
  func parsesPhysicalUnits(text: String, expected: Double) throws {
    #expect(try abs(OptionValue.parsePixels(text) - expected) < 0.001)
  }

  @Test func lastUnitOfASizeAppliesToBothSides() throws {
    #expect(try makeRating("4 --item-size 0.25x0.5in").itemSize == Size(width: 24, height: 48))
    #expect(failure { try make("4 --max 5mm") }.contains("not a whole number"))
  }
}

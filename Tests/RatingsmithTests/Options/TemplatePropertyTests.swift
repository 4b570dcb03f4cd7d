import RatingLayout
import Ratingsmith
import StarGeometry
import Testing

struct TemplatePropertyTests {
  private static let texts = [
    "A", "Pours exactly where I point it, every morning.", "Donaudampfschifffahrtsgesellschaftskapitän",
    "أفضل قهوة صنعتها في المنزل", "お湯の注ぎ口が細く、とても使いやすいです。", "ที่นี่ပြော Å\u{301}\u{301}\u{301} 🚀",
    String(repeating: "word ", count: 150),
  ]

  @Test(arguments: TemplateSlot.Role.allCases) func contentStaysInsideItsSlot(role: TemplateSlot.Role) throws {
    var rng = SeededGenerator(state: 5)
    for _ in 0..<8 * PropertyTests.rounds {
      let pick = { (range: ClosedRange<Double>, rng: inout SeededGenerator) in
        (4 * Double.random(in: range, using: &rng)).rounded() / 4
      }
      // A smaller QR code is an error.
      let minimumSide: Double = role == .qr ? 56 : 2
      let size = Size(width: pick(minimumSide...180, &rng), height: pick(minimumSide...80, &rng))
      let frame = Rect(origin: Point(x: pick(2...18, &rng), y: pick(2...18, &rng)), size: size)
      let template = try makeTemplate(
        """
        <g transform="translate(\(frame.minX) \(frame.minY)) scale(2)">
        <rect id="slot-\(role)" width="\(size.width / 2)" height="\(size.height / 2)" rx="\(rng.pick([0, 9]))"/></g>
        """)
      let content =
        switch role {
        case .rating: rng.pick(["--count 1234", "--label Great", "--style tiles"])
        case .summary: rng.pick(["--distribution 5:9,1:2", "--aspect Story:4"])
        case .comparison: "--entry Store:4.7:12;Critics:90%"
        case .image, .logo: "--\(role) " + rng.pick(["flame.svg", "diamond.png"])
        case .qr: "--qr https://shop.example"
        default: "--slot \(role):" + rng.pick(Self.texts)
        }
      let alignment = rng.pick(Presentation.Alignment.allCases).rawValue
      let arguments = "card 4.3 \(content) --align \(alignment) --locale \(rng.pick(["en", "ar"]))"
      let image = try renderBitmap(arguments, in: template)
      let paintedIndices = image.pixels.indices.filter { image.pixels[$0] >> 24 > 8 }
      let isInside = paintedIndices.allSatisfy { index in
        let x = Double(index % image.width)
        let y = Double(index / image.width)
        return x + 1 > frame.minX && x < frame.maxX && y + 1 > frame.minY && y < frame.maxY
      }
      #expect(isInside && (!paintedIndices.isEmpty || size.shorterSide < 8), "\(arguments) in \(frame)")
      #expect(
        try renderBitmap(arguments, in: template, as: .svg).difference(from: image).mean < 3, "\(arguments) in \(frame)"
      )
    }
  }

  @Test(arguments: [Format.png, .svg, .pdf]) func mutatedTemplateGivesAnErrorOrAFile(format: Format) throws {
    let fragments = [
      #"<rect id="slot-title" x="4" y="4" width="90" height="20"/>"#,
      #"<circle id="slot-image" cx="40" cy="60" r="30"/>"#,
      #"<rect id="slot-rating" x="90" y="40" width="100" height="20" fill="none"/>"#,
      #"<rect id="slot-image" width="9999" height="1"/>"#, #"<text id="slot-author" y="20">Name</text>"#,
      #"<rect id="a" width="200" height="100" fill="tan"/>"#, ##"<use href="#a" x="150"/>"##,
      #"<filter id="f"><feDropShadow/></filter>"#, #"<clipPath id="c"><circle r="90"/></clipPath>"#,
      #"<mask id="m"><rect width="99" height="99" fill="gray"/></mask>"#, "<style>rect{display:none}</style>",
      "<style>*{fill:red!important}</style>", "<script>alert(1)</script>",
    ]
    let groups = [
      "g", ##"g filter="url(#f)""##, ##"g clip-path="url(#c)""##, ##"g mask="url(#m)""##, #"g opacity=".5""#, "switch",
      #"g transform="scale(.05)""#, #"g transform="scale(0)""#, #"g transform="rotate(9)""#,
      #"svg viewBox="0 0 90 90""#,
      #"a href="javascript:alert(1)" onclick="alert(1)""#,
    ]
    var rng = SeededGenerator(state: 6)
    var drawnCount = 0
    for _ in 0..<60 * PropertyTests.rounds {
      var body = ""
      for _ in 0..<2 + rng.next() % 6 {
        body += rng.pick(fragments)
        guard rng.next() % 4 == 0 else { continue }
        let group = rng.pick(groups)
        body = "<\(group)>\(body)</\(group.prefix { $0 != " " })>"
      }
      do {
        let subject = try makeSubject("review 4 --title Mug --author Tom --image flame.png", in: makeTemplate(body))
        let text = String(decoding: try renderer.bytes(subject, as: format), as: UTF8.self)
        #expect(!text.isEmpty && !text.contains("alert("), "\(body)")
        drawnCount += 1
      } catch let error as RatingsmithError {
        #expect(error.kind == .input && error.place?.hasPrefix("t.svg, line ") == true, "\(body): \(error)")
      }
    }
    #expect(drawnCount > 15)
  }
}

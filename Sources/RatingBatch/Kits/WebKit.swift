import RatingLayout
import Ratingsmith
import StarGeometry

/// Single files, PNG sprites with their CSS, an SVG of symbols, and a page that shows how to use each.
struct WebKit: KitPlatformFiles {
  let prefix: String

  /// Clear pixels around each frame, so that a neighbour never bleeds in when a browser scales the sprite.
  private static let gutter = 4.0
  /// At 2x this is within the limits of an image, and of what phones decode.
  private static let largestSheet = Size(2_048)

  func images(of frame: KitFrame) -> [KitImage] {
    ([Rendition(.svg)] + [1, 2, 3].map { Rendition(.png, scale: $0) }).map {
      KitImage(path: frame.name + $0.suffix, encoding: .rendition($0))
    }
  }

  func writeIndex(
    of frames: [KitFrame], worker: Worker, add: (KitFile) throws -> Void
  ) throws {
    let pitch = frames.reduce(Size(0)) {
      Size(width: max($0.width, $1.size.width + Self.gutter), height: max($0.height, $1.size.height + Self.gutter))
    }
    let rowCount = max(1, Int(Self.largestSheet.height / pitch.height))
    let perSheet = rowCount * max(1, Int(Self.largestSheet.width / pitch.width))
    var css = ".\(prefix){display:inline-block;vertical-align:middle;background-repeat:no-repeat;"
    // Browsers leave backgrounds out of print unless they are told otherwise.
    css += "-webkit-print-color-adjust:exact;print-color-adjust:exact}\n"
    for start in stride(from: 0, to: frames.count, by: perSheet) {
      let members = frames.dropFirst(start).prefix(perSheet)
      let corners = (0..<members.count).map {
        Point(
          x: Self.gutter + Double($0 / rowCount) * pitch.width, y: Self.gutter + Double($0 % rowCount) * pitch.height)
      }
      var sheet = frames[start].layout
      sheet.scene.size = Size(
        width: (corners.last?.x ?? 0) + pitch.width,
        height: Self.gutter + Double(min(rowCount, members.count)) * pitch.height)
      sheet.scene.background = nil
      sheet.scene.nodes = zip(members, corners).flatMap { frame, corner in
        frame.layout.scene.nodesWithBackground.map { $0.moved(by: corner) }
      }
      let name = start == 0 ? "sprite" : "sprite-\(start / perSheet + 1)"
      for rendition in [Rendition(.png), Rendition(.png, scale: 2)] {
        let png = try worker.bytes(of: sheet, as: .png, scale: rendition.scale)
        try add(KitFile(path: name + rendition.suffix, bytes: png))
      }
      let selector = members.map { "." + $0.name }.joined(separator: ",")
      css +=
        "\(selector){background-image:url(\(name).png);background-size:\(sheet.scene.size.width.plain)px \(sheet.scene.size.height.plain)px}\n"
      css += "@media (min-resolution:1.01dppx){\(selector){background-image:url(\(name)@2x.png)}}\n"
      for (frame, corner) in zip(members, corners) {
        css += ".\(frame.name){width:\(frame.size.width.plain)px;height:\(frame.size.height.plain)px;"
        css += "background-position:-\(corner.x.plain)px -\(corner.y.plain)px}\n"
      }
    }
    try add(KitFile(path: "sprite.css", text: css))
    try add(KitFile(path: "sprite.svg", text: symbols(frames, writer: worker.svgWriter)))
    try add(KitFile(path: "ratingsmith-preview.html", text: preview(frames).source))
    for file in ControlFiles.shared { try add(KitFile(path: file.name, text: file.text)) }
  }

  private func symbols(_ frames: [KitFrame], writer: SVGWriter) throws -> String {
    try String(writing: { output in
      writer.beginDocument()
      output.appendSVGStartTag()
      output.append(" width=\"0\" height=\"0\">\n")
      for frame in frames {
        let scene = frame.layout.scene
        output.append("<symbol")
        output.append(attribute: "id", frame.name)
        output.append(viewBox: Rect(size: frame.size))
        output.append(">")
        try writer.writeFragment(scene.nodesWithBackground, appearance: scene.appearance, into: &output)
        output.append("</symbol>\n")
      }
      writer.writeDefinitions(into: &output)
      writer.writeStyle(into: &output)
      output.append("</svg>\n")
    })
  }

  private func preview(_ frames: [KitFrame]) -> HTML {
    let cards = frames.prefix(ContactSheet.capacity).map { frame -> HTML in
      let size: HTML = #"width="\#(frame.size.width)" height="\#(frame.size.height)""#
      let sprite: HTML = #"<span class="\#(prefix) \#(frame.name)" role="img" aria-label="\#(frame.alt)"></span>"#
      let uses: [HTML] = [
        sprite,
        #"<img src="\#(frame.name).svg" alt="\#(frame.alt)" \#(size)>"#,
        #"<img src="\#(frame.name).png" srcset="\#(frame.name)@2x.png 2x, \#(frame.name)@3x.png 3x" alt="\#(frame.alt)" \#(size)>"#,
        ##"<svg role="img" aria-label="\##(frame.alt)" \##(size)><use href="sprite.svg#\##(frame.name)"/></svg>"##,
      ]
      return
        "<figure>\(sprite)<figcaption><b>\(frame.name)</b>\(each: uses.map { "<code>\($0.source)</code>" })</figcaption></figure>\n"
    }
    return .previewPage(
      title: "Rating kit", head: #"<link rel="stylesheet" href="sprite.css">"#,
      body:
        "<p>Click a snippet to select it. The first of each needs sprite.css, and the last a web server.</p>\n<main>\n\(each: cards)</main>"
    )
  }
}

import RatingLayout
import StarGeometry

extension VectorDrawable {
  /// An SVG icon, translated from the plain elements that Cairo has reduced it to. Throws if it has anything but paths
  /// in flat colours and their clips.
  func element(for picture: Picture, clippedTo clip: Rect? = nil) throws -> String {
    guard case .vector(_, let markup) = picture.artwork.content else { throw Self.cannotHold("a bitmap icon or logo") }
    var (body, clips, openClip) = ("", [String: String](), String?.none)
    for tag in markup.split(separator: "<").map(Tag.init) {
      guard tag["mask"] == nil, tag["filter"] == nil, tag["opacity"] == nil else { throw Self.tooRich }
      switch tag.name {
      case "defs", "/defs": break
      case "clipPath": openClip = tag["id"].map { "url(#\($0))" }
      case "/clipPath": openClip = nil
      case "g": body += try Self.group(transform: tag["transform"]) + (tag["clip-path"].flatMap { clips[$0] } ?? "")
      case "/g": body += "</group>"
      case "path":
        let data = try Self.checked(pathData: tag["d"] ?? "")
        if let openClip {
          clips[openClip] = #"<clip-path android:pathData="\#(data)"/>"#
        } else {
          body += try Self.group(transform: tag["transform"])
          body += #"<path \#(try paint(of: tag, as: picture.treatment)) android:pathData="\#(data)"/></group>"#
        }
      default: throw Self.tooRich
      }
    }
    let scale = picture.frame.width / picture.artwork.size.width
    let placed = Self.group(scale: Point(x: scale, y: scale), offset: picture.frame.origin) + body + "</group>"
    guard let clip else { return "  " + placed }
    let outline = try Self.data(of: Path(.rectangle(clip)), at: .zero)
    return #"  <group><clip-path android:pathData="\#(outline)"/>\#(placed)</group>"#
  }

  private func paint(of path: Tag, as treatment: Picture.Treatment) throws -> String {
    var attributes: [(name: String, value: String?)] = []
    for role in ["fill", "stroke"] {
      guard let paint = path[role], paint != "none" else { continue }
      guard paint.hasPrefix("rgb("), path["stroke-dasharray"] == nil else { throw Self.tooRich }
      let channels = (Self.numbers(in: paint) + [0, 0, 0]).prefix(3).map { $0 / 100 }
      let own = RGBA(fractions: SIMD4(channels + [1]))
      let color =
        switch treatment {
        case .original: Color(own)
        case .greyed: Color(own.grey).opacity(Picture.greyOpacity)
        case .tinted(let tint): tint
        }
      attributes.append((role + "Color", text(of: color.opacity(path[role + "-opacity"].flatMap { Double($0) } ?? 1))))
    }
    attributes += [
      ("fillType", path["fill-rule"] == "evenodd" ? "evenOdd" : nil), ("strokeWidth", path["stroke-width"]),
      ("strokeLineCap", path["stroke-linecap"]), ("strokeLineJoin", path["stroke-linejoin"]),
      ("strokeMiterLimit", path["stroke-miterlimit"]),
    ]
    return attributes.compactMap { name, value in value.map { #"android:\#(name)="\#($0)""# } }.joined(separator: " ")
  }

  /// Opens a group for an SVG `translate`, or a `matrix` that neither turns nor slants.
  private static func group(transform: String?) throws -> String {
    guard let transform else { return "<group>" }
    let matrix = (transform.hasPrefix("translate") ? [1, 0, 0, 1] : []) + numbers(in: transform)
    guard matrix.count == 6, matrix[1] == 0, matrix[2] == 0 else { throw cannotHold("an icon with a turned stroke") }
    guard matrix.allSatisfy({ abs($0) <= Double(Limits.magnitude) }) else {
      throw cannotHold("an icon that is stretched a billion times")
    }
    return group(scale: Point(x: matrix[0], y: matrix[3]), offset: Point(x: matrix[4], y: matrix[5]))
  }

  private static func group(scale: Point, offset: Point) -> String {
    """
    <group android:scaleX="\(FixedPoint(scale.x))" android:scaleY="\(FixedPoint(scale.y))" \
    android:translateX="\(FixedPoint(offset.x))" android:translateY="\(FixedPoint(offset.y))">
    """
  }

  private static func numbers(in text: String) -> [Double] {
    text.split { "(), %".contains($0) }.compactMap { Double($0) }
  }

  private static var tooRich: RatingsmithError { cannotHold("an icon with gradients, masks, dashes or text") }
}

/// One of Cairo's tags, with its attributes and the declarations of its style together.
private struct Tag {
  let name: Substring
  private var values: [String: String] = [:]

  /// - Parameter text: The tag without its `<`.
  init(_ text: Substring) {
    name = text.prefix { !$0.isWhitespace && $0 != ">" }
    let pieces = text.dropFirst(name.count).split(separator: "\"", omittingEmptySubsequences: false)
    for index in stride(from: 1, to: pieces.count, by: 2) {
      values[pieces[index - 1].dropLast().trimmed] = pieces[index].trimmed
    }
    for declaration in values["style", default: ""].split(separator: ";") {
      let sides = declaration.split(separator: ":")
      if sides.count == 2 { values[sides[0].trimmed] = sides[1].trimmed }
    }
  }

  subscript(key: String) -> String? { values[key] }
}

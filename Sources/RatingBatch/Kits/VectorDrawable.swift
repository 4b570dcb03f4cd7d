import RatingLayout
import RatingSystem
import StarGeometry

/// A scene as Android's vector XML, in which a pixel is a dp.
struct VectorDrawable {
  /// Android's resource compiler replaces a longer string with a placeholder.
  private static let longestPathData = 32_767

  private var elements: [String] = []
  private let scene: Scene

  /// Throws if the scene holds what paths cannot draw.
  init(_ scene: Scene) throws {
    self.scene = scene
    for node in scene.nodesWithBackground {
      switch node {
      case .fill(let figure, let origin, let color):
        try add(figure.path, at: origin, color: color)
      case .gradient(let figure, let origin, let gradient):
        try add(figure, at: origin, gradient: gradient)
      case .text(let run, let origin, let size, let color):
        guard run.pictures.isEmpty else { throw Self.cannotHold("colour emoji") }
        for glyph in run.glyphs where !glyph.outline.path.elements.isEmpty {
          try add(glyph.outline.path.scaled(by: size), at: origin + glyph.position * size, color: color)
        }
      case .picture(let picture):
        elements.append(try element(for: picture))
      case .split(let x, let left, let right):
        for (picture, side) in [(left, \Rect.maxX), (right, \Rect.minX)] {
          guard let picture else { continue }
          var clip = picture.frame.inset(by: -1)
          clip[keyPath: side] = x
          if clip.width > 0 { elements.append(try element(for: picture, clippedTo: clip)) }
        }
      case .layer: throw Self.cannotHold("a template")
      case .photograph: throw Self.cannotHold("a photograph")
      }
    }
  }

  var xml: String {
    let size = scene.size.wholePixels()
    let (width, height) = (size.width.plain, size.height.plain)
    return """
      <vector xmlns:android="http://schemas.android.com/apk/res/android" xmlns:aapt="http://schemas.android.com/aapt"
        android:width="\(width)dp" android:height="\(height)dp" \
      android:viewportWidth="\(width)" android:viewportHeight="\(height)">
      \(elements.joined(separator: "\n"))
      </vector>

      """
  }

  private mutating func add(_ path: Path, at origin: Point, color: Color) throws {
    let fill = text(of: color)
    elements.append(
      #"  <path android:fillColor="\#(fill)" android:pathData="\#(try Self.data(of: path, at: origin))"/>"#)
  }

  private mutating func add(_ figure: Figure, at origin: Point, gradient: Gradient) throws {
    let bounds = figure.bounds.transformed(offset: origin)
    let stops = gradient.stops.map {
      #"        <item android:offset="\#(Self.text(of: $0.offset))" android:color="\#(Self.text(of: $0.color))"/>"#
    }
    elements.append(
      """
        <path android:pathData="\(try Self.data(of: figure.path, at: origin))">
          <aapt:attr name="android:fillColor">
            <gradient android:type="linear" android:startX="0" android:startY="\(Self.text(of: bounds.minY))" \
      android:endX="0" android:endY="\(Self.text(of: bounds.maxY))">
      \(stops.joined(separator: "\n"))
            </gradient>
          </aapt:attr>
        </path>
      """)
  }

  /// Absolute commands with every separator, since older versions of Android misread the short forms of web SVG.
  static func data(of path: Path, at origin: Point) throws -> String {
    let place = { (point: Point) in "\(text(of: origin.x + point.x)),\(text(of: origin.y + point.y))" }
    let commands = path.elements.enumerated().map { index, element -> String in
      switch element {
      case .move(let point): return (index == 0 ? "M" : "ZM") + place(point)
      case .line(let point): return "L" + place(point)
      case .quadratic(let control, let end): return "Q\(place(control)) \(place(end))"
      case .cubic(let first, let second, let end): return "C\(place(first)) \(place(second)) \(place(end))"
      case .arc(let arc):
        // Rounding the ends of more than a quarter turn could move its middle visibly.
        let (count, radius) = (max(1, Int((abs(arc.sweep) / (.pi / 2)).rounded(.up))), text(of: arc.radius))
        let ends = (1...count).map { place(arc.point(at: Double($0) / Double(count))) }
        return ends.map { "A\(radius),\(radius) 0 0 \(arc.sweep > 0 ? 1 : 0) \($0)" }.joined()
      }
    }
    return try checked(pathData: commands.joined() + (commands.isEmpty ? "" : "Z"))
  }

  static func checked(pathData data: String) throws -> String {
    guard data.utf8.count <= longestPathData else { throw cannotHold("so intricate a shape") }
    return data
  }

  /// With a 0 before a decimal point, and never an exponent.
  private static func text(of number: Double) -> String { String(writing: { $0.append(number: number) }) }

  func text(of color: Color) -> String { Self.text(of: scene.appearance.resolve(color).light) }

  /// As `#aarrggbb`.
  private static func text(of color: RGBA) -> String {
    "#" + String(writing: { $0.append(hex: UInt64(color.packed >> 8 | color.packed << 24), digits: 8) })
  }

  static func cannotHold(_ thing: String) -> RatingsmithError {
    .vectorKit("an Android vector drawable", cannotHold: thing)
  }
}

extension RatingsmithError {
  static func vectorKit(_ format: String, cannotHold thing: String) -> RatingsmithError {
    RatingsmithError(
      "\(format) cannot hold \(thing)", hint: "Leave that out, or leave out \(option: "vector") for a kit of PNGs.",
      option: "vector")
  }
}

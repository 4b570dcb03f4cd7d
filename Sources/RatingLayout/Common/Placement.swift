import StarGeometry

/// Where content goes on the canvas that `width`, `height` and `align` ask for.
package struct Placement {
  package let canvas: Size
  /// At most 1, since content is never enlarged.
  package let scale: Double
  /// The content's top left corner.
  package let origin: Point

  package init(of content: Size, in presentation: Presentation, isRightToLeft: Bool) {
    scale = presentation.scale(toFit: content)
    let scaled = Size(width: content.width * scale, height: content.height * scale)
    let natural = scale < 1 ? scaled.wholePixels() : content
    canvas = Size(width: presentation.width ?? natural.width, height: presentation.height ?? natural.height)
    let shares = (presentation.alignment ?? .start).shares
    // Moving by whole pixels keeps edges crisp.
    origin = Point(
      x: (max(0, canvas.width - scaled.width) * (isRightToLeft ? 1 - shares.x : shares.x)).rounded(.down),
      y: (max(0, canvas.height - scaled.height) * shares.y).rounded(.down))
  }

  /// The point of the content that lies at `point` on the canvas.
  package func contentPoint(at point: Point) -> Point { (point - origin) * (1 / scale) }

  /// The scene on its canvas. The background covers the whole canvas, with corners rounded to `backgroundRadius`.
  package func place(_ content: Scene, backgroundRadius: Double) -> Scene {
    var scene = content
    scene.size = canvas
    scene.nodes = (scale < 1 ? scaledNodes(of: content) : content.nodes).map { $0.moved(by: origin) }
    scene.inlineMetrics?.baseline = (content.inlineMetrics?.baseline ?? 0) * scale + origin.y
    if backgroundRadius > 0, let background = scene.background {
      let shape = Figure(.rectangle(Rect(size: canvas), radius: backgroundRadius))
      scene.nodes.insert(.fill(shape, at: .zero, background), at: 0)
      scene.background = nil
    }
    return scene
  }

  private func scaledNodes(of scene: Scene) -> [Node] {
    var figures: [UInt64: Figure] = [:]
    let scaled = { (figure: Figure) in
      let result = figures[figure.id] ?? Figure(figure.path.scaled(by: scale), nominalSize: figure.nominalSize * scale)
      figures[figure.id] = result
      return result
    }
    let shrunk = { (picture: Picture) in picture.moved(by: .zero, scale: scale) }
    return scene.nodes.map { node in
      switch node {
      case .fill(let figure, let origin, let color): .fill(scaled(figure), at: origin * scale, color)
      case .gradient(let figure, let origin, let gradient): .gradient(scaled(figure), at: origin * scale, gradient)
      case .text(let run, let origin, let size, let color): .text(run, at: origin * scale, size: size * scale, color)
      case .picture(let picture): .picture(shrunk(picture))
      case .split(let x, let left, let right): .split(x: x * scale, left: left.map(shrunk), right: right.map(shrunk))
      case .photograph(let placed): .photograph(placed.moved(by: .zero, scale: scale))
      case .layer(let placed): .layer(placed.moved(by: .zero, scale: scale))
      }
    }
  }
}

extension Presentation {
  /// Whether the image is anything other than its content on a plain rectangle.
  package var needsPlacement: Bool { width != nil || height != nil || backgroundRadius > 0 }

  fileprivate func scale(toFit content: Size) -> Double {
    min(1, (width ?? .infinity) / content.width, (height ?? .infinity) / content.height)
  }

  /// The size to which content that can stretch should grow, so that it fills the canvas once it has been placed. Neither
  /// size includes the padding.
  func stretched(_ content: Size) -> Size {
    let scale = scale(toFit: Size(width: content.width + 2 * padding, height: content.height + 2 * padding))
    return Size(
      width: max(content.width, (width ?? 0) / scale - 2 * padding),
      height: max(content.height, (height ?? 0) / scale - 2 * padding))
  }
}

extension Presentation.Alignment {
  /// How much of the spare room goes before the content and above it, from 0 to 1.
  var shares: Point {
    switch self {
    case .top, .topStart: Point(x: 0, y: 0)
    case .topCenter: Point(x: 0.5, y: 0)
    case .topEnd: Point(x: 1, y: 0)
    case .start: Point(x: 0, y: 0.5)
    case .center: Point(x: 0.5, y: 0.5)
    case .end: Point(x: 1, y: 0.5)
    case .bottom, .bottomStart: Point(x: 0, y: 1)
    case .bottomCenter: Point(x: 0.5, y: 1)
    case .bottomEnd: Point(x: 1, y: 1)
    }
  }
}

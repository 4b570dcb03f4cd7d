import RatingLayout

extension FormatTraits {
  static let jpeg = FormatTraits(
    fileExtensions: ["jpg", "jpeg"], mediaType: "image/jpeg", content: .pixels, reach: .browsersAndMail, isBinary: true,
    isCompressed: true, isSlow: false
  ) { layout, scale, worker, output in
    try worker.withPixels(of: layout.scene.onWhite, scale: scale) { pixels, width in
      try JPEGEncoder.encode(
        pixels, width: width, quality: layout.scene.quality, dpi: layout.scene.getFileDPI(at: scale), into: &output)
    }
  }
}

extension Scene {
  /// The scene on a white page, since JPEG has no transparency. Unless something hides that page, the colours are
  /// those for a light one.
  fileprivate var onWhite: Scene {
    var scene = self
    let white = Color.white.light
    let page = background.map { appearance.resolve($0).light.over(white) } ?? white
    scene.background = Color(page)
    if background?.isClear ?? true, !hasPhotograph, !startsWithBackdrop { scene.appearance = .light }
    return scene
  }

  /// Whether the first thing painted spans the canvas, as a background with rounded corners does.
  private var startsWithBackdrop: Bool {
    guard case .fill(let figure, _, _) = nodes.first else { return false }
    return figure.bounds.width > size.width - 0.01 && figure.bounds.height > size.height - 0.01
  }
}

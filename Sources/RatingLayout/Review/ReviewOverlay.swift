import StarGeometry

/// The background of a review in the overlay style: its image over the whole frame, and a gradient behind its words.
struct ReviewOverlay {
  private static let minimumContrast = 4.5

  /// Has the area for the words, and the worst background that the image can give them.
  let frame: SplitFrame
  /// The gradient's colour behind the words.
  private let scrimColor: RGBA

  init(_ review: Review, layouter: Layouter) throws {
    var presentation = review.presentation
    let textColor = presentation.text.color?.light ?? Color.white.light
    let opaqueScrim = (textColor.withAlpha(255).isDark ? Color.white : .black).light
    // The worst pixel of an image is the opposite of the gradient's colour.
    let worstPixel = (opaqueScrim.isDark ? Color.white : .black).light
    let candidates = stride(from: 168, to: 255, by: 3).lazy.map { opaqueScrim.withAlpha(UInt8($0)) }
    scrimColor =
      candidates.first { scrim in
        let background = scrim.over(worstPixel)
        return textColor.over(background).contrast(with: background) >= Self.minimumContrast + 0.1
      } ?? opaqueScrim
    presentation.background = Color(scrimColor.over(worstPixel))
    presentation.appearance = opaqueScrim.isDark ? .dark : .light
    presentation.text.color = presentation.text.color.map { Color($0.light) }

    let size = review.size(withoutFrame: Frame.square.size)
    var textArea = review.uncovered(review.contentFrame(in: size), in: size)
    // The words stay in the lower part, so that the image remains the subject.
    if review.image != nil { textArea.minY += (textArea.width < 1.3 * textArea.height ? 0.34 : 0.2) * textArea.height }
    frame = try SplitFrame(review, presentation: presentation, size: size, room: textArea, layouter: layouter)
  }

  /// Returns the layout of `textNodes` over the image and the gradient, which has its full opacity from `textTop` down.
  func makeLayout(of textNodes: [Node], textTop: Double, around content: Layout, spoken: [String?]) throws -> Layout {
    let review = frame.subject
    var presentation = frame.presentation
    presentation.background = review.presentation.background ?? Color.defaultPage
    var nodes: [Node] = []
    let imageFrame = review.contentFrame(in: frame.size)
    if let photograph = try review.photograph(using: frame.layouter) {
      nodes.append(.photograph(review.place(photograph, in: imageFrame, isRightToLeft: frame.isRightToLeft)))
    }
    if !nodes.isEmpty || review.presentation.background != nil {
      nodes.append(makeGradient(in: imageFrame, textTop: textTop))
    }
    var layout = review.layout(
      of: nodes + textNodes, size: frame.size, around: content, spoken: spoken, presentation: presentation)
    layout.scene.appearance = presentation.appearance
    return layout
  }

  private func makeGradient(in imageFrame: Rect, textTop: Double) -> Node {
    let top = max(imageFrame.minY, (textTop - 0.3 * imageFrame.height).rounded(.down))
    let area = Rect(minX: imageFrame.minX, minY: top, maxX: imageFrame.maxX, maxY: max(top + 1, imageFrame.maxY))
    let textOffset = ((textTop - top) / area.height).clamped(to: 0...1)
    // A smoothstep curve leaves no visible edge where the gradient starts.
    let fadeStops = stride(from: 0.0, through: 1, by: 0.125).map { fraction in
      let alpha = Double(scrimColor.alpha) * fraction * fraction * (3 - 2 * fraction)
      return (fraction * textOffset, scrimColor.withAlpha(UInt8(alpha.rounded())).packed)
    }
    let lastStop = (1.0, scrimColor.withAlpha(max(scrimColor.alpha, 208)).packed)
    return .gradient(Figure(.rectangle(Rect(size: area.size))), at: area.origin, Gradient(fadeStops + [lastStop]))
  }
}

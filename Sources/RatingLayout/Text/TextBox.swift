import StarGeometry

/// A line of text at its size, in a box of whole pixels so that what stands beside it stays crisp.
struct TextBox {
  let run: TextRun
  let size: Double
  let color: Color
  let textWidth: Double
  /// The room that the box takes in a line, which is at least that of its text.
  private(set) var width: Double
  /// How far the ink overhangs the start of the line.
  private let overhang: Double

  init(_ text: String, font: borrowing FontRequest, size: Double, color: Color, layouter: Layouter) throws {
    self.init(
      try layouter.resources.shape(layouter.withoutMissingEmoji(text, in: font), in: font), size: size, color: color)
  }

  init(_ run: TextRun, size: Double, color: Color) {
    self.run = run
    self.size = size
    self.color = color
    overhang = max(0, -run.ink.minX * size)
    textWidth = (overhang + max(run.advance, run.ink.maxX) * size - 1e-6).rounded(.up)
    width = textWidth
  }

  func widened(to width: Double) -> TextBox {
    var box = self
    box.width = max(width, textWidth)
    return box
  }

  /// In the interface font. The style must have a size and a colour.
  init(_ text: String, style: TextStyle, language: Language, tabular: Bool = false, layouter: Layouter) throws {
    let font = FontRequest(style, language: language, hasTabularDigits: tabular)
    try self.init(text, font: font, size: style.size ?? 15, color: style.color ?? .black, layouter: layouter)
  }

  /// The baseline, on a whole pixel, that centres capitals on `middle`.
  func baseline(centeredOn middle: Double) -> Double { (middle + run.capHeight * size / 2).rounded() }

  /// The room that the line needs above its baseline. It is the same for all ordinary text, so that a batch's images
  /// are equally high, and more only where the ink reaches further.
  var ascent: Double { max(0.82, -run.ink.minY) * size }
  var descent: Double { max(0.24, run.ink.maxY) * size }

  func node(x: Double, baseline: Double, color: Color? = nil) -> Node {
    .text(run, at: Point(x: x + overhang, y: baseline), size: size, color ?? self.color)
  }
}

extension FontRequest {
  init(_ style: TextStyle, language: Language, hasTabularDigits: Bool = false) {
    self.init(
      typeface: style.typeface, weight: style.weight ?? 400, language: language.numbers.tag,
      prefersRightToLeft: language.isRightToLeft, hasTabularDigits: hasTabularDigits)
  }
}

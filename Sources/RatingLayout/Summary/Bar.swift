import StarGeometry

extension SummaryStyle {
  var barHeight: Double { max(2, 2 * (0.2 * unit).rounded()) }

  /// A track, and over it the filled part, which is round at both ends. Even one review in a million shows as a dot.
  func bar(filledTo share: Double, in color: Color, at corner: Point, size: Size) -> [Node] {
    // A part that is shorter than the bar is high is a smaller dot, so that its length is still true.
    func pill(_ length: Double) -> Figure {
      layouter.figure("bar", SIMD4(length, size.height, 0, 0)) {
        let (height, top) = (min(length, size.height), max(0, size.height - length) / 2)
        return .rectangle(Rect(minX: 0, minY: top, maxX: length, maxY: top + height), radius: height / 2)
      }
    }
    let length = share == 0 ? 0 : min(size.width, max(0.4 * size.height, (4 * share * size.width).rounded() / 4))
    let start = corner + Point(x: isRightToLeft ? size.width - length : 0, y: 0)
    return (length < size.width ? [.fill(pill(size.width), at: corner, trackColor)] : [])
      + (length > 0 ? [.fill(pill(length), at: start, color)] : [])
  }

  /// The colour that the last filled item has in a rating of this value.
  func color(at placed: PlacedValue) -> Color {
    let colors = ItemColors(
      rating, preset: preset, placed: placed, scoreColor: placed.color(from: rating.scoreColors),
      offIsDistinctInForm: false)
    return colors[max(0, Int(placed.position.double.rounded(.up)) - 1)].on
  }

  private var trackColor: Color {
    // The solid off colour of some styles is too heavy for a long bar.
    let color = rating.offColor ?? StylePreset.of(.classic, isLarge: false).solidOffColor
    return rating.presentation.isInline ? color.withRole(.offItem) : color
  }
}

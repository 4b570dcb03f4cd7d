import RatingLayout

final class Resources: LayoutResources {
  private let text = TextEngine()
  private var boundaries = BoundedCache<TextUnit, TextBoundaries>(budget: 2)
  /// The budget is roughly in bytes. Failures are cached too, so that a broken icon is not decoded again for every row.
  private var icons = BoundedCache<Icon, Result<Artwork, any Error>>(budget: 64_000_000)
  /// Measuring an SVG means parsing it, which a batch should not do for every row. The budget is in bytes.
  private var photographs = BoundedCache<Icon, Photograph>(budget: 2_000_000)

  func numbers(forLocale locale: String) throws -> any LocalFormats { try ICUFormats(locale: locale) }

  func ends(of unit: TextUnit, in text: String) throws -> [String.Index] {
    try boundaries.value(for: unit) { try TextBoundaries(of: unit) }.ends(in: text)
  }

  func shape(_ line: String, in font: FontRequest) throws -> TextRun { try text.shape(line, in: font) }

  func photograph(for file: Icon) throws -> Photograph {
    try photographs.value(for: file, cost: { 512 + $0.file.bytes.count }, make: { try Photograph.measure(file) })
  }

  func encodeQRCode(_ text: String) throws -> QRCode { try QRCode(encoding: text) }

  func artwork(for icon: Icon) throws -> Artwork {
    let cost = { (result: Result<Artwork, any Error>) in
      switch (try? result.get())?.content {
      case .bitmap(let bitmap): icon.bytes.count + 4 * bitmap.pixels.count
      case .vector(let source, let markup): 16_384 + icon.bytes.count + source.count + markup.utf8.count
      case nil: 16_384 + icon.bytes.count
      }
    }
    return try icons.value(for: icon, cost: cost) { Result { try Artwork.decode(icon) } }.get()
  }
}

import StarGeometry

/// Turns subjects into scenes. It keeps bounded caches, so one thread uses it at a time.
package final class Layouter {
  let resources: any LayoutResources
  package let limits: Limits
  private var languages = BoundedCache<String, Language>(budget: 32)
  private var lastLanguage: (locale: String, language: Language)?
  private var shapes = BoundedCache<ItemGeometry, ItemFigures>(budget: 16)
  private var lastShapes: ItemFigures?
  private var figures = BoundedCache<FigureKey, Figure>(budget: 2_048)
  /// How many texts have lost an emoji so far.
  var missingEmojiCount = 0
  var valueSlotWidths = BoundedCache<ValueSlot, Double>(budget: 64)
  var arcGlyphs = BoundedCache<ArcText.GlyphKey, TextRun.Glyph>(budget: 4_096)

  /// Names a figure by the code that makes it and the measurements that it is made from.
  private struct FigureKey: Hashable {
    let name: String
    let measurements: SIMD4<Double>

    // Few names share their measurements, so those alone spread the keys well.
    func hash(into hasher: inout Hasher) { hasher.combine((measurements * SIMD4(1, 31, 961, 29_791)).sum()) }
  }

  package init(resources: any LayoutResources, limits: Limits) {
    self.resources = resources
    self.limits = limits
  }

  /// Checks the subject and lays it out.
  package func layout(_ subject: any Subject, withControl: Bool = false) throws -> Layout {
    let earlierCount = missingEmojiCount
    var layout = try subject.layout(using: self, withControl: withControl)
    if missingEmojiCount > earlierCount { layout.omissions.insert(.emoji) }
    let presentation = subject.presentation
    if let given = presentation.accessibilityLabel, let alt = try layout.fill(given) {
      layout.scene.accessibleText = alt
      layout.anonymousText = nil
    }
    if presentation.needsPlacement {
      layout.scene = try placement(of: layout.scene.size, in: presentation)
        .place(layout.scene, backgroundRadius: presentation.backgroundRadius)
    }
    layout.scene.quality = presentation.quality
    layout.scene.dpi = presentation.dpi
    if presentation.dpi != nil, layout.scene.hasCanvas { layout.scene.roundsToNearestPixel = true }
    // The megapixel limit does not apply to vector output, but the limit on the length of a side does.
    _ = try Limits(megapixels: .max).pixelSize(of: layout.scene.size, scale: 1, isSetByWidth: layout.scene.hasCanvas)
    return layout
  }

  package func placement(of content: Size, in presentation: Presentation) throws -> Placement {
    let isRightToLeft = presentation.isRightToLeft(in: try language(for: presentation.locale))
    return Placement(of: content, in: presentation, isRightToLeft: isRightToLeft)
  }

  package func language(for locale: String) throws -> Language {
    if let lastLanguage, lastLanguage.locale == locale { return lastLanguage.language }
    let language = try languages.value(for: locale) {
      try locating(option: "locale") { Language(numbers: try resources.numbers(forLocale: locale)) }
    }
    lastLanguage = (locale, language)
    return language
  }

  func itemFigures(for geometry: ItemGeometry) -> ItemFigures {
    if let lastShapes, lastShapes.geometry == geometry { return lastShapes }
    let figures = shapes.value(for: geometry) { ItemFigures(geometry) }
    lastShapes = figures
    return figures
  }

  /// The figure for a region that depends on nothing but `name` and `measurements`.
  func figure(_ name: String, _ measurements: SIMD4<Double>, make: () -> Region) -> Figure {
    figures.value(for: FigureKey(name: name, measurements: measurements)) { Figure(make()) }
  }
}

extension Presentation {
  func isRightToLeft(in language: Language) -> Bool { direction.map { $0 == .rtl } ?? language.isRightToLeft }
}

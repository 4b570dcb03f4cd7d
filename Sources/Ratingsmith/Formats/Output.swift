import RatingLayout
import RatingOptions

/// The formats and scales that are asked for.
package struct Output: Sendable {
  package var formats: [Format] = []
  package var scales: [Double] = []

  package init() {}

  package static let options = OptionTable<Output>([
    "Output": [
      .parsed(
        "format", .choice(Format.allCases.map(\.rawValue)), "The kind of file. A batch takes a list, such as svg,png.",
        parse: {
          try list($0, of: OptionValue.choice) as [Format]
        }
      ) { $0.formats = $1 },
      .parsed(
        "scale", .number,
        "Pixels of a PNG, JPEG or WebP for each pixel of size (1). A batch takes a list, such as 1,2.",
        parse: {
          try list($0, of: scale)
        }
      ) { $0.scales = $1 },
    ]
  ])

  /// Takes the output options from among `settings`, over those of a theme that they name.
  package init(taking settings: inout [Setting], assets: any AssetSource) throws {
    for setting in settings
    where setting.has(key: "theme") && !setting.value.contains("{") {
      let theme = try locating(option: "theme") { try assets.theme(named: setting.value) }
      _ = try Self.options.apply(theme.outputSettings, to: &self, assets: assets)
    }
    settings = try Self.options.apply(settings, to: &self, assets: assets)
  }

  /// The one format and scale of a single image.
  package func single() throws -> (format: Format?, scale: Double) {
    guard formats.count <= 1 else {
      throw RatingsmithError(
        "one image has one format", hint: "Only a batch takes a list. Draw the image once for each format.",
        option: "format")
    }
    guard scales.count <= 1 else {
      throw RatingsmithError(
        "one image has one scale", hint: "Only a batch takes a list. Write a fraction like 1.5.", option: "scale")
    }
    return (formats.first, scales.first ?? 1)
  }

  private static func list<Item: Equatable>(_ text: String, of parse: (String) throws -> Item) throws -> [Item] {
    try text.split(separator: ",", omittingEmptySubsequences: false).reduce(into: []) { items, piece in
      let item = try parse(piece.trimmed)
      if !items.contains(item) { items.append(item) }
    }
  }

  private static func scale(_ text: String) throws -> Double {
    let scale = try OptionValue.number(text.lowercased().hasSuffix("x") ? String(text.dropLast()) : text)
    try Limits.check(scale, in: Limits.scales, option: "scale")
    return scale
  }
}

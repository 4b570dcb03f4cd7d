import CPango
import RatingLayout
import RatingSystem

/// The installed fonts, and at most one font file, as a Pango font map. One thread may use it at a time.
final class FontCollection {
  let fontMap: UnsafeMutablePointer<PangoFontMap>?
  /// The family name given to a file's fonts, so that an installed font of the same name cannot stand in for them.
  static let fileFamily = "Ratingsmith font file"

  init(file: String?) throws {
    try FontLibraries.require()
    let config = try file.map(Self.config(adding:))
    fontMap = pango.cairo_font_map_new()
    guard let config else { return }
    // A private configuration, since changing the current one would affect the whole process.
    pango.fc_font_map_set_config(OpaquePointer(fontMap), config)
    fontconfig.ConfigDestroy(config)
  }

  deinit { glib.object_unref(fontMap) }

  /// The installed family that has `name` as its own, or as the PostScript or full name of one of its weights.
  func installedFamily(named name: String) throws -> (family: String, weight: Int?) {
    if ["sans", "sans-serif", "serif", "monospace", "system-ui"].contains(name.lowercased()) { return (name, nil) }
    for property in [FC_FAMILY, FC_POSTSCRIPT_NAME, FC_FULLNAME] where !name.isEmpty {
      guard let found = installedFonts(where: (property, name)).first else { continue }
      return property == FC_FAMILY ? (name, nil) : found
    }
    let suggestion = Set(installedFonts(where: nil).map(\.family)).sorted().closest(to: name)
    throw RatingsmithError(
      "the font \(name.quoted) is not installed",
      hint: suggestion.map { "Did you mean \($0)?" } ?? "Install it, or give the path of a .ttf or .otf file.",
      option: "font")
  }

  private func installedFonts(where condition: (property: String, value: String)?) -> [(family: String, weight: Int?)] {
    let (pattern, properties) = (fontconfig.PatternCreate(), fontconfig.ObjectSetCreate())
    if let condition { _ = fontconfig.PatternAddString(pattern, condition.property, condition.value) }
    for property in [FC_FAMILY, FC_WEIGHT] { _ = fontconfig.ObjectSetAdd(properties, property) }
    let fonts = fontconfig.FontList(nil, pattern, properties)
    defer {
      fontconfig.FontSetDestroy(fonts)
      fontconfig.ObjectSetDestroy(properties)
      fontconfig.PatternDestroy(pattern)
    }
    return Self.patterns(in: fonts).compactMap { font in
      var (family, weight): (UnsafeMutablePointer<FcChar8>?, Double) = (nil, 0)
      _ = fontconfig.PatternGetString(font, FC_FAMILY, 0, &family)
      let hasWeight = fontconfig.PatternGetDouble(font, FC_WEIGHT, 0, &weight) == FcResultMatch
      return family.map { (String(cString: $0), hasWeight ? Int(fontconfig.WeightToOpenType(Int32(weight))) : nil) }
    }
  }

  private static func config(adding file: String) throws -> OpaquePointer? {
    guard Files.isFile(file) else {
      throw RatingsmithError("the font file does not exist", option: "font", place: file, code: .fileNotFound)
    }
    let config = BundledFonts.makeConfiguration() ?? fontconfig.InitLoadConfigAndFonts()
    _ = fontconfig.ConfigAppFontAddFile(config, file)
    let fonts = patterns(in: fontconfig.ConfigGetFonts(config, FcSetApplication))
    // HarfBuzz reads neither web fonts nor the older formats that fontconfig accepts.
    guard !fonts.isEmpty, DiskAssets.fontExtensions.contains(file.fileExtension) else {
      fontconfig.ConfigDestroy(config)
      throw RatingsmithError(
        "the file is not a TrueType or OpenType font", hint: "Use a .ttf or .otf file.", option: "font", place: file)
    }
    for font in fonts {
      _ = fontconfig.PatternDel(font, FC_FAMILY)
      _ = fontconfig.PatternAddString(font, FC_FAMILY, fileFamily)
    }
    return config
  }

  private static func patterns(in set: UnsafeMutablePointer<FcFontSet>?) -> [OpaquePointer?] {
    set.map { Array(UnsafeBufferPointer(start: $0.pointee.fonts, count: Int($0.pointee.nfont))) } ?? []
  }
}

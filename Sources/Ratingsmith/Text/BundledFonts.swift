import CPango
import RatingSystem

/// The default fonts of the tarball and the wheel, with the bundle's rules for fontconfig in place of the system's.
enum BundledFonts {
  static var areInUse: Bool { InstalledBundle.dataFolder != nil }

  /// A configuration with the bundled fonts and the system's other families, which the caller must destroy. Nil if
  /// there is no bundle.
  static func makeConfiguration() -> OpaquePointer? {
    guard let folder = InstalledBundle.dataFolder.map({ $0 + "/fonts" }),
      let index = try? Files.read(folder + "/index.txt", limit: (10_000_000, "10 MB"))
    else { return nil }
    let config = fontconfig.ConfigCreate()
    _ = fontconfig.ConfigParseAndLoad(config, folder + "/fonts.conf", FcTrue)
    _ = fontconfig.ConfigBuildFonts(config)
    // The rules refuse every font of the bundled families, so ours go straight into the list. The index has a file's
    // name, a tab and the font's description on each line. Unlike a cache of fontconfig's, it stays valid when the
    // files are moved or their dates change, so that even the first run does not have to read them.
    let fonts = fontconfig.ConfigGetFonts(config, FcSetSystem)
    for line in index.split(separator: UInt8(ascii: "\n")) {
      let fields = line.split(separator: UInt8(ascii: "\t"), maxSplits: 1).map { String(decoding: $0, as: UTF8.self) }
      guard fields.count == 2, let font = fontconfig.NameParse(fields[1]) else { continue }
      _ = fontconfig.PatternAddString(font, FC_FILE, "\(folder)/\(fields[0])")
      _ = fontconfig.FontSetAdd(fonts, font)
    }
    return config
  }
}

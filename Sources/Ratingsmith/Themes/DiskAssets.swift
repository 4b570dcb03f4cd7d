import RatingLayout
import RatingOptions
import RatingSystem

/// Finds icons, images, fonts and themes by their paths, and notes which files it was asked for.
package final class DiskAssets: AssetSource {
  static let sizeLimit = (bytes: Limits.assetBytes, name: "5 MB")
  package static let fontExtensions = ["ttf", "otf", "ttc", "otc"]

  private struct IconKey: Hashable {
    let name: String
    let directories: [String]
    let mayBeFile: Bool
  }

  package let fetcher: ImageFetcher
  private let folder: String
  private let inlineThemes: [String: Theme]
  private let inlinePictures: [String: [UInt8]]
  private let paths: Monitor<Set<String>>
  private let icons = Monitor(BoundedCache<IconKey, Icon>(budget: 32_000_000))
  private let themes = Monitor(BoundedCache<String, Theme>(budget: 32))
  private let templates = Monitor(BoundedCache<String, Result<CardTemplate, any Error>>(budget: 16))
  /// Images are large, and a batch has either one for all its rows or one for each. So only the last is kept.
  private let lastImage = Monitor<(stamp: FileStamp?, image: Icon)?>(nil)

  /// - Parameters:
  ///   - folder: What relative paths start from.
  ///   - owner: For a theme's assets, those that found the theme. Its files count as theirs.
  ///   - fetcher: For images that are named by a URL.
  ///   - inlineThemes: The themes that a project spells out, by the name that stands for each.
  ///   - inlinePictures: The contents of the pictures that are in memory, by the name that stands for each.
  package init(
    folder: String = ".", owner: DiskAssets? = nil, fetcher: ImageFetcher = ImageFetcher(),
    inlineThemes: [String: Theme] = [:], inlinePictures: [String: [UInt8]] = [:]
  ) {
    self.inlinePictures = inlinePictures
    self.inlineThemes = inlineThemes
    self.fetcher = owner?.fetcher ?? fetcher
    self.folder = folder
    paths = owner?.paths ?? Monitor([])
  }

  /// Every file that has been named so far, by an option or within a theme.
  package var pathsRead: Set<String> { paths.update { $0 } }

  package func icon(named name: String, directories: [String] = []) throws -> Icon {
    try loadIcon(IconKey(name: name, directories: directories, mayBeFile: true))
  }

  /// Returns a named icon, without taking `name` for a path.
  package func loadNamedIcon(_ name: String, directories: [String]) throws -> Icon {
    try loadIcon(IconKey(name: name, directories: directories, mayBeFile: false))
  }

  package func resolveIconDirectory(_ name: String) throws -> String {
    let path = resolvePath(name)
    guard Files.isFolder(path) else { throw RatingsmithError("\(path.quoted) is not a directory") }
    return path
  }

  private func loadIcon(_ key: IconKey) throws -> Icon {
    try icons.update {
      try $0.value(for: key, cost: { $0.bytes.count + 256 }) {
        if let bytes = inlinePictures[key.name] { return Icon(bytes: bytes, name: key.name) }
        let filePath = resolvePath(key.name)
        if key.mayBeFile, !NamedIcons.isValidName(key.name) || Files.exists(filePath) && !Files.isFolder(filePath) {
          return try Icon(contentsOf: notedPath(key.name))
        }
        let path = try NamedIcons.findPath(of: key.name, in: key.directories)
        paths.update { _ = $0.insert(path) }
        return try Icon(named: key.name, at: path)
      }
    }
  }

  package func image(named name: String) throws -> Icon {
    if let bytes = inlinePictures[name] { return Icon(bytes: bytes, name: name) }
    if WebOrigin.startsURL(name.trimmed) { return try fetcher.image(at: name.trimmed) }
    let path = notedPath(name)
    let stamp = FileStamp(path: path)
    if let last = lastImage.update({ $0 }), last.stamp == stamp, last.image.name == path { return last.image }
    let image = try Icon(imageAt: path)
    lastImage.update { $0 = (stamp, image) }
    return image
  }

  /// A failure is cached too, so that a batch does not parse a broken template for every row.
  package func template(named name: String) throws -> CardTemplate {
    try templates.update { $0.value(for: name) { Result { try CardTemplate(contentsOf: notedPath(name)) } } }.get()
  }

  package func theme(named name: String) throws -> Theme {
    try inlineThemes[name]
      ?? themes.update { try $0.value(for: name) { try Theme(contentsOf: notedPath(name), owner: self) } }
  }

  package func typeface(named name: String) -> Typeface {
    let isFile = name.contains("/") || (Self.fontExtensions + ["woff", "woff2"]).contains(name.fileExtension)
    return isFile ? .file(notedPath(name)) : .family(name)
  }

  package func resolvePath(_ name: String) -> String { Files.resolve(name, in: folder) }

  private func notedPath(_ name: String) -> String {
    let path = resolvePath(name)
    paths.update { _ = $0.insert(path) }
    return path
  }
}

extension Icon {
  /// Reads an SVG, PNG, JPEG or WebP file of up to 5 MB.
  public init(contentsOf path: String) throws {
    self.init(bytes: try Files.read(path, limit: DiskAssets.sizeLimit), name: path)
  }

  /// Reads a JPEG, WebP or PNG file of up to 50 MB, or an SVG file, for a picture that is shown large.
  public init(imageAt path: String) throws {
    self.init(bytes: try Files.read(path, limit: (Limits.photographBytes, "50 MB")), name: path)
  }
}

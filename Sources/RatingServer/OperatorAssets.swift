import RatingLayout
import RatingOptions
import RatingSystem
import Ratingsmith

/// The files in the operator's folder when the server started, and the named icons. A request's text is looked up in
/// that list, and becomes part of a path only if it is valid as an icon's name.
final class OperatorAssets: AssetSource {
  private let disk: DiskAssets
  let folder: String
  let files: [AssetKind: [String]]

  /// The option that applies the operator's own theme, if there is one. No file can have its name.
  let themeSettings: [Setting]
  private let ownTheme: Theme?
  /// The operator's `icon-directory`, if there is one.
  let iconDirectories: [String]

  private static let ownThemeName = "/"

  init(folder: String?, themePath: String? = nil, iconDirectory: String? = nil) throws {
    iconDirectories = try locating(option: "icon-directory") {
      try iconDirectory.map { [try DiskAssets().resolveIconDirectory($0)] } ?? []
    }
    ownTheme = try locating(option: "theme") { try themePath.map(Theme.init(contentsOf:)) }
    themeSettings = ownTheme == nil ? [] : [Setting("theme", Self.ownThemeName)]
    self.folder = folder ?? "."
    disk = DiskAssets(folder: self.folder)
    let names = try locating(option: "assets") { try folder.map { try Files.names(in: $0) } ?? [] }
    let pictures = ["svg", "svgz", "png", "jpg", "jpeg", "webp"]
    let extensions: [AssetKind: [String]] = [
      .icon: pictures, .image: pictures, .template: ["svg", "svgz"], .font: DiskAssets.fontExtensions,
      .theme: ["json", "nss"],
    ]
    files = extensions.mapValues { extensions in names.filter { extensions.contains($0.fileExtension) } }
    // A mistake in any section stops the server now, and not at the first request for that kind.
    for kind in Kind.allCases { _ = try kind.subject(themeSettings, assets: self) }
  }

  func icon(named name: String, directories: [String]) throws -> Icon {
    if let file = try? file(name, .icon) { return try disk.icon(named: file) }
    guard NamedIcons.isValidName(name) else { throw missing(name, .icon) }
    do {
      return try disk.loadNamedIcon(name, directories: directories + iconDirectories)
    } catch let error as RatingsmithError {
      let nearestFile = files[.icon, default: []].closest(to: name + ".svg")
      throw RatingsmithError(
        "the server has no icon \(name.quoted)", hint: nearestFile.map { "Did you mean \($0)?" } ?? error.hint)
    }
  }

  func resolveIconDirectory(_ name: String) throws -> String {
    throw RatingsmithError("a URL cannot name a directory", hint: "The server's operator can set one.")
  }
  func image(named name: String) throws -> Icon { try disk.image(named: file(name, .image)) }

  func template(named name: String) throws -> CardTemplate { try disk.template(named: file(name, .template)) }

  func theme(named name: String) throws -> Theme {
    try (name == Self.ownThemeName ? ownTheme : nil) ?? disk.theme(named: file(name, .theme))
  }

  func typeface(named name: String) throws -> Typeface {
    if let file = try? file(name, .font) { return disk.typeface(named: file) }
    guard case .family = disk.typeface(named: name) else { throw missing(name, .font) }
    return .family(name)
  }

  /// Finds the file for a name, whose extension may be left off. If several then match, an SVG is preferred.
  private func file(_ name: String, _ kind: AssetKind) throws -> String {
    let candidates = files[kind, default: []]
    let completions = candidates.filter { $0 == "\(name).\($0.fileExtension)" }
    guard
      let file = candidates.first(where: { $0 == name })
        ?? completions.last(where: { $0.fileExtension.hasPrefix("svg") }) ?? completions.last
    else {
      throw missing(name, kind)
    }
    return file
  }

  private func missing(_ name: String, _ kind: AssetKind) -> RatingsmithError {
    let known = files[kind, default: []]
    let appearanceHint = kind == .theme ? RatingsmithError.appearanceHint(forTheme: name) : nil
    return RatingsmithError(
      "the server has no \(kind) \(name.quoted)",
      hint: appearanceHint
        ?? (known.isEmpty
          ? "Its operator can add some to the --assets directory." : "Use \(known.prefix(20).listed())."))
  }

}

import RatingLayout
import RatingSystem

/// Looks up icons by name, in the user's directories and then in Bootstrap Icons.
package enum NamedIcons {
  private static let fileExtensions = ["svg", "png", "webp", "jpg", "jpeg"]

  /// The tarball and the wheel have a copy of Debian's `bootstrap-icons`.
  private static var builtInDirectory: String {
    InstalledBundle.dataFolder.map { $0 + "/icons" } ?? "/usr/share/bootstrap-icons/svg"
  }

  /// Whether `name` can be that of an icon. It then has no dot and no slash, and so cannot leave a directory.
  package static func isValidName(_ name: String) -> Bool {
    (1...100).contains(name.utf8.count)
      && name.allBytes { $0.isLetterOrDigit || $0 == UInt8(ascii: "-") || $0 == UInt8(ascii: "_") }
  }

  /// Returns the path of the icon `name`. Errors do not contain any path.
  package static func findPath(of name: String, in directories: [String]) throws -> String {
    guard isValidName(name) else {
      throw RatingsmithError(
        "\(name.quoted) is not the name of an icon", hint: "Use letters, digits, - and _, as in shop.")
    }
    for directory in getSearchPath(directories) {
      for stem in [name, name.lowercased()] {
        if let path = fileExtensions.lazy.map({ "\(directory)/\(stem).\($0)" }).first(where: Files.isFile) {
          return path
        }
      }
    }
    let names = listNames(in: directories)
    let similar = names.filter { abs($0.utf8.count - name.utf8.count) <= 4 }.closest(to: name)
    let containing = names.filter { $0.contains(name.lowercased()) }.min { $0.count < $1.count }
    let hint: String =
      (similar ?? containing).map { "Did you mean \($0)?" }
      ?? (names.isEmpty ? "Install bootstrap-icons." : "The built-in names are those of Bootstrap Icons, such as shop.")
    throw RatingsmithError("there is no file or icon \(name.quoted)", hint: hint)
  }

  /// Returns the names of all icons, sorted.
  package static func listNames(in directories: [String]) -> [String] {
    let files = getSearchPath(directories).flatMap { (try? Files.names(in: $0)) ?? [] }
    let stems = files.compactMap { file in
      file.halves(around: ".").flatMap { fileExtensions.contains($0.after) ? $0.before : nil }
    }
    return Set(stems.filter(isValidName)).sorted()
  }

  /// A checkout of an icon set, such as Simple Icons, has its files in a subdirectory `icons`.
  private static func getSearchPath(_ directories: [String]) -> [String] {
    directories.flatMap { [$0, $0 + "/icons"] } + [builtInDirectory]
  }
}

extension Icon {
  /// Reads the icon of this name, such as `shop`, from `directory` or else from Bootstrap Icons.
  ///
  /// - Throws: ``RatingsmithError`` with the nearest name, if there is no such icon.
  public init(named name: String, directory: String? = nil) throws {
    try self.init(named: name, at: NamedIcons.findPath(of: name, in: directory.map { [$0] } ?? []))
  }

  init(named name: String, at path: String) throws {
    self.init(bytes: try Files.read(path, limit: DiskAssets.sizeLimit), name: name)
  }
}

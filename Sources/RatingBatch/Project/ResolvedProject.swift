import RatingImport
import RatingLayout
import RatingOptions
import RatingSystem

/// A checked project. Making one reads no table and writes nothing.
package struct ResolvedProject {
  /// A member of `inputs`.
  struct Input {
    let name: String
    /// The paths, URLs or `SOURCE:ID`s of `from`, with their variables not yet expanded.
    let locations: [Setting]
    let catalogue: Setting?
    /// Each is a line such as `Authorization: Bearer ${TOKEN}`.
    let headers: [Setting]
    let entryName: String
    /// The options that choose sources, and those that say how the files are read.
    let sourceSettings: [Setting]
    let settings: [Setting]
  }

  /// A member of `outputs`.
  struct Output {
    let name: String
    let location: String
    let inputNames: [String]
    /// Its own options.
    let settings: [Setting]
    /// One for each combination of its matrix.
    let targets: [Target]
  }

  /// The images of one directory.
  struct Target {
    var batch: Batch
    /// Relative to the project's directory.
    let directory: String
    let matrix: [Setting]
    /// Every option that applies to it, with its line.
    let settings: [Setting]
  }

  package let path: String
  /// The directory of the file.
  let directory: String
  /// Relative to `directory`.
  let outputDirectory: String
  let indexPath: String?
  let inputs: [Input]
  let outputs: [Output]
  /// The top-level options.
  let sharedSettings: [Setting]
  let assets: ProjectAssets
  /// The values that the environment gave to options.
  let secrets: [String]

  /// The path of the lock file. It has the project file's name, so that several projects can share a directory.
  var lockPath: String {
    String(path.dropLast(["yaml", "yml"].contains(path.fileExtension) ? path.fileExtension.count + 1 : 0)) + ".lock"
  }

  /// Returns the path of a file that the project names.
  func resolve(_ path: String) -> String { Files.resolve(path, in: directory) }

  /// Returns the directory of the output `name`, relative to the project's.
  func getDirectory(ofOutput name: String) -> String { Files.resolve(name, in: outputDirectory) }
}

/// Finds the files that a project's options name. Outputs share it, so that each file is read, or fetched, once.
final class ProjectAssets {
  private let directory: String
  private let isReadOnly: Bool
  private var assetsByHosts: [[String]: DiskAssets] = [:]
  /// Owns the list of the paths that were read.
  let root: DiskAssets
  /// All of them are added before the first call of `findAssets`.
  var inlineThemes: [String: Theme] = [:]

  init(directory: String, isReadOnly: Bool) {
    self.directory = directory
    self.isReadOnly = isReadOnly
    root = DiskAssets(folder: directory)
  }

  var pathsRead: Set<String> { assetsByHosts.values.reduce(root.pathsRead) { $0.union($1.pathsRead) } }

  /// Returns the assets of an output that may fetch pictures from `hosts`.
  func findAssets(hosts: [String]) -> DiskAssets {
    let assets =
      assetsByHosts[hosts]
      ?? DiskAssets(
        folder: directory, fetcher: ImageFetcher(hosts: hosts, pictureStore: PictureStore(isReadOnly: isReadOnly)),
        inlineThemes: inlineThemes)
    assetsByHosts[hosts] = assets
    return assets
  }
}

extension RatingsmithError {
  /// Adds the project file's line for the option at fault, or else `location`.
  func locate(among settings: [Setting], orAt location: String) -> RatingsmithError {
    let line = settings.last { $0.key.foldedKey == faultyKey?.foldedKey }?.place ?? location
    var error = worded(for: .project)
    let fileName = line.firstRange(of: ", line ").map { String(line[..<$0.lowerBound]) } ?? line
    if self.place?.hasPrefix(fileName + ", line ") != true { error.place = line + (self.place.map { ", " + $0 } ?? "") }
    return error
  }
}

import RatingLayout
import RatingSystem
import Ratingsmith

typealias NamedFile = (name: String, bytes: [UInt8])

/// Files for which a sink has done all the work that need not wait for those before them.
struct PreparedFiles {
  /// How many were already there with the same bytes.
  var unchangedCount = 0
  /// Does the rest. It must be called by one thread at a time, in the order that the files are to have.
  var commit: () throws -> Void = {}
}

/// Where a batch's or a kit's files go. Each file arrives whole or not at all.
protocol Sink: AnyObject {
  /// Any number of threads may call this at once.
  func prepare(_ files: [NamedFile]) throws -> PreparedFiles
  /// A place on disk to build a file that is too large for memory.
  func spool(named name: String) throws -> PendingFile
  func add(_ spool: PendingFile, named name: String) throws
  func finish() throws
}

extension Sink {
  func write(_ bytes: [UInt8], named name: String) throws { try prepare([(name, bytes)]).commit() }
}

/// - Parameter destination: A folder, a `.zip` or `.tar` file, or `-` for a tar stream.
func openSink(_ destination: String) throws -> any Sink {
  guard !destination.isEmpty else { throw RatingsmithError("the name is empty", option: "output") }
  if isArchive(destination) {
    return try destination.fileExtension == "zip"
      ? ZipSink(path: destination) : TarSink(path: destination == "-" ? nil : destination)
  }
  guard
    isFolder(destination)
      || !["gz", "tgz", "xz", "zst"].contains(destination.fileExtension) && Format(path: destination) == nil
  else {
    throw RatingsmithError(
      "\(destination.quoted) is not a directory, a .zip or a .tar",
      hint: "To compress a tar, write to - and pipe that to gzip. Choose formats with \(option: "format").",
      option: "output")
  }
  return FolderSink(folder: try Folder(creating: destination))
}

extension InputGuard {
  /// Checks the files that a sink at `destination` would write.
  func check(writing names: some Sequence<String>, to destination: String) throws {
    guard destination != "-", !destination.isEmpty else { return }
    guard !isArchive(destination) else { return try check(replacing: destination) }
    let folder = destination.hasSuffix("/") ? destination : destination + "/"
    for name in names { try check(replacing: folder + name) }
  }
}

func isArchive(_ destination: String) -> Bool {
  destination == "-" || ["zip", "tar"].contains(destination.fileExtension) && !isFolder(destination)
}

func isFolder(_ destination: String) -> Bool {
  destination.hasSuffix("/") || Files.isFolder(destination)
}

final class FolderSink: Sink, Sendable {
  let folder: Folder

  init(folder: Folder) {
    self.folder = folder
  }

  /// Files in a folder have no order, so they are written at once.
  func prepare(_ files: [NamedFile]) throws -> PreparedFiles {
    PreparedFiles(unchangedCount: try files.count { try !replace($0.name, with: $0.bytes) })
  }

  /// Returns false if the file was already there with these bytes.
  private func replace(_ name: String, with bytes: [UInt8]) throws -> Bool {
    guard name.utf8.contains(UInt8(ascii: "/")) else {
      return try bytes.withUnsafeBytes { try folder.write($0, named: name) }
    }
    let parts = Files.split(name)
    return try bytes.withUnsafeBytes {
      try Folder(creating: "\(folder.path)/\(parts.folder)").write($0, named: parts.name)
    }
  }

  func spool(named name: String) throws -> PendingFile { try PendingFile(name, in: folder) }
  func add(_ spool: PendingFile, named name: String) throws { try spool.commit() }

  /// Each file is already in place.
  func finish() {}
}

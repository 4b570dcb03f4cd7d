import RatingSystem

/// Writes nothing, and counts the files that a directory already has with the same bytes.
final class ComparingSink: Sink {
  /// With a trailing slash.
  private let directory: String

  init(directory: String) { self.directory = directory }

  func prepare(_ files: [NamedFile]) -> PreparedFiles {
    PreparedFiles(unchangedCount: files.count { Files.isFile(directory + $0.name, containing: $0.bytes) })
  }

  func spool(named name: String) throws -> PendingFile { try .temporary(name) }
  func add(_ spool: PendingFile, named name: String) {}
  func finish() {}
}

import RatingLayout
import RatingSystem

/// The files that earlier runs recorded in an output directory. A batch replaces or deletes no other image.
struct DirectoryState {
  /// The records of one shard number.
  struct Run {
    /// Nil if it is missing or invalid.
    var manifest: RecordedManifest?
    var manifestError: RatingsmithError?
    /// The files that interrupted runs wrote after the manifest.
    var journal: [String: FileRecord] = [:]

    /// The newest record of `file`.
    subscript(file: String) -> FileRecord? { journal[file] ?? manifest?.images[file] ?? manifest?.retained[file] }

    /// Every record, including those that the journal supersedes.
    var allRecords: some Sequence<(key: String, value: FileRecord)> {
      [manifest?.retained ?? [:], manifest?.images ?? [:], journal].joined()
    }
  }

  let path: String
  private(set) var runs: [RunFileNames: Run] = [:]

  init(path: String) throws {
    self.path = path
    let recordFiles = try Files.names(in: path) { RunFileNames(recordFile: $0) != nil }
    for names in Set(recordFiles.compactMap(RunFileNames.init(recordFile:))) {
      // A run commits its manifest and then deletes its journal, so this order misses no file of a concurrent run.
      var run = Run(journal: Journal.readRecords(name: names.journal, in: path))
      do {
        let manifestPath = self.path(of: names.manifest)
        if Files.isFile(manifestPath) { run.manifest = try RecordedManifest(path: manifestPath) }
      } catch let error as RatingsmithError where error.kind == .input {
        run.manifestError = error
      }
      runs[names] = run
    }
  }

  /// The state of a project's directory, whose `records` are in the lock file.
  init(path: String, records: [String: FileRecord]) {
    self.path = path
    runs = [RunFileNames(shardNumber: 0): Run(manifest: RecordedManifest(images: records))]
  }

  func path(of file: String) -> String { path.hasSuffix("/") ? path + file : "\(path)/\(file)" }

  func isRecorded(_ file: String) -> Bool { runs.values.contains { $0[file] != nil } }

  /// Removes deleted `files` from the manifests, so that a file that the user later gives such a name is not replaced.
  ///
  /// - Parameters:
  ///   - files: The names of the deleted files.
  ///   - skipped: A run whose manifest the caller replaces.
  func removeRecords(of files: Set<String>, except skipped: RunFileNames? = nil) throws {
    let affected = runs.filter { names, run in
      names != skipped && files.contains { run.manifest?.images[$0] ?? run.manifest?.retained[$0] != nil }
    }
    for names in affected.keys { try RecordedManifest.removeFiles(files, fromManifestAt: path(of: names.manifest)) }
  }
}

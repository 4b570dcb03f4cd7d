import RatingImport
import RatingLayout
import RatingOptions
import RatingSystem

/// The files that an earlier run's manifest lists.
struct RecordedManifest {
  /// The images that the run wrote, by file name.
  private(set) var images: [String: FileRecord] = [:]
  /// The images of runs before it, which it left in the directory.
  private(set) var retained: [String: FileRecord] = [:]
  /// False if the manifest states that its run wrote no preview.
  private(set) var mayHavePreview = true

  private var kind: Kind?
  private var staleFiles: [String] = []

  /// A manifest that lists `images`, for a project's directory.
  init(images: [String: FileRecord]) {
    self.images = images
    mayHavePreview = false
  }

  /// Streams the manifest, so that memory use follows the number of files.
  init(path: String) throws {
    let reader = try JSONReader()
    var section = ""
    var field = ""
    var files: [String] = []
    var record = FileRecord()
    try reader.read(InputFile(path: path)) { event in
      switch (event, reader.depth) {
      case (.key(let bytes), 1): section = String(decoding: bytes, as: UTF8.self)
      case (.key(let bytes), 3): field = String(decoding: bytes, as: UTF8.self)
      case (.key(let bytes), 2): field = Self.decode(bytes)
      case (.string(let bytes), 2) where section == "fingerprints":
        images[field]?.fingerprint = Fingerprint(Self.decode(bytes))
      case (.boolean(let isTrue), 1) where section == "preview": mayHavePreview = isTrue
      case (.string(let bytes), 1) where section == "kind": kind = Kind(rawValue: Self.decode(bytes))
      case (.string(let bytes), 2) where section == "stale": staleFiles.append(Self.decode(bytes))
      case (.string(let bytes), 4) where field == "files": files.append(Self.decode(bytes))
      case (.string(let bytes), 3) where field == "kind": record.kind = Kind(rawValue: Self.decode(bytes))
      case (.string(let bytes), 3) where field == "review": record.review = ReviewIdentity(Self.decode(bytes))
      case (.string(let bytes), 3) where field == "alt" && kind == nil:
        record.review = ReviewIdentity(quotedIn: Self.decode(bytes))
      case (.endObject, 2):
        for file in files where FileRecord.isValid(name: file) {
          if section == "images" { images[file] = FileRecord(kind: kind, review: record.review) }
          if section == "retained" { retained[file] = record }
        }
        files = []
        record = FileRecord()
      default: break
      }
    }
    migrateStaleFiles()
  }

  /// Up to 0.3.0, a manifest lists only the names of stale images. A review card was named by its review's id, if any.
  private mutating func migrateStaleFiles() {
    let hasReviewCards = images.values.contains { $0.review != nil }
    for file in staleFiles where retained[file] == nil && FileRecord.isValid(name: file) {
      retained[file] = FileRecord(review: hasReviewCards ? ReviewIdentity(id: Rendition.name(inFile: file)) : nil)
    }
  }

  private static func decode(_ bytes: UnsafeRawBufferPointer) -> String { String(decoding: bytes, as: UTF8.self) }

  /// Rewrites the manifest at `path` without `files`. An entry that has no file left is removed.
  static func removeFiles(_ files: Set<String>, fromManifestAt path: String) throws {
    let filterFiles = { (list: JSONValue?) in list?.elements.filter { $0.string.map(files.contains) != true } ?? [] }
    var manifest = try JSONValue(parsing: InputFile(path: path))
    manifest["stale"] = .array(filterFiles(manifest["stale"]))
    manifest["fingerprints"] = .object(manifest["fingerprints"]?.members.filter { !files.contains($0.key) } ?? [])
    for section in ["images", "retained"] {
      let entries = manifest[section]?.elements.compactMap { entry -> JSONValue? in
        var entry = entry
        entry["files"] = .array(filterFiles(entry["files"]))
        return entry["files"]?.elements.isEmpty == true ? nil : entry
      }
      manifest[section] = entries.map(JSONValue.array)
    }
    try Files.write(manifest.serialize(lineDepth: 2), to: path)
  }
}

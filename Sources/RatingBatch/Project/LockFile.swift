import RatingImport
import RatingLayout
import RatingSystem
import Ratingsmith

/// What a project's earlier builds wrote. It is sorted, and has no time, absolute path or text of a table.
struct LockFile {
  /// By input: the hashes of its products' keys.
  var productHashes: [String: Set<UInt32>] = [:]
  /// By path, relative to the project's directory.
  var files: [String: FileRecord] = [:]

  /// Reads the file at `path`, if there is one, and then the journal of any interrupted build.
  init(path: String) throws {
    if Files.exists(path) {
      do { try read(path) } catch var error as RatingsmithError where error.kind == .input {
        error.hint = "Restore it, or delete it and build with --overwrite."
        throw error.inFile(path)
      }
    }
    let journal = Journal.readRecords(
      name: Self.makeJournalName(forLockAt: path), in: Files.split(path).folder, isValid: Self.isValid)
    files.merge(journal) { $1 }
  }

  static func makeJournalName(forLockAt path: String) -> String { ".\(Files.split(path).name)-journal.tsv" }

  static func hashProducts(_ keys: some Sequence<String>) -> Set<UInt32> {
    Set(keys.lazy.map { UInt32(truncatingIfNeeded: ContentHash($0).value) })
  }

  /// Whether a build could have written a file at `path`, which is in an output's directory.
  private static func isValid(_ path: String) -> Bool {
    path.utf8.contains(UInt8(ascii: "/")) && path.utf8.first != UInt8(ascii: "/") && !path.utf8.contains(0)
      && Format(path: path) != nil
  }

  private mutating func read(_ path: String) throws {
    let reader = try JSONReader()
    var section = ""
    var key = ""
    var version = ""
    let decode = { (bytes: UnsafeRawBufferPointer) in String(decoding: bytes, as: UTF8.self) }
    try reader.read(InputFile(path: path)) { event in
      switch (event, reader.depth) {
      case (.key(let bytes), 1): section = decode(bytes)
      case (.key(let bytes), 2): key = decode(bytes)
      case (.number(let bytes), 1) where section == "version": version = decode(bytes)
      case (.string(let bytes), 3) where section == "inputs":
        if let hash = UInt32(decode(bytes), radix: 36) { productHashes[key, default: []].insert(hash) }
      case (.string(let bytes), 2) where section == "files" && Self.isValid(key):
        files[key] = FileRecord(fingerprint: Fingerprint(decode(bytes)))
      case (.string(let bytes), 2) where section == "reviews": files[key]?.review = ReviewIdentity(decode(bytes))
      default: break
      }
    }
    guard version == "1" else { throw RatingsmithError("expected a lock file of version 1") }
  }

  /// Returns the records of the files in each of `directories`, by their paths within it. No directory is in another.
  func groupFiles(by directories: Set<String>) -> [String: [String: FileRecord]] {
    var groups: [String: [String: FileRecord]] = [:]
    for (path, record) in files {
      guard let directory = Self.findDirectory(of: path, among: directories) else { continue }
      groups[directory, default: [:]][String(decoding: path.utf8.dropFirst(directory.utf8.count + 1), as: UTF8.self)] =
        record
    }
    return groups
  }

  /// Returns the one of `directories` that `path` is in.
  static func findDirectory(of path: String, among directories: Set<String>) -> String? {
    var directory = Files.split(path).folder
    while !directories.contains(directory) {
      guard directory != "." else { return nil }
      directory = Files.split(directory).folder
    }
    return directory
  }

  func serialize() -> [UInt8] {
    var writer = JSONWriter(capacity: 64 * files.count + 256)
    writer.beginObject()
    writer.write(key: "version")
    writer.write(number: 1)
    writer.write(section: "inputs", members: productHashes.sorted { $0.key < $1.key }) { writer, hashes in
      writer.beginArray()
      for hash in hashes.sorted() {
        writer.beginLine()
        writer.write(string: String(hash, radix: 36))
      }
      writer.endLine()
      writer.endArray()
    }
    let sorted = files.sorted { $0.key < $1.key }
    writer.write(section: "files", members: sorted) { $0.write(string: $1.fingerprint?.description ?? "") }
    writer.write(section: "reviews", members: sorted.filter { $1.review != nil }) {
      $0.write(string: $1.review?.description ?? "")
    }
    writer.endObject()
    writer.endLine()
    return writer.buffer.bytes
  }
}

extension JSONWriter {
  /// Writes an object with one member on each line.
  mutating func write<Value>(
    section key: StaticString, members: [(key: String, value: Value)], value: (inout JSONWriter, Value) -> Void
  ) {
    beginLine()
    write(key: key)
    beginObject()
    for member in members {
      beginLine()
      write(escapedKey: member.key)
      value(&self, member.value)
    }
    endLine()
    endObject()
  }
}

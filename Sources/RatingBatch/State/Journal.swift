import RatingImport
import RatingLayout
import RatingOptions
import RatingSystem

/// A write-ahead log of the files that the manifest does not describe yet. It is deleted once the manifest does.
///
/// Each line has a checksum, the kind, the review identity and the file name, separated by tabs. A line is written
/// before its file, so it applies only if the file has that checksum.
final class Journal: Sendable {
  typealias Entry = (file: NamedFile, record: FileRecord)

  private let name: String
  private let directory: Folder
  /// Opened by the first entry, so that an unchanged run does not touch the directory.
  private let file = Monitor<AppendOnlyFile?>(nil)
  private let pathPrefix: String

  /// - Parameters:
  ///   - name: The journal's file.
  ///   - directory: Where it is.
  ///   - pathPrefix: The path from there to the images, with a trailing slash.
  init(name: String, in directory: Folder, pathPrefix: String = "") {
    self.pathPrefix = pathPrefix
    self.name = name
    self.directory = directory
  }

  /// Any number of threads may call this at once.
  func append(_ entries: [Entry]) throws {
    guard !entries.isEmpty else { return }
    var lines = ByteBuffer(capacity: 80 * entries.count)
    // The leading line feed ends a line that a killed run left incomplete.
    lines.append("\n")
    for (file, record) in entries {
      lines.append(hex: Self.computeChecksum(of: file.bytes), digits: 16)
      for field in [record.kind?.rawValue ?? "", record.review?.description ?? "", pathPrefix + file.name] {
        lines.append("\t")
        lines.append(string: field)
      }
      lines.append("\n")
    }
    try file.update { file in
      if file == nil { file = try AppendOnlyFile(name, in: directory) }
      try file?.append(lines.contents)
    }
  }

  /// Returns the records of the files that the journal `name` lists and that were written.
  ///
  /// - Parameter isValid: Whether a run could have written a file at this path.
  static func readRecords(name: String, in directoryPath: String, isValid: (String) -> Bool = FileRecord.isValid)
    -> [String: FileRecord]
  {
    var records: [String: FileRecord] = [:]
    // Its run may finish, and delete it, at any time.
    for line in readFile("\(directoryPath)/\(name)")?.split(separator: UInt8(ascii: "\n")) ?? [] {
      let fields = line.split(separator: UInt8(ascii: "\t"), omittingEmptySubsequences: false).map {
        String(decoding: $0, as: UTF8.self)
      }
      guard fields.count == 4, isValid(fields[3]), let checksum = UInt64(fields[0], radix: 16),
        readFile("\(directoryPath)/\(fields[3])").map(computeChecksum) == checksum
      else { continue }
      records[fields[3]] = FileRecord(kind: Kind(rawValue: fields[1]), review: ReviewIdentity(fields[2]))
    }
    return records
  }

  private static func readFile(_ path: String) -> [UInt8]? {
    Files.isFile(path) ? try? Files.read(path, limit: (InputFile.sizeLimit, "2 GB")) : nil
  }

  private static func computeChecksum(of bytes: [UInt8]) -> UInt64 { bytes.withUnsafeBytes(ContentHash.init).value }
}

import Glibc
import RatingBase

/// A file that can be read in pieces, any number of times, without being held in memory.
///
/// A pipe can be read only once, so it is copied first: into memory while it is small, and otherwise to a temporary
/// file that has no name.
package final class InputFile {
  private enum Storage {
    case memory([UInt8])
    case original(descriptor: Int32, stamp: FileStamp?)
    case copy(PendingFile)
  }

  /// What messages call it.
  package let name: String
  package private(set) var size = 0
  /// Whether it is a URL's reply.
  var isFetched = false
  private var storage = Storage.memory([])
  private var job: JobContext?

  private static let largestCopyInMemory = 16_000_000
  /// A piece and its copies fit the processor's cache beside the sums that its rows go into.
  private static let pieceSize = 1 << 15

  package init(bytes: [UInt8], name: String) {
    self.name = name
    (storage, size) = (.memory(bytes), bytes.count)
  }

  /// - Parameters:
  ///   - path: `-` is standard input.
  ///   - isCopied: Whether to take a copy even of a regular file, which then may change without harm.
  package init(path: String, isCopied: Bool = false) throws {
    name = Self.name(of: path)
    let descriptor = path == "-" ? STDIN_FILENO : try Files.openForReading(path)
    var status = stat()
    fstat(descriptor, &status)
    if path != "-", !isCopied, status.isRegularFile, status.st_size > 0 {
      (storage, size) = (.original(descriptor: descriptor, stamp: FileStamp(status)), status.st_size)
      return
    }
    defer { if path != "-" { close(descriptor) } }
    // An endless stream must not fill the temporary directory.
    let byteLimit = max(Self.largestCopyInMemory, Files.getFreeByteCount(in: Files.temporaryFolder) / 2)
    let overflow = RatingsmithError(
      "the input is larger than half of the free space in \(Files.temporaryFolder)",
      hint: "Save it as a file, or set TMPDIR.", place: name)
    var hasOnlyZeros = true
    try copy(byteLimit: byteLimit, overflow: overflow) { append in
      try Files.readToEnd(descriptor, name: name) { chunk in
        hasOnlyZeros = hasOnlyZeros && chunk.allSatisfy { $0 == 0 }
        guard size < Self.largestCopyInMemory / 2 || !hasOnlyZeros && status.st_mode & S_IFMT != S_IFCHR else {
          throw RatingsmithError("expected a table, got a device or a stream of zeros", place: name)
        }
        try append(chunk)
      }
    }
  }

  /// What another file holds in compressed form. That file's limit applies to it.
  ///
  /// - Parameter unpack: Hands the contents, piece by piece, to the function that it is given.
  package init(unpacking packed: InputFile, _ unpack: ((UnsafeRawBufferPointer) throws -> Void) throws -> Void) throws {
    name = packed.name
    job = packed.job
    let overflow = RatingsmithError(
      "the decompressed file is larger than the limit of \(packed.isFetched ? "10 MB" : "2 GB")")
    try copy(byteLimit: packed.isFetched ? Downloader.usualByteLimit : InputFile.sizeLimit, overflow: overflow, unpack)
  }

  private func copy(
    byteLimit: Int, overflow: RatingsmithError, _ read: ((UnsafeRawBufferPointer) throws -> Void) throws -> Void
  ) throws {
    var (bytes, copy): ([UInt8], PendingFile?) = ([], nil)
    try read { piece in
      guard size + piece.count <= byteLimit else { throw overflow }
      if copy == nil, size + piece.count > Self.largestCopyInMemory {
        copy = try .temporary("a copy of the table")
        try bytes.withUnsafeBytes { try copy?.append($0) }
        bytes = []
      }
      if let copy { try copy.append(piece) } else { bytes += piece }
      size += piece.count
    }
    storage = copy.map(Storage.copy) ?? .memory(bytes)
  }

  deinit { if case .original(let descriptor, _) = storage { close(descriptor) } }

  /// What messages call a path, `-` or a URL.
  package static func name(of location: String) -> String {
    if WebOrigin.startsURL(location) { return (try? WebOrigin(of: location))?.description ?? "the URL" }
    return location == "-" ? "standard input" : location
  }

  /// Whether something has written to the file since it was opened.
  package var hasChanged: Bool {
    guard case .original(let descriptor, let stamp) = storage else { return false }
    var status = stat()
    return fstat(descriptor, &status) != 0 || FileStamp(status) != stamp
  }

  /// Makes its reads count as the progress of the current job, and throw once that is cancelled.
  package func attachToCurrentJob() {
    guard job == nil else { return }
    job = JobContext.current
    job?.addTable(byteCount: size)
  }

  /// Whether both have the same bytes.
  package func isSame(as other: InputFile) throws -> Bool {
    try size == other.size
      && stride(from: 0, to: size, by: Self.pieceSize).allSatisfy { start in
        try bytes(in: start..<start + Self.pieceSize) == other.bytes(in: start..<start + Self.pieceSize)
      }
  }

  /// Hands the whole file to `body`, piece by piece.
  package func read(_ body: (UnsafeRawBufferPointer) throws -> Void) throws {
    for start in stride(from: 0, to: size, by: Self.pieceSize) {
      try bytes(in: start..<start + Self.pieceSize).withUnsafeBytes(body)
    }
  }

  /// The part of `range` that lies within the file.
  package func bytes(in range: Range<Int>) throws -> [UInt8] {
    let range = range.clamped(to: 0..<size)
    try job?.recordRead(byteCount: range.count)
    switch storage {
    case .memory(let bytes): return Array(bytes[range])
    case .original(let descriptor, _): return try Files.bytes(in: range, of: descriptor, name: name)
    case .copy(let file): return try file.bytes(in: range)
    }
  }
}

/// A file's inode, size and modification time. Comparing two of these shows whether it was written to or replaced.
package struct FileStamp: Equatable, Sendable {
  private let numbers: [Int]
  /// In seconds since 1970.
  package var modificationTime: Int { numbers[2] }

  /// Nil if there is no such file.
  package init?(path: String) {
    guard let status = Files.status(of: path) else { return nil }
    self.init(status)
  }

  init(_ status: stat) {
    numbers = [Int(truncatingIfNeeded: status.st_ino), status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec]
  }
}

extension InputFile {
  /// The largest size, in bytes, of a table that is not grouped, and of anything that is unpacked.
  package static let sizeLimit = 2_000_000_000
}

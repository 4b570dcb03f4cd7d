import CArchive
import RatingLayout
import RatingSystem

/// A tar file or stream, through libarchive. The same files give the same bytes.
final class TarSink: Sink {
  private let archive: OpaquePointer?
  private let entry: OpaquePointer?
  /// Nil for standard output.
  private let file: PendingFile?
  private let spoolFolder: String
  private var writeFailure: (any Error)?
  /// libarchive takes names in the encoding of the thread's locale.
  private let utf8Locale = UTF8Locale()

  /// Every entry is dated noon on 1 January 2000, so that the same files give the same archive.
  private static let modificationTime = 946_728_000

  init(path: String?) throws {
    try libarchive.require()
    file = try path.map(PendingFile.init(path:))
    spoolFolder = path.map { Files.split($0).folder } ?? Files.temporaryFolder
    archive = libarchive.write_new()
    entry = libarchive.entry_new()
    try utf8Locale.use {
      try check(libarchive.write_set_format_pax_restricted(archive))
      try check(libarchive.write_set_bytes_per_block(archive, 1 << 17))
      try check(libarchive.write_set_bytes_in_last_block(archive, 512))
      let write: @convention(c) (OpaquePointer?, UnsafeMutableRawPointer?, UnsafeRawPointer?, Int) -> Int = {
        _, context, bytes, count in
        withObject(at: context, as: TarSink.self) { $0.emit(UnsafeRawBufferPointer(start: bytes, count: count)) } ?? -1
      }
      try check(libarchive.write_open(archive, Unmanaged.passUnretained(self).toOpaque(), nil, write, nil))
    }
  }

  deinit {
    // An archive that was not finished must not get the ending that would make it look whole.
    _ = libarchive.write_fail(archive)
    _ = libarchive.write_free(archive)
    libarchive.entry_free(entry)
  }

  func prepare(_ files: [NamedFile]) -> PreparedFiles {
    PreparedFiles { [self] in
      for file in files {
        try begin(file.name, size: file.bytes.count)
        try file.bytes.withUnsafeBytes(append)
      }
    }
  }

  func spool(named name: String) throws -> PendingFile { try PendingFile(name, in: Folder(creating: spoolFolder)) }

  func add(_ spool: PendingFile, named name: String) throws {
    try begin(name, size: spool.byteCount)
    try spool.readBack(append)
  }

  func finish() throws {
    try check(libarchive.write_close(archive))
    try file?.commit()
  }

  private func begin(_ name: String, size: Int) throws {
    try utf8Locale.use {
      libarchive.entry_set_pathname(entry, name)
      libarchive.entry_set_filetype(entry, archiveRegularFile)
      libarchive.entry_set_perm(entry, 0o644)
      libarchive.entry_set_size(entry, Int64(size))
      libarchive.entry_set_mtime(entry, Self.modificationTime, 0)
      try check(libarchive.write_header(archive, entry))
    }
  }

  private func append(_ bytes: UnsafeRawBufferPointer) throws {
    if libarchive.write_data(archive, bytes.baseAddress, bytes.count) != bytes.count { try check(ARCHIVE_FATAL) }
  }

  private func emit(_ bytes: UnsafeRawBufferPointer) -> Int {
    do {
      if let file {
        try file.append(bytes)
      } else {
        try StandardStream.output.write(bytes)
      }
      return bytes.count
    } catch {
      writeFailure = error
      return -1
    }
  }

  private func check(_ status: Int32) throws {
    if let writeFailure { throw writeFailure }
    guard status < ARCHIVE_WARN else { return }
    throw RatingsmithError(
      "libarchive failed: \(libarchive.error_string(archive).map { String(cString: $0) } ?? "")", kind: .system)
  }
}

import CLinux
import Glibc
import RatingBase

/// A file that appears whole, or not at all.
///
/// The file has no name until it is committed, so nothing is left behind even if the process is killed. On a file
/// system without unnamed files, it has a hidden temporary name instead.
package final class PendingFile {
  private let folder: Folder
  private let name: String
  private var descriptor: Int32 = -1
  private var temporaryName: String?
  /// Whether the destination is a device or a pipe. Those cannot be replaced, so they are written to directly.
  private var isStream = false
  private var size = 0

  /// An unnamed file may need /proc to be given its name.
  private static let canLinkUnnamedFiles = access("/proc/self/fd", F_OK) == 0

  package init(_ name: String, in folder: Folder) throws {
    self.folder = folder
    self.name = name
    try create()
  }

  /// One that is never committed, for what does not fit in memory. Messages call it by `name`.
  package static func temporary(_ name: String) throws -> PendingFile {
    try PendingFile(name, in: Folder(creating: Files.temporaryFolder))
  }

  /// For a path that the user gave, which may be a symbolic link or a device.
  package init(path: String) throws {
    let status = Files.status(of: path)
    guard status?.isFolder != true, !path.hasSuffix("/") else {
      throw RatingsmithError(cannot: "write", path, code: EISDIR)
    }
    isStream = status?.isRegularFile == false || path.hasPrefix("/dev/std") || path.hasPrefix("/dev/fd/")
    let parts = Files.split(isStream ? path : Files.resolveLinks(in: path) ?? path)
    folder = try Folder(creating: parts.folder)
    name = parts.name
    guard isStream else {
      try create()
      if let status { fchmod(descriptor, status.st_mode & 0o777) }
      return
    }
    descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC)
    guard descriptor >= 0 else { throw RatingsmithError(cannot: "write", path) }
  }

  deinit {
    if descriptor >= 0 { close(descriptor) }
    if let temporaryName { unlinkat(folder.descriptor, temporaryName, 0) }
  }

  package func append(_ bytes: UnsafeRawBufferPointer) throws {
    try Files.write(bytes, to: descriptor, name: folder.path(of: name))
    size += bytes.count
  }

  /// Hands what has been appended to `body`, piece by piece.
  package func readBack(_ body: (UnsafeRawBufferPointer) throws -> Void) throws {
    try withUnsafeTemporaryAllocation(byteCount: 1 << 16, alignment: 1) { chunk in
      var offset = 0
      while offset < size {
        let count = pread(descriptor, chunk.baseAddress, chunk.count, offset)
        guard count > 0 else { throw failure() }
        try body(UnsafeRawBufferPointer(rebasing: chunk[..<count]))
        offset += count
      }
    }
  }

  package func bytes(in range: Range<Int>) throws -> [UInt8] { try Files.bytes(in: range, of: descriptor, name: name) }

  package var byteCount: Int { size }

  /// Puts the file in place, unless one with the same bytes is there already. Returns whether it did.
  @discardableResult
  package func commit(isKnownToDiffer: Bool = false) throws -> Bool {
    if isStream { return true }
    if !isKnownToDiffer, try equalsExistingFile() { return false }
    if temporaryName == nil {
      if link(name) { return true }
      guard errno == EEXIST else { throw failure() }
      // A link cannot replace a file, but a rename can.
      let temporary = Self.newTemporaryName()
      guard link(temporary) else { throw failure() }
      temporaryName = temporary
    }
    // Network file systems report a full disk only on closing.
    let isClosed = close(descriptor) == 0
    descriptor = -1
    guard isClosed, let temporaryName, renameat(folder.descriptor, temporaryName, folder.descriptor, name) == 0 else {
      throw failure()
    }
    self.temporaryName = nil
    return true
  }

  /// Gives the unnamed file a name. Before Linux 6.10 only root may link a descriptor directly, so this falls back on
  /// its path in /proc.
  private func link(_ name: String) -> Bool {
    if linkat(descriptor, "", folder.descriptor, name, linkByDescriptor) == 0 { return true }
    return errno != EEXIST
      && linkat(AT_FDCWD, "/proc/self/fd/\(descriptor)", folder.descriptor, name, AT_SYMLINK_FOLLOW) == 0
  }

  private func create() throws {
    if Self.canLinkUnnamedFiles {
      descriptor = openat(folder.descriptor, ".", openUnnamedFile | O_RDWR | O_CLOEXEC, 0o666)
    }
    guard descriptor < 0 else { return }
    let temporary = Self.newTemporaryName()
    descriptor = openat(folder.descriptor, temporary, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0o666)
    guard descriptor >= 0 else { throw failure() }
    temporaryName = temporary
  }

  private func equalsExistingFile() throws -> Bool {
    guard let existing = folder.openExisting(name, size: size) else { return false }
    defer { close(existing) }
    var isSame = true
    try readBack { new in
      withUnsafeTemporaryAllocation(byteCount: new.count, alignment: 1) { old in
        isSame =
          isSame && read(existing, old.baseAddress, new.count) == new.count
          && new.hasSameBytes(as: UnsafeRawBufferPointer(old))
      }
    }
    return isSame
  }

  private func failure(code: Int32 = errno) -> RatingsmithError {
    RatingsmithError(cannot: "write", folder.path(of: name), code: code)
  }

  private static let temporaryPrefix = ".ratingsmith-"

  static func isTemporary(name: String) -> Bool {
    name.hasPrefix(temporaryPrefix) && UInt64(name.dropFirst(temporaryPrefix.count), radix: 36) != nil
  }

  private static func newTemporaryName() -> String {
    temporaryPrefix + String(UInt64.random(in: 0 ... .max), radix: 36)
  }
}

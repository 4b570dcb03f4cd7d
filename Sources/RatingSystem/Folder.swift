import CLinux
import Glibc
import RatingBase

/// An open folder, into which any number of threads can write whole files.
package final class Folder: Sendable {
  package let path: String
  let descriptor: Int32
  /// A folder that was just made has no old files to compare with.
  private let isNew: Bool

  /// Makes the folder, and those above it, if they are missing.
  package init(creating path: String) throws {
    self.path = path
    isNew = Files.status(of: path) == nil
    if isNew { try Self.create(path) }
    descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
    guard descriptor >= 0 else { throw RatingsmithError(cannot: "write into", path) }
  }

  deinit { if descriptor >= 0 { close(descriptor) } }

  /// Returns false, having touched nothing, if the file already holds these bytes.
  package func write(_ bytes: UnsafeRawBufferPointer, named name: String) throws -> Bool {
    if !isNew, let existing = openExisting(name, size: bytes.count) {
      defer { close(existing) }
      let isSame = withUnsafeTemporaryAllocation(byteCount: bytes.count + 1, alignment: 1) { old in
        read(existing, old.baseAddress, old.count) == bytes.count
          && bytes.hasSameBytes(as: UnsafeRawBufferPointer(rebasing: old.dropLast()))
      }
      if isSame { return false }
    }
    let file = try PendingFile(name, in: self)
    try file.append(bytes)
    try file.commit(isKnownToDiffer: true)
    return true
  }

  /// Lends the bytes of the file `name`. It returns nil unless that is a regular file that can be read.
  package func withContents<Result>(of name: String, _ body: (UnsafeRawBufferPointer) -> Result) -> Result? {
    let file = openat(descriptor, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC)
    guard file >= 0 else { return nil }
    defer { close(file) }
    var status = stat()
    guard fstat(file, &status) == 0, status.isRegularFile, status.st_size <= InputFile.sizeLimit else { return nil }
    return withUnsafeTemporaryAllocation(byteCount: status.st_size, alignment: 8) { buffer in
      read(file, buffer.baseAddress, buffer.count) == buffer.count ? body(UnsafeRawBufferPointer(buffer)) : nil
    }
  }

  /// Removes the file at the relative path `name`, and the subdirectories of that path that are then empty.
  package func remove(_ name: String) throws {
    guard unlinkat(descriptor, name, 0) == 0 || errno == ENOENT else {
      throw RatingsmithError(cannot: "remove", path(of: name))
    }
    var parent = Files.split(name).folder
    while parent != ".", unlinkat(descriptor, parent, AT_REMOVEDIR) == 0 { parent = Files.split(parent).folder }
  }

  /// Takes one of the folder's numbered locks, and holds it until this object is freed or the process ends. Returns
  /// false if the lock is already held elsewhere.
  package func tryLock(number: Int) -> Bool { lockFolderByte(descriptor, number) }

  /// Waits for the directory's exclusive lock, which is independent of the numbered ones. It does nothing on a file system
  /// without locks.
  package func lockExclusively() { while flock(descriptor, LOCK_EX) != 0, errno == EINTR {} }

  package func unlockExclusively() { flock(descriptor, LOCK_UN) }

  /// The temporary files that a killed run left behind. None are given while another run holds one of the folder's
  /// locks, since they may then be in use.
  package func abandonedFiles() throws -> [String] {
    let names = try Files.names(in: path, where: PendingFile.isTemporary)
    return isFolderLockedElsewhere(descriptor, 0, 0) ? [] : names
  }

  package func path(of name: String) -> String {
    path == "." ? name : path.hasSuffix("/") ? path + name : "\(path)/\(name)"
  }

  /// A descriptor for reading, if a regular file of that name and size exists.
  func openExisting(_ name: String, size: Int) -> Int32? {
    var status = stat()
    guard fstatat(descriptor, name, &status, AT_SYMLINK_NOFOLLOW) == 0, status.isRegularFile, status.st_size == size
    else { return nil }
    let file = openat(descriptor, name, O_RDONLY | O_CLOEXEC)
    return file >= 0 ? file : nil
  }

  private static func create(_ path: String) throws {
    guard Files.status(of: path) == nil else { return }
    let parent = Files.split(path).folder
    if parent != path { try create(parent) }
    guard mkdir(path, 0o777) == 0 || errno == EEXIST else {
      throw RatingsmithError(cannot: "create the directory", path)
    }
  }
}

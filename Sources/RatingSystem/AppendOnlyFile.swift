import Glibc
import RatingBase

/// A log file. Unlike a `PendingFile`, its contents survive if the process is killed.
package final class AppendOnlyFile {
  private let descriptor: Int32
  private let path: String

  /// Opens the file `name`, and creates it if it is missing. A symbolic link is refused.
  package init(_ name: String, in directory: Folder) throws {
    path = directory.path(of: name)
    descriptor = openat(directory.descriptor, name, O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0o666)
    guard descriptor >= 0 else { throw RatingsmithError(cannot: "write", path) }
  }

  deinit { if descriptor >= 0 { close(descriptor) } }

  package func append(_ bytes: UnsafeRawBufferPointer) throws { try Files.write(bytes, to: descriptor, name: path) }
}

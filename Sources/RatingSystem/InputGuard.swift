import Glibc
import RatingBase

/// Keeps a run from replacing or deleting a file that it reads.
///
/// Files are compared by what they are on the disk, so another path or a link to an input is refused too. A run makes
/// one of these once it knows all its inputs, and checks every destination before it writes the first.
package struct InputGuard {
  private struct Identity: Hashable {
    let device: dev_t
    let inode: ino_t

    /// Nil unless there is a regular file.
    init?(path: String) {
      guard let status = Files.status(of: path), status.isRegularFile else { return nil }
      (device, inode) = (status.st_dev, status.st_ino)
    }
  }

  private var inputs: [Identity: String] = [:]

  /// - Parameter paths: `-` is standard input, which the shell may have connected to a file. URLs are passed over.
  package init(reading paths: some Sequence<String>) {
    for path in paths {
      if let identity = Identity(path: path == "-" ? "/dev/stdin" : path) {
        inputs[identity] = min(path, inputs[identity] ?? path)
      }
    }
  }

  /// Whether any input is in `directory`, or has another hard link. If not, no regular file there is an input.
  package func mayRead(from directory: String) -> Bool {
    guard let prefix = Files.resolveLinks(in: directory).map({ $0.hasSuffix("/") ? $0 : $0 + "/" }) else { return true }
    return inputs.values.contains { input in
      let path = input == "-" ? "/dev/stdin" : input
      return Files.status(of: path)?.st_nlink != 1 || Files.resolveLinks(in: path)?.hasPrefix(prefix) != false
    }
  }

  package func check(replacing path: String) throws {
    try check(path, fate: "replaced", hint: "Write somewhere else.", option: "output")
  }

  package func check(deleting path: String) throws {
    try check(path, fate: "deleted", hint: "Move it out of the directory.", option: "prune")
  }

  /// Deletes the file `name`, unless the run reads it.
  package func removeUnlessRead(_ name: String, from directory: Folder) throws {
    if Identity(path: directory.path(of: name)).flatMap({ inputs[$0] }) == nil { try directory.remove(name) }
  }

  private func check(_ path: String, fate: String, hint: String, option: String) throws {
    guard let input = Identity(path: path).flatMap({ inputs[$0] }) else { return }
    let alias = input == path ? "" : " as \(InputFile.name(of: input))"
    throw RatingsmithError(
      "\(path) would be \(fate), but this run reads it\(alias)", hint: hint, option: option, code: .outputConflict)
  }
}

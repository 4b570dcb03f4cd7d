import CLinux
import Glibc
import RatingBase

extension RatingsmithError {
  /// The failure of a system call: "cannot write x: No space left on device".
  init(cannot action: String, _ path: String, code: Int32 = errno, kind: Kind = .system, isFile: Bool = true) {
    self.init(
      "cannot \(action) \(path): \(String(cString: strerror(code)))", kind: kind,
      code: !isFile ? .systemFailure : code == ENOENT ? .fileNotFound : .fileAccessFailed)
  }
}

/// Reading and writing whole files.
package enum Files {
  package static var temporaryFolder: String { CurrentProcess.variable("TMPDIR") ?? "/tmp" }

  /// A file's bytes.
  ///
  /// - Parameter limit: The most that is accepted, and how a message names it.
  package static func read(_ path: String, limit: (bytes: Int, name: String)) throws -> [UInt8] {
    let descriptor = try openForReading(path)
    defer { close(descriptor) }
    var bytes: [UInt8] = []
    bytes.reserveCapacity(min(limit.bytes, status(of: path)?.st_size ?? 0))
    try readToEnd(descriptor, name: path) { piece in
      guard bytes.count + piece.count <= limit.bytes else {
        throw RatingsmithError("the file is larger than the limit of \(limit.name)", place: path)
      }
      bytes += piece
    }
    return bytes
  }

  static func openForReading(_ path: String) throws -> Int32 {
    guard !path.utf8.contains(0) else {
      throw RatingsmithError(cannot: "read", path.quoted, code: EINVAL, kind: .input)
    }
    let descriptor = open(path, O_RDONLY | O_CLOEXEC)
    guard descriptor >= 0 else { throw RatingsmithError(cannot: "read", path, kind: .input) }
    return descriptor
  }

  static func readToEnd(_ descriptor: Int32, name: String, _ body: (UnsafeRawBufferPointer) throws -> Void) throws {
    try withUnsafeTemporaryAllocation(byteCount: 1 << 16, alignment: 1) { piece in
      while true {
        let count = Glibc.read(descriptor, piece.baseAddress, piece.count)
        if count == 0 { return }
        if count < 0, errno != EINTR { throw RatingsmithError(cannot: "read", name, kind: .input) }
        try body(UnsafeRawBufferPointer(rebasing: piece.prefix(max(0, count))))
      }
    }
  }

  static func bytes(in range: Range<Int>, of descriptor: Int32, name: String) throws -> [UInt8] {
    try Array(unsafeUninitializedCapacity: range.count) { buffer, filled in
      while filled < range.count, let start = buffer.baseAddress {
        let count = pread(descriptor, start + filled, range.count - filled, range.lowerBound + filled)
        if count == 0 { return }
        if count < 0, errno != EINTR { throw RatingsmithError(cannot: "read", name, kind: .input) }
        filled += max(0, count)
      }
    }
  }

  /// The names of the regular files in a folder, and of links to them, sorted.
  package static func names(in folder: String, where isWanted: (String) -> Bool = { !$0.hasPrefix(".") }) throws
    -> [String]
  {
    try listNames(in: folder).filter(isWanted).sorted()
  }

  /// The same names, hidden ones included, in no order.
  package static func listNames(in directory: String) throws -> [String] {
    guard let stream = opendir(directory) else { throw RatingsmithError(cannot: "read", directory, kind: .input) }
    defer { closedir(stream) }
    var names: [String] = []
    while let entry = readdir(stream), let start = entry.pointer(to: \.d_name) {
      let name = String(cString: UnsafeRawPointer(start).assumingMemoryBound(to: CChar.self))
      let isFile = entry.pointee.d_type == DT_REG || status(of: "\(directory)/\(name)")?.isRegularFile == true
      if isFile { names.append(name) }
    }
    return names
  }

  static func write(_ bytes: UnsafeRawBufferPointer, to descriptor: Int32, name: @autoclosure () -> String)
    throws
  {
    var rest = bytes[...]
    while !rest.isEmpty {
      let count = Glibc.write(descriptor, UnsafeRawBufferPointer(rebasing: rest).baseAddress, rest.count)
      if count < 0, errno != EINTR {
        let code = errno
        throw RatingsmithError(cannot: "write", name(), code: code)
      }
      rest = rest.dropFirst(max(0, count))
    }
  }

  /// Replaces the file at `path` in one step, making its folders if need be.
  package static func write(_ bytes: [UInt8], to path: String) throws {
    let file = try PendingFile(path: path)
    try bytes.withUnsafeBytes(file.append)
    try file.commit()
  }

  package static func isFile(_ path: String) -> Bool { status(of: path)?.isRegularFile == true }
  /// Whether `path` names anything, including a dangling symbolic link.
  package static func exists(_ path: String) -> Bool {
    var status = stat()
    return lstat(path, &status) == 0
  }

  /// Whether `path` is a regular file, and not a symbolic link, whose contents are `bytes`.
  package static func isFile(_ path: String, containing bytes: [UInt8]) -> Bool {
    var status = stat()
    guard lstat(path, &status) == 0, status.isRegularFile, status.st_size == bytes.count else { return false }
    return (try? read(path, limit: (bytes.count, ""))) == bytes
  }

  /// Sets the file's modification time to now.
  package static func touch(_ path: String) { utimes(path, nil) }

  package static func isFolder(_ path: String) -> Bool { status(of: path)?.isFolder == true }

  /// Whether any process has the file open for writing. It can tell only for a file that this user owns.
  package static func isBeingWritten(_ path: String) -> Bool {
    // The check briefly takes a lease on the file. If a writer opens it meanwhile, Linux sends SIGIO, which would end
    // the process unless it is ignored.
    signal(SIGIO, SIG_IGN)
    return isOpenForWriting(path)
  }

  /// The number of bytes that this user can still write in `directory`, or `Int.max` if that is unknown.
  static func getFreeByteCount(in directory: String) -> Int {
    var status = statvfs()
    return statvfs(directory, &status) == 0 && status.f_blocks > 0
      ? Int(clamping: status.f_bavail * status.f_frsize) : .max
  }

  /// Returns the absolute path without symbolic links, or nil if there is no such file.
  static func resolveLinks(in path: String) -> String? {
    guard let resolved = realpath(path, nil) else { return nil }
    defer { free(resolved) }
    return String(cString: resolved)
  }

  static func status(of path: String) -> stat? {
    var status = stat()
    return stat(path, &status) == 0 ? status : nil
  }

  /// The folder that holds `path`, and the name within it.
  package static func split(_ path: String) -> (folder: String, name: String) {
    guard let slash = path.utf8.lastIndex(of: UInt8(ascii: "/")) else { return (".", path) }
    let name = String(decoding: path.utf8[slash...].dropFirst(), as: UTF8.self)
    return (slash == path.startIndex ? "/" : String(decoding: path.utf8[..<slash], as: UTF8.self), name)
  }
}

extension stat {
  var isRegularFile: Bool { st_mode & S_IFMT == S_IFREG }
  var isFolder: Bool { st_mode & S_IFMT == S_IFDIR }
}

extension Files {
  /// Returns `path` as seen from `directory`. An absolute path stays as it is.
  package static func resolve(_ path: String, in directory: String) -> String {
    directory == "." || path.hasPrefix("/") ? path : "\(directory)/\(path)"
  }

  /// Returns the shortest spelling of `path` relative to `directory`. Both are absolute, or relative to the working
  /// directory. Symbolic links are not resolved.
  package static func makeRelative(_ path: String, to directory: String) -> String {
    let workingDirectory = getcwd(nil, 0)
    defer { free(workingDirectory) }
    let listComponents = { (path: String) in
      resolve(path, in: workingDirectory.map { String(cString: $0) } ?? ".").split(separator: "/")
        .reduce(into: [Substring]()) { if $1 == ".." { _ = $0.popLast() } else if $1 != "." { $0.append($1) } }
    }
    let target = listComponents(path)
    let base = listComponents(directory)
    let sharedCount = zip(target, base).prefix { $0 == $1 }.count
    let components = base.dropFirst(sharedCount).map { _ in ".." } + target.dropFirst(sharedCount)
    return components.isEmpty ? "." : components.joined(separator: "/")
  }

  /// `stars.png` with `-dark` is `stars-dark.png`.
  package static func path(_ path: String, withSuffix suffix: String) -> String {
    let ending = path.fileExtension.isEmpty ? "" : String(path.suffix(path.fileExtension.count + 1))
    return path.dropLast(ending.count) + suffix + ending
  }
}

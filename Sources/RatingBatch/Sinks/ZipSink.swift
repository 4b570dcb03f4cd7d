import RatingLayout
import RatingSystem
import Ratingsmith

/// A zip file. The same files give the same bytes.
///
/// libarchive can only compress each member itself, on the one thread that writes, which takes three times as long as
/// drawing an SVG. Here each thread compresses its own files.
final class ZipSink: Sink {
  private let file: PendingFile
  /// The list of members that ends the file. It waits on disk, so that a long one does not fill the memory.
  private let directory: PendingFile
  private let spoolFolder: Folder
  private var memberCount = 0
  private let idleCompressors = Monitor<[Compressor]>([])

  /// A spooled file is compressed in one piece, so a larger one than this is stored as it is.
  private static let largestCompressedSpool = 32_000_000

  init(path: String) throws {
    file = try PendingFile(path: path)
    spoolFolder = try Folder(creating: Files.split(path).folder)
    directory = try PendingFile(Files.split(path).name, in: spoolFolder)
  }

  func prepare(_ files: [NamedFile]) throws -> PreparedFiles {
    let compressor = idleCompressors.update { $0.popLast() } ?? Compressor(wrapper: .bare)
    defer { idleCompressors.update { $0.append(compressor) } }
    var members: [ZipMember] = []
    var compressed = ByteBuffer()
    var records = ByteBuffer()
    for (name, bytes) in files {
      try bytes.withUnsafeBytes { bytes in
        let isDeflated = Format(path: name)?.traits.isCompressed != true
        compressed.truncate()
        if isDeflated { try compressor.compress(bytes, effort: .quick, into: &compressed) }
        let stored = isDeflated ? compressed.contents : bytes
        let member = ZipMember(
          name: name, size: bytes.count, deflatedSize: isDeflated ? stored.count : nil,
          checksum: try Compressor.checksum(of: bytes), offset: records.count)
        member.appendHeader(to: &records)
        records.append(bytes: stored)
        members.append(member)
      }
    }
    return PreparedFiles { [self, members, records = records.bytes] in
      try list(members)
      try records.withUnsafeBytes(file.append)
    }
  }

  func spool(named name: String) throws -> PendingFile { try PendingFile(name, in: spoolFolder) }

  func add(_ spool: PendingFile, named name: String) throws {
    guard spool.byteCount > Self.largestCompressedSpool else {
      var bytes: [UInt8] = []
      try spool.readBack { bytes += $0 }
      return try write(bytes, named: name)
    }
    var checksum: UInt32 = 0
    try spool.readBack { checksum = try Compressor.checksum(of: $0, after: checksum) }
    let member = ZipMember(name: name, size: spool.byteCount, deflatedSize: nil, checksum: checksum, offset: 0)
    try list([member])
    try file.append { member.appendHeader(to: &$0) }
    try spool.readBack(file.append)
  }

  func finish() throws {
    let place = file.byteCount..<file.byteCount + directory.byteCount
    try directory.readBack(file.append)
    try file.append { ZipMember.appendEnding(memberCount: memberCount, directory: place, to: &$0) }
    try file.commit()
  }

  /// Enters members whose bytes are about to be added to the file.
  private func list(_ members: [ZipMember]) throws {
    memberCount += members.count
    try directory.append { entries in
      for member in members { member.appendDirectoryEntry(after: file.byteCount, to: &entries) }
    }
  }
}

extension PendingFile {
  fileprivate func append(writing write: (inout ByteBuffer) -> Void) throws {
    var bytes = ByteBuffer()
    write(&bytes)
    try append(bytes.contents)
  }
}

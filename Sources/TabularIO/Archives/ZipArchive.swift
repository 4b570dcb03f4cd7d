import CArchive
import RatingBase
import RatingSystem

/// A zip file in memory, whose members are streamed and never held whole.
final class ZipArchive {
  private let bytes: [UInt8]

  init(_ file: InputFile) throws {
    guard file.size <= InputFile.sizeLimit else {
      throw RatingsmithError("the zip file is larger than the limit of 2 GB")
    }
    bytes = try file.bytes(in: 0..<file.size)
    try libarchive.require()
  }

  /// The paths of its files, without the folders and the hidden files that archivers add.
  func names() throws -> [String] {
    var names: [String] = []
    _ = try read { name in
      if !name.hasSuffix("/"), !name.hasPrefix("__MACOSX/"), !Files.split(name).name.hasPrefix(".") {
        names.append(name)
      }
      return false
    } body: { _ in
    }
    return names
  }

  /// Hands a member to `body` in pieces. False if there is no such member.
  func read(_ name: String, body: (UnsafeRawBufferPointer) throws -> Void) throws -> Bool {
    try read(where: { $0.lowercased() == name.lowercased() }, body: body)
  }

  private func read(where isWanted: (String) -> Bool, body: (UnsafeRawBufferPointer) throws -> Void) throws -> Bool {
    let archive = libarchive.read_new()
    defer { _ = libarchive.read_free(archive) }
    let damaged = {
      let cause = libarchive.error_string(archive).map { " (\(String(cString: $0)))" } ?? ""
      return RatingsmithError("the workbook or zip file is damaged or cut short\(cause)", hint: "Save it again.")
    }
    let tooLarge = RatingsmithError("decompressed, it is larger than the limit of 2 GB")
    _ = libarchive.read_support_format_zip_seekable(archive)
    return try bytes.withUnsafeBytes { zip in
      guard libarchive.read_open_memory(archive, zip.baseAddress, zip.count) == ARCHIVE_OK else { throw damaged() }
      var entry: OpaquePointer?
      repeat {
        let status = libarchive.read_next_header(archive, &entry)
        if status == ARCHIVE_EOF { return false }
        guard status >= ARCHIVE_WARN else { throw damaged() }
        // libarchive gives no name that is not in the locale's encoding.
      } while !isWanted(libarchive.entry_pathname(entry).map { String(cString: $0) } ?? "?")
      guard libarchive.entry_size(entry) <= InputFile.sizeLimit else { throw tooLarge }

      return try withUnsafeTemporaryAllocation(byteCount: 1 << 16, alignment: 1) { chunk in
        var total = 0
        while true {
          let count = libarchive.read_data(archive, chunk.baseAddress, chunk.count)
          if count == 0 { return true }
          total += count
          guard count > 0 else { throw damaged() }
          guard total <= InputFile.sizeLimit else { throw tooLarge }
          try body(UnsafeRawBufferPointer(rebasing: chunk[..<count]))
        }
      }
    }
  }
}

import Glibc
import RatingBase

package enum StandardInput {
  package static var isTerminal: Bool { isatty(STDIN_FILENO) == 1 }

  /// All of it as UTF-8 text, without a byte-order mark. It stops reading as soon as there is more than `byteLimit`.
  package static func text(byteLimit: Int) throws -> String {
    let name = InputFile.name(of: "-")
    var bytes: [UInt8] = []
    try Files.readToEnd(STDIN_FILENO, name: name) { piece in
      guard bytes.count + piece.count <= byteLimit else {
        throw RatingsmithError("the input is longer than the limit of \(counted(byteLimit, "byte"))", place: name)
      }
      bytes += piece
    }
    return String(decoding: bytes.dropFirst(bytes.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0), as: UTF8.self)
  }
}

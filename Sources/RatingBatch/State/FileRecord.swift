import RatingImport
import RatingOptions
import Ratingsmith

/// What an output directory records about one image file.
struct FileRecord {
  /// Nil if the manifest was written by 0.3.0 or earlier.
  var kind: Kind?
  /// The review that the image shows.
  var review: ReviewIdentity?
  var fingerprint: Fingerprint?

  func hasSameOrigin(as other: FileRecord) -> Bool { kind == other.kind && review == other.review }

  /// Whether a batch could have written a file at the relative path `name`. An edited manifest must not reach any other.
  static func isValid(name: String) -> Bool {
    let bytes = name.utf8
    let isSlash = { (byte: UInt8) in byte == UInt8(ascii: "/") }
    guard !bytes.contains(0), Format(path: name) != nil else { return false }
    return !bytes.contains(where: isSlash)
      || bytes.split(omittingEmptySubsequences: false, whereSeparator: isSlash).allSatisfy {
        !$0.isEmpty && $0.first != UInt8(ascii: ".")
      }
  }
}

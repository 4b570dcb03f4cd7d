import RatingLayout
import RatingSystem

/// A hash of what an image file is drawn from, and of its bytes. A file need not be drawn again while it matches.
struct Fingerprint: Equatable, CustomStringConvertible {
  private let value: UInt64

  /// - Parameters:
  ///   - sceneHash: The result of `Scene.computeHash`.
  ///   - rendition: The file's format and scale.
  ///   - bytes: The file's contents.
  init(sceneHash: UInt64, rendition: Rendition, bytes: UnsafeRawBufferPointer) {
    var hash = rendition.hash
    hash.combine(sceneHash)
    hash.combine(bytes: bytes)
    value = hash.value
  }

  /// Parses `description`.
  init?(_ text: String) {
    guard let value = UInt64(text, radix: 36) else { return nil }
    self.value = value
  }

  var description: String { String(value, radix: 36) }
}

/// Tells whether the files in an output directory are still what an earlier run drew from the same scene.
struct FileVerifier: Sendable {
  let directory: Folder
  let records: [String: FileRecord]

  /// Returns the fingerprint of the file `name` if it is up to date, and otherwise nil.
  func verify(_ name: String, sceneHash: UInt64, rendition: Rendition) -> Fingerprint? {
    // A form control is not made from the scene alone.
    guard let recorded = records[name]?.fingerprint, !rendition.format.traits.needsControl else { return nil }
    let actual = directory.withContents(of: name) { Fingerprint(sceneHash: sceneHash, rendition: rendition, bytes: $0) }
    return actual == recorded ? recorded : nil
  }
}

import Ratingsmith

extension Reply {
  /// The script or the style sheet of linked controls, if the path names one.
  static func controlFile(at path: [String]) -> Reply? {
    ControlFiles.shared.first { [$0.name] == path }.map { Reply(contentType: $0.mediaType, body: Array($0.text.utf8)) }
  }
}

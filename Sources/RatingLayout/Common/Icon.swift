/// An SVG, PNG, JPEG or WebP image, to stand in for stars, or as a logo or a picture.
public struct Icon: Hashable, Sendable {
  /// Whether an icon is drawn in its own colours or in the rating's.
  public enum Coloring: String, CaseIterable, Sendable {
    /// An icon of one colour is tinted, and any other is kept.
    case auto
    /// It keeps its colours, and is greyed when off.
    case keep
    /// It takes the on, off and tint colours.
    case tint
  }

  /// What error messages call it.
  public let name: String
  package let bytes: [UInt8]
  package let contentHash: UInt64
  /// Whether it is a short SVG of shapes alone, which takes about a millisecond to decode and to draw at any size.
  package let isLight: Bool

  private static let costlyWords = ["filter", "mask", "pattern", "image", "<text", "<use", "ENTITY"].map {
    Array($0.utf8)
  }

  /// Creates an icon from the contents of a file. They are checked when it is first drawn.
  public init(bytes: some Sequence<UInt8>, name: String = "icon") {
    self.name = name
    self.bytes = Array(bytes)
    contentHash = self.bytes.withUnsafeBytes { ContentHash(bytes: $0).value }
    let bytes = self.bytes
    isLight =
      bytes.count <= 16_000 && String(validating: bytes, as: UTF8.self) != nil
      && !Self.costlyWords.contains { word in
        bytes.indices.contains { bytes[$0] == word[0] && bytes[$0...].starts(with: word) }
      }
  }

  /// Hashes the contents without reading them again.
  public func hash(into hasher: inout Hasher) { hasher.combine(contentHash) }
}

extension Icon? {
  var isHeavy: Bool { self?.isLight == false }
}

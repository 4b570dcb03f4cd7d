import RatingBase
import StarGeometry

extension ContentHash {
  /// Returns the id of the content `contentID` when it is drawn at `size`.
  static func makeID(of contentID: UInt64, size: Size) -> UInt64 {
    var hash = ContentHash()
    hash.combine(contentID)
    hash.combine(size.width)
    hash.combine(size.height)
    return hash.value
  }
}

import RatingLayout

/// How costly an image is to draw. Each pace has threads of its own, so that an image waits only behind its like.
enum Pace: CaseIterable, Comparable {
  /// A few milliseconds at most. Every image starts here, until its options or its layout show otherwise.
  case quick
  case slow
  case photograph
  /// A progressive JPEG needs up to 8 bytes for each pixel while it is decoded, so these are drawn one at a time.
  case largePhotograph

  private static let largePhotographPixels = 16e6
  private static let quickPixels = 200_000.0

  /// - Parameter scale: 0 for a format that has no pixels.
  init(of scene: Scene, scale: Double) {
    if let pixelCount = scene.photographs.map({ $0.size.width * $0.size.height }).max() {
      self = pixelCount > Self.largePhotographPixels ? .largePhotograph : .photograph
    } else {
      self = scene.size.width * scene.size.height * scale * scale > Self.quickPixels ? .slow : .quick
    }
  }
}

import RatingLayout
import RatingSystem
import Ratingsmith

/// Drawables as vectors, or at Android's five densities.
struct AndroidKit: KitPlatformFiles {
  let hasNightVariants: Bool
  let isVector: Bool

  private static let densities: KeyValuePairs<String, Double> = [
    "mdpi": 1, "hdpi": 1.5, "xhdpi": 2, "xxhdpi": 3, "xxxhdpi": 4,
  ]

  func images(of frame: KitFrame) -> [KitImage] {
    // Resource names may hold only lower-case letters, digits and underscores.
    let name = frame.name.replacing("-", with: "_")
    return (hasNightVariants ? [nil, .dark] : [Appearance?.none]).flatMap { appearance -> [KitImage] in
      let folder = appearance == .dark ? "drawable-night" : "drawable"
      if isVector {
        return [KitImage(path: "\(folder)/\(name).xml", encoding: .vectorDrawable, appearance: appearance)]
      }
      return Self.densities.map { density, scale in
        KitImage(
          path: "\(folder)-\(density)/\(name).png", encoding: .rendition(Rendition(.png, scale: scale)),
          appearance: appearance)
      }
    }
  }

  /// Writes nothing, because Android finds resources by their folder names and needs no index.
  func writeIndex(
    of frames: [KitFrame], worker: Worker, add: (KitFile) throws -> Void
  ) {}
}

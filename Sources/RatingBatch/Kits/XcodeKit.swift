import RatingLayout
import RatingSystem
import Ratingsmith

/// An asset catalogue with an image set for each value: a vector or three scales, for any appearance and for dark.
struct XcodeKit: KitPlatformFiles {
  /// The catalogue's path with its slash, or empty if the destination is the catalogue.
  let folder: String
  let isVector: Bool

  private static let info = #""info": {"author": "ratingsmith", "version": 1}"#

  func images(of frame: KitFrame) -> [KitImage] {
    [Appearance.light, .dark].flatMap { appearance -> [KitImage] in
      let stem = "\(folder)\(frame.name).imageset/\(frame.name)\(appearance == .dark ? "-dark" : "")"
      if isVector { return [KitImage(path: stem + ".svg", encoding: .catalogSVG, appearance: appearance)] }
      return [1, 2, 3].map { Rendition(.png, scale: $0) }.map {
        KitImage(path: stem + $0.suffix, encoding: .rendition($0), appearance: appearance)
      }
    }
  }

  func writeIndex(
    of frames: [KitFrame], worker: Worker, add: (KitFile) throws -> Void
  ) throws {
    for frame in frames {
      let entries = images(of: frame).map { image in
        let dark = image.appearance == .dark ? #""appearances": [{"appearance": "luminosity", "value": "dark"}], "# : ""
        let scale = if case .rendition(let png) = image.encoding { #", "scale": "\#(png.scale.plain)x""# } else { "" }
        return #"    {\#(dark)"filename": "\#(Files.split(image.path).name)", "idiom": "universal"\#(scale)}"#
      }
      let properties = isVector ? ",\n  \"properties\": {\"preserves-vector-representation\": true}" : ""
      let contents = "{\n  \"images\": [\n\(entries.joined(separator: ",\n"))\n  ],\n  \(Self.info)\(properties)\n}\n"
      try add(KitFile(path: "\(folder)\(frame.name).imageset/Contents.json", text: contents))
    }
    try add(KitFile(path: folder + "Contents.json", text: "{\n  \(Self.info)\n}\n"))
  }
}

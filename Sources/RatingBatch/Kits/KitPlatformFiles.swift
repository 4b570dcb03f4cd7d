import RatingLayout
import RatingSystem
import Ratingsmith
import StarGeometry

/// One value of a kit's scale, such as 3.5, with its finished layout.
struct KitFrame {
  let value: FixedPoint
  /// Such as `rating-3_5` or `rating-minus-2`.
  let name: String
  let layout: Layout

  /// In whole pixels.
  var size: Size { layout.scene.size.wholePixels() }
  var alt: String { layout.scene.accessibleText }

  init(value: FixedPoint, prefix: String, layout: Layout) {
    self.value = value
    name = prefix + "-" + value.description.replacing("-", with: "minus-").replacing(".", with: "_")
    self.layout = layout
  }

  /// A scene that is laid out for `auto` keeps both variants of its colours, so it serves light and dark images.
  func file(of image: KitImage, worker: Worker) throws -> KitFile {
    var layout = layout
    if layout.scene.appearance == .auto, let appearance = image.appearance { layout.scene.appearance = appearance }
    return switch image.encoding {
    case .rendition(let rendition):
      KitFile(path: image.path, bytes: try worker.bytes(of: layout, as: rendition.format, scale: rendition.scale))
    case .vectorDrawable: KitFile(path: image.path, text: try VectorDrawable(layout.scene).xml)
    case .catalogSVG: KitFile(path: image.path, text: try CatalogSVG.text(of: layout.scene, writer: worker.svgWriter))
    }
  }

  /// Throws if the image could not be written.
  func check(_ image: KitImage) throws {
    switch image.encoding {
    case .rendition(let rendition): _ = try Limits.standard.pixelSize(of: layout.scene, scale: rendition.scale)
    case .vectorDrawable: _ = try VectorDrawable(layout.scene)
    case .catalogSVG: try CatalogSVG.check(layout.scene)
    }
  }
}

struct KitImage {
  enum Encoding {
    case rendition(Rendition)
    case vectorDrawable, catalogSVG
  }

  let path: String
  let encoding: Encoding
  /// Nil means the appearance that the kit's options chose.
  var appearance: Appearance?
}

struct KitFile {
  let path: String
  let bytes: [UInt8]
}

extension KitFile {
  init(path: String, text: String) { self.init(path: path, bytes: Array(text.utf8)) }
}

/// Decides which files a kit holds for one platform, and what they are called.
protocol KitPlatformFiles {
  func images(of frame: KitFrame) -> [KitImage]
  /// Adds the files that tie the images together, such as a style sheet or an asset catalogue's `Contents.json`.
  func writeIndex(
    of frames: [KitFrame], worker: Worker, add: (KitFile) throws -> Void) throws
}

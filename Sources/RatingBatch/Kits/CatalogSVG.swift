import RatingLayout
import Ratingsmith

/// A scene as SVG 1.1 for an asset catalogue, which is not read by a browser and so can use no CSS.
enum CatalogSVG {
  /// Throws if any of the scene is made of pixels.
  static func check(_ scene: Scene) throws {
    let refusal = { RatingsmithError.vectorKit("a vector image for Xcode", cannotHold: $0) }
    guard scene.inlineMetrics == nil else { throw refusal("the sizes and colours that --inline takes from a page") }
    guard !scene.hasPhotograph else { throw refusal("a photograph") }
    let pictures = try scene.nodes.flatMap { node -> [Picture] in
      switch node {
      case .picture(let picture): [picture]
      case .split(_, let left, let right): [left, right].compactMap { $0 }
      case .text(let run, _, _, _): run.pictures
      case .layer: throw refusal("a template")
      case .fill, .gradient, .photograph: []
      }
    }
    for picture in pictures {
      if case .bitmap = picture.artwork.content { throw refusal("a bitmap icon or colour emoji") }
    }
  }

  static func text(of scene: Scene, writer: SVGWriter) throws -> String {
    try String(writing: { try writer.write(scene, into: &$0) })
  }
}

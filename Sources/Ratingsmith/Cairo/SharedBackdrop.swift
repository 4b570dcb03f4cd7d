import RatingLayout
import StarGeometry

/// The fills and the gradient over them with which a small scene starts, such as a badge's two segments and their gloss.
///
/// Many scenes have the same ones, so they are painted as a single stamp. That is nearly all opaque and much quicker to
/// copy than a translucent gradient is to blend, which saves a sixth of the time of a badge's PNG at 2x.
struct SharedBackdrop {
  let nodes: ArraySlice<Node>
  let id: UInt64

  init?(of scene: Scene, scale: Double) {
    guard scene.size.width * scene.size.height * scale * scale <= 200_000 else { return nil }
    var hash = ContentHash()
    for number in [scene.size.width, scene.size.height] { hash.combine(number) }
    func mix(_ figure: Figure, at origin: Point, paint: UInt64) {
      for word in [figure.id, origin.x.bitPattern, origin.y.bitPattern, paint] { hash.combine(word) }
    }
    for (index, node) in scene.nodes.prefix(3).enumerated() {
      switch node {
      case .fill(let figure, let origin, let color):
        mix(figure, at: origin, paint: UInt64(scene.appearance.resolve(color).light.packed))
      case .gradient(let figure, let origin, let gradient):
        mix(figure, at: origin, paint: gradient.id)
        (nodes, id) = (scene.nodes[...index], hash.value)
        return
      default:
        return nil
      }
    }
    return nil
  }
}

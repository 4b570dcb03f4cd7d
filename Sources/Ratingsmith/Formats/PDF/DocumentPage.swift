import RatingLayout

/// A scene whose photographs and layers are decoded and compressed, so that adding it to a document is quick and cannot
/// fail because of a damaged picture.
package struct DocumentPage: Sendable {
  struct EmbeddedNode: Sendable {
    let form: EmbeddedForm
    var mask: EmbeddedForm?
  }

  let scene: Scene
  /// By the index of the photograph's or the layer's node.
  private(set) var embeddedNodes: [Int: EmbeddedNode] = [:]

  init(_ scene: Scene, settings: EmbeddingSettings, photographs: PhotographPainter) throws {
    self.scene = scene
    for (index, node) in scene.nodes.enumerated() {
      embeddedNodes[index] = try Self.embed(node, settings: settings, photographs: photographs)
    }
  }

  /// The approximate memory that it keeps alive.
  package var byteCount: Int {
    embeddedNodes.values.reduce(64 * scene.nodes.count + scene.photographs.reduce(0) { $0 + $1.file.bytes.count }) {
      if case .bitmap(let bitmap, _) = $1.form { $0 + bitmap.byteCount } else { $0 }
    }
  }

  /// Returns nil unless `node` is a photograph or a layer that shows anything.
  static func embed(_ node: Node, settings: EmbeddingSettings, photographs: PhotographPainter) throws -> EmbeddedNode? {
    switch node {
    case .layer(let placed):
      return try photographs.layers.embed(placed, settings: settings).map { EmbeddedNode(form: $0) }
    case .photograph(let placed):
      guard let form = try photographs.embed(placed, settings: settings) else { return nil }
      guard let mask = placed.mask else { return EmbeddedNode(form: form) }
      return try photographs.layers.embed(mask, settings: settings).map { EmbeddedNode(form: form, mask: $0) }
    default:
      return nil
    }
  }
}

/// Splits a template's static elements into layers at its slots.
///
/// The layer with index `n` has the elements that are painted after `n` slots. Its document is the whole template with
/// every other element inside a `<defs>`, where it is not drawn and can still be referred to.
struct LayerSplitter {
  private let root: SVGElement
  /// The layer index of each drawn child of the groups that contain slots. It is nil for a slot.
  private var layerIndices: [ObjectIdentifier: Int?] = [:]
  /// For each group that contains slots, the index of the first layer with an element of it.
  private var firstLayerIndices: [ObjectIdentifier: Int?] = [:]

  init(root: SVGElement, slots: [SlotElement]) {
    self.root = root
    let slotElements = Set(slots.map { ObjectIdentifier($0.element) })
    let splitGroups = Set(slots.flatMap(\.ancestors).map(ObjectIdentifier.init))
    var layerIndex = 0
    // Returns the index of the first layer with an element of `element`.
    func visit(_ element: SVGElement) -> Int? {
      let key = ObjectIdentifier(element)
      if splitGroups.contains(key) {
        let firstIndex = element.childElements.compactMap(visit).first
        firstLayerIndices.updateValue(firstIndex, forKey: key)
        return firstIndex
      }
      guard SlotElement.graphicNames.contains(element.name) else { return nil }
      let index = slotElements.contains(key) ? nil : layerIndex
      layerIndices.updateValue(index, forKey: key)
      if index == nil { layerIndex += 1 }
      return index
    }
    _ = visit(root)
  }

  /// Returns the document of the layer at `index`, or nil if that has no element.
  func makeSource(ofLayerAt index: Int) -> [UInt8]? {
    guard layerIndices.values.contains(index) else { return nil }
    // A group's drop shadow belongs to its background. In later layers, it would fall from each icon onto that.
    return makeSource(keepsFilter: { $0 == index }, isVisible: { _, layerIndex in layerIndex == index }, edit: { _ in })
  }

  /// Returns a document that shows only `slot`, in white, through the clip paths and masks of its groups.
  func makeSource(ofMaskFor slot: SlotElement) -> [UInt8] {
    makeSource(
      keepsFilter: { _ in false }, isVisible: { element, _ in element === slot.element }, edit: { $0.paintWhite() })
  }

  /// - Parameters:
  ///   - keepsFilter: Given the index of a split group's first layer.
  ///   - isVisible: Given a child of a split group, and its layer index.
  ///   - edit: Given the copy of each visible child.
  private func makeSource(
    keepsFilter: (Int?) -> Bool, isVisible: (SVGElement, Int?) -> Bool, edit: (SVGElement) -> Void
  ) -> [UInt8] {
    root.makeCopy { original, copy in
      let key = ObjectIdentifier(original)
      if let firstIndex = firstLayerIndices[key], !keepsFilter(firstIndex) { copy.overrideStyle("filter:none") }
      guard let layerIndex = layerIndices[key] else { return copy }
      guard !isVisible(original, layerIndex) else {
        edit(copy)
        return copy
      }
      let definitions = copy.makeElement("defs")
      definitions.children = [.element(copy)]
      return definitions
    }.bytes
  }
}

import RatingLayout
import RatingOptions
import StarGeometry

/// Gets the geometry, the fill colour and the outline of slots from librsvg, which resolves all CSS and transforms.
///
/// It renders three variants of the template, in each of which the slots are edited for one measurement.
struct SlotMeasurer {
  /// The side of the bitmap in which a slot's fill and outline are sampled.
  private static let sampleSide = 128
  /// The slope of an axis above which a slot counts as rotated or skewed: about a tenth of a degree.
  private static let maximumSlope = 0.002

  let pageSize: Size
  private let slots: [SlotElement]
  /// The id by which librsvg finds each slot.
  private let ids: [String]
  /// The slots without strokes and filters.
  private let fills: SVGDocument
  /// The slots in opaque white.
  private let outlines: SVGDocument
  /// Each slot replaced by markers at the origin and on both axes of its coordinate system.
  private let axes: SVGDocument

  init(root: SVGElement, slots: [SlotElement]) throws {
    self.slots = slots
    let ids = Self.chooseIDs(for: slots, in: root)
    self.ids = ids
    let makeVariant = { (editSlot: (SVGElement, String) -> Void) in
      try SVGDocument(Self.makeVariant(of: root, slots: slots, ids: ids, editSlot: editSlot))
    }
    fills = try makeVariant { _, _ in }
    pageSize = fills.size
    let validSides = 1...Double(Limits.imageSide)
    guard fills.hasFrame, validSides.contains(pageSize.width), validSides.contains(pageSize.height) else {
      throw root.problem(
        "expected a width and a height, or a viewBox, of 1 to 16,384 pixels on its <svg>", hint: "Set the page's size.")
    }
    outlines = try makeVariant { shape, _ in shape.paintWhite() }
    axes = try makeVariant { group, id in
      group.children = [("origin", "0", "0"), ("x", "100", "0"), ("y", "0", "100")].map { name, x, y in
        .element(group.makeElement("rect", ["id": "\(id)-\(name)", "x": x, "y": y, "width": "1", "height": "1"]))
      }
      group.name = "g"
    }
  }

  /// Returns the slot at `index`, without its background colour and its mask.
  func measureSlot(at index: Int) throws -> TemplateSlot {
    let source = slots[index]
    let id = ids[index]
    let box = try outlines.measure(elementID: id)
    // Cairo's fixed-point coordinates leave errors that would make a whole pixel a fraction.
    let snap = { (length: Double) in abs(length - length.rounded()) < 0.01 ? length.rounded() : length }
    let frame = Rect(
      minX: snap(max(0, box.minX)), minY: snap(max(0, box.minY)), maxX: min(pageSize.width, snap(box.maxX)),
      maxY: min(pageSize.height, snap(box.maxY)))
    guard frame.size.shorterSide >= 1, try sample(id, of: outlines, in: frame).contains(where: { $0 != 0 }) else {
      throw source.makeError(
        "is hidden, off the page or under 1 pixel in size", hint: "Show it and its layer, or rename it.")
    }
    guard try isUpright(id) else {
      throw source.makeError("is rotated or skewed, and content is always upright", hint: "Set its rotation to 0.")
    }
    var slot = TemplateSlot(name: source.name, line: source.element.line, frame: frame)
    slot.fillColor = Self.findFillColor(in: try sample(id, of: fills, in: frame))
    slot.settings = try Self.parseSettings(of: source)
    return slot
  }

  /// Whether the document `source` is opaque throughout `frame`.
  func isOpaque(_ source: [UInt8], in frame: Rect) throws -> Bool {
    try sample(nil, of: SVGDocument(source), in: frame).allSatisfy { $0 >> 24 >= 253 }
  }

  /// A slot that is only mirrored counts as upright, since design tools write flipped rectangles so.
  private func isUpright(_ id: String) throws -> Bool {
    let origin = try axes.measure(elementID: id + "-origin").center
    let xAxis = try axes.measure(elementID: id + "-x").center - origin
    let yAxis = try axes.measure(elementID: id + "-y").center - origin
    return abs(xAxis.y) <= Self.maximumSlope * abs(xAxis.x) && abs(yAxis.x) <= Self.maximumSlope * abs(yAxis.y)
      && (xAxis.x > 0 || yAxis.y > 0)
  }

  /// Returns the premultiplied pixels of the element `id`, or of all, with `frame` stretched to a square.
  private func sample(_ id: String?, of document: SVGDocument, in frame: Rect) throws -> [UInt32] {
    try Bitmap(width: Self.sampleSide, height: Self.sampleSide) { context in
      context.map(frame, onto: Size(Double(Self.sampleSide)))
      try document.draw(elementID: id, filling: pageSize, on: context)
    }.pixels
  }

  /// Returns the middle one of the most opaque pixels, which for a gradient is its colour halfway down.
  private static func findFillColor(in pixels: [UInt32]) -> RGBA? {
    guard let alpha = pixels.lazy.map({ $0 >> 24 }).max(), alpha > 0 else { return nil }
    let opaquePixels = pixels.filter { $0 >> 24 == alpha }
    return RGBA(argb: opaquePixels[opaquePixels.count / 2]).unpremultiplied
  }

  private static func parseSettings(of slot: SlotElement) throws -> SlotSettings {
    var settings = SlotSettings()
    for key in SlotSettings.options.descriptions.map(\.key) where key != "text" {
      guard let value = slot.element["data-" + key] else { continue }
      do {
        try settings.apply(Setting(key, value), assets: InstalledAssets())
      } catch let error as RatingsmithError {
        throw slot.makeError("has an invalid data-\(error.message)", hint: error.hint ?? "Correct the attribute.")
      }
    }
    return settings
  }

  /// A slot keeps its own id, which style sheets may select, unless that is missing or ambiguous.
  private static func chooseIDs(for slots: [SlotElement], in root: SVGElement) -> [String] {
    let idCounts = Dictionary(root.allElements.compactMap { $0["id"] }.map { ($0, 1) }, uniquingKeysWith: +)
    return slots.enumerated().map { index, slot in
      slot.element["id"].flatMap { idCounts[$0] == 1 && !$0.isEmpty && !$0.contains("#") ? $0 : nil }
        ?? "ratingsmith-slot-\(index)"
    }
  }

  /// Returns the template with its slots' ids set, and each slot edited by `editSlot`.
  ///
  /// When librsvg draws a single element, it skips the contents of masks and switches, so the slots' ancestors have none.
  private static func makeVariant(
    of root: SVGElement, slots: [SlotElement], ids: [String], editSlot: (SVGElement, _ id: String) -> Void
  ) -> [UInt8] {
    let ancestors = Set(slots.flatMap(\.ancestors).map(ObjectIdentifier.init))
    let slotIDs = Dictionary(uniqueKeysWithValues: zip(slots.map { ObjectIdentifier($0.element) }, ids))
    return root.makeCopy { original, copy in
      // No measurement needs the pixels of an embedded picture, which are most of a large file.
      if copy.name == "image" { copy.link = nil }
      if ancestors.contains(ObjectIdentifier(original)) {
        copy.overrideStyle("filter:none", "mask:none")
        if copy.name == "switch" { copy.name = "g" }
      }
      guard let id = slotIDs[ObjectIdentifier(original)] else { return copy }
      copy["id"] = id
      for element in copy.allElements { element.overrideStyle("stroke:none", "filter:none", "mask:none") }
      editSlot(copy, id)
      return copy
    }.bytes
  }
}

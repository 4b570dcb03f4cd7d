import StarGeometry

/// An SVG design whose shapes named `slot-NAME` are filled with the content of a ``Card`` or a ``Review``.
///
/// ```swift
/// var review = Review(5, text: "Simply the best coffee I have made at home.")
/// review.template = try CardTemplate(contentsOf: "post.svg")
/// ```
public struct CardTemplate: Hashable, Sendable {
  /// One step of the paint order.
  package enum Part: Sendable {
    case layer(TemplateLayer)
    case slot(TemplateSlot)
  }

  /// The name that error messages use.
  public let name: String
  /// The size in pixels of 1/96 inch.
  public let size: Size
  package let contentHash: UInt64
  package let parts: [Part]

  package init(name: String, size: Size, contentHash: UInt64, parts: [Part]) {
    self.name = name
    self.size = size
    self.contentHash = contentHash
    self.parts = parts
  }

  /// The names of its slots, without `slot-`, in paint order.
  public var slotNames: [String] { slots.map(\.name) }

  package var slots: [TemplateSlot] { parts.compactMap { if case .slot(let slot) = $0 { slot } else { nil } } }

  package func hasSlot(for role: TemplateSlot.Role) -> Bool { slots.contains { $0.role == role } }

  /// The alignment of slots that have none: `center` if every slot lies on the page's vertical axis.
  package var defaultAlignment: Presentation.Alignment {
    slots.allSatisfy { abs($0.frame.center.x - size.width / 2) <= 0.005 * size.width } ? .center : .start
  }

  /// Compares the files' contents.
  public static func == (template: CardTemplate, other: CardTemplate) -> Bool {
    template.contentHash == other.contentHash
  }

  /// Hashes the file's contents without reading them again.
  public func hash(into hasher: inout Hasher) { hasher.combine(contentHash) }
}

/// A named shape of a template, as librsvg resolves it.
package struct TemplateSlot: Sendable {
  /// The slot names that have a built-in meaning.
  package enum Role: String, CaseIterable, Sendable {
    case rating, summary, comparison, title, subtitle, text, author, date, image, logo, qr

    package var holdsText: Bool { [.title, .subtitle, .text, .author, .date].contains(self) }
  }

  package let name: String
  /// The folded name, by which options refer to it.
  package let key: String
  /// Nil for a custom text slot.
  package let role: Role?
  /// The line of its element in the file.
  package let line: Int
  /// The shape's bounding box on the page.
  package let frame: Rect
  /// Nil if the shape has no fill.
  package var fillColor: RGBA?
  /// The mean opaque colour behind the slot.
  package var backgroundColor = Color.white.light
  /// The shape in opaque white, for an image or a logo. Nil if it covers all of `frame`.
  package var mask: TemplateLayer?
  /// The settings in the element's `data-` attributes.
  package var settings = SlotSettings()

  package init(name: String, line: Int, frame: Rect) {
    self.name = name
    self.line = line
    self.frame = frame
    key = name.foldedKey
    role = Role(rawValue: key)
  }

  package var holdsText: Bool { role?.holdsText ?? true }
}

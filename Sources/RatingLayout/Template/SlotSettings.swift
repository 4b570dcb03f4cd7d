/// The text and the style of one slot of a ``CardTemplate``. A nil property keeps its default.
public struct SlotSettings: Hashable, Sendable {
  /// The text of a custom slot. In a built-in text slot, it replaces the card's own.
  public var text: String?
  /// The position of the content in the slot.
  public var alignment: Presentation.Alignment?
  /// The font.
  public var typeface: Typeface?
  /// The largest font size, in the template's pixels. Text that does not fit is set smaller.
  public var fontSize: Double?
  /// The CSS weight: 400 is regular and 700 bold.
  public var fontWeight: Int?

  /// Creates the settings of a slot.
  public init(
    text: String? = nil, alignment: Presentation.Alignment? = nil, typeface: Typeface? = nil, fontSize: Double? = nil,
    fontWeight: Int? = nil
  ) {
    self.text = text
    self.alignment = alignment
    self.typeface = typeface
    self.fontSize = fontSize
    self.fontWeight = fontWeight
  }

  var textStyle: TextStyle { TextStyle(typeface: typeface, size: fontSize, weight: fontWeight) }

  package func validate() throws {
    try Placeholder.validate(text, option: "slot")
    try textStyle.validate()
  }
}

extension Framed {
  func validateSlots() throws {
    try Placeholder.validate(qrText, option: "qr")
    for settings in slots.values { try settings.validate() }
  }

  /// Throws if a slot's text or the QR code has no slot to be drawn in.
  func checkSlotsExist() throws {
    guard let template else {
      guard let option = qrText != nil ? "qr" : slots.values.contains(where: { $0.text != nil }) ? "slot" : nil
      else { return }
      throw RatingsmithError(
        "expected a template with a slot for it, got no template", hint: "Add \(option: "template", "FILE").",
        option: option)
    }
    let makeError = { (message: String, hint: String) in
      RatingsmithError("\(template.name.quoted) \(message)", hint: hint, option: "template")
    }
    guard qrText == nil || template.hasSlot(for: .qr) else {
      throw makeError("has no slot for the QR code", "Name a square in it slot-qr.")
    }
    for (name, settings) in slots.sorted(by: { $0.key < $1.key }) {
      let key = name.foldedKey
      if let slot = template.slots.first(where: { $0.key == key }) {
        guard settings.text != nil, !slot.holdsText else { continue }
        throw makeError("cannot have text in its slot \(name.quoted)", "Use a slot with another name.")
      }
      // A theme may style the built-in slots of several templates, of which each has only some.
      guard settings.text != nil || TemplateSlot.Role(rawValue: key) == nil else { continue }
      let suggestion = template.slotNames.closest(to: name).map { "Did you mean \($0)?" }
      throw makeError(
        "has no slot \(name.quoted)", suggestion ?? "Its slots are \(template.slotNames.listed(with: "and")).")
    }
  }
}

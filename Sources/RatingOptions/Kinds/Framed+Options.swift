import RatingLayout

/// The options that cards and reviews share.
extension ShowsRating where Self: Framed {
  package var shownRating: Rating { rating }
  package mutating func changeRating(_ change: (inout Rating) throws -> Void) rethrows { try change(&rating) }

  static func frameOptions(usual: Frame) -> [Option<Self>] {
    [
      .choice("frame", Frame.self, "1200×630, 1080×1080, 1080×1350 or 1080×1920 (\(usual.rawValue)).") {
        $0.frame = $1
      },
      .choice("image-fit", Card.ImageFit.self, "Crop the image to fill its frame (cover), or show all of it.") {
        $0.imageFit = $1
      },
      .choice("image-align", ImageAlignment.self, "What a crop keeps (center).") { $0.imageAlignment = $1 },
    ]
  }

  static var templateOptions: [Option<Self>] {
    [
      Option("template", .asset(.template), "An SVG design whose shapes named slot-NAME are filled.") {
        subject, name, assets in
        subject.template = try assets.template(named: name)
      },
      Option("slot", .text("NAME:TEXT"), "The text of the template's slot-NAME. May be repeated.") {
        subject, pair, _ in
        guard let (name, text) = pair.halves(around: ":"), !name.isEmpty else {
          throw RatingsmithError("expected NAME:TEXT, got \(pair.quoted)", hint: "Write it like price:€29.")
        }
        subject.slots[subject.findSlotName(name), default: SlotSettings()].text = text
      },
      Option(
        "slots", .text("NAME.KEY:VALUE"),
        "A slot's text, align, font, font-size or font-weight, as in title.align:center. May be repeated."
      ) { subject, pair, assets in
        guard let (path, value) = pair.halves(around: ":"), let dot = path.lastIndex(of: "."), dot > path.startIndex
        else {
          throw RatingsmithError(
            "expected NAME.KEY:VALUE, got \(pair.quoted)", hint: "Write it like title.align:center.")
        }
        try subject.slots[subject.findSlotName(String(path[..<dot])), default: SlotSettings()]
          .apply(Setting(String(path[dot...].dropFirst()), value), assets: assets)
      },
      .text("qr", "TEXT", "The URL or text of the QR code in the template's slot-qr.") { $0.qrText = $1 },
    ]
  }

  /// Returns the key of `slots` that is a spelling of `name`, or else `name`.
  private func findSlotName(_ name: String) -> String { slots.keys.first { $0.foldedKey == name.foldedKey } ?? name }

  static var colorOptions: [Option<Self>] {
    nested(RatingOptionLists.itemColors(), RatingOptionLists.plate)
      + [.color("logo-color", "Paint the whole logo in this.") { $0.logoColor = $1 }] + pageOptions
  }

  static var fileOptions: [Option<Self>] {
    [
      .image("image", "A JPEG, PNG, WebP or SVG file, or its URL if --fetch-from has the host.") { $0.image = $1 },
      .icon("logo", "A small image beside the words.") { $0.logo = $1 },
    ] + nested(RatingOptionLists.icons) + themeOptions
  }
}

import RatingLayout
import Ratingsmith

extension Invocation {
  /// Prints the size of the template at `path`, and its slots in paint order.
  func inspectTemplate(at path: String) throws {
    let template = try CardTemplate(contentsOf: path)
    let format = { (length: Double) in ((10 * length).rounded() / 10).plain }
    let rows = template.slots.map { slot in
      [Self.shortened(slot.name, to: 40), Self.describeSource(of: slot)]
        + [slot.frame.minX, slot.frame.minY, slot.frame.width, slot.frame.height].map(format)
        + [slot.fillColor.map { $0.hexWithoutAlpha } ?? "none", String(slot.line)]
    }
    let size = template.size
    let millimeters = "\(format(size.width * 25.4 / 96))×\(format(size.height * 25.4 / 96)) mm"
    let lines =
      ["\(path): \(format(size.width))×\(format(size.height)) px (\(millimeters)), \(counted(rows.count, "slot"))", ""]
      + Self.aligned([["Slot", "Filled from", "X", "Y", "Width", "Height", "Fill", "Line"]] + rows)
    try Console.output(line: lines.joined(separator: "\n"))
  }

  private static func describeSource(of slot: TemplateSlot) -> String {
    switch slot.role {
    case .rating: "the value"
    case .summary: "--distribution or --aspect"
    case .comparison: "--entry"
    case .title, .subtitle, .text, .author, .date, .image, .logo, .qr: "--" + slot.key
    case nil: "--slot '\(shortened(slot.name, to: 40)):TEXT'"
    }
  }
}

import CWebFiles
import RatingLayout
import RatingSystem
import Ratingsmith

/// A page that shows a batch's first images and errors. It is capped, so that it opens whatever the table's size.
struct ContactSheet {
  static let capacity = 2_000

  private let renditions: [Rendition]
  private var cards: [HTML] = []
  private var errors: [HTML] = []
  private var imageCount = 0

  init(renditions: [Rendition]) {
    self.renditions = renditions
  }

  mutating func add(_ outcomes: RowOutcomes) {
    errors += outcomes.failures.prefix(Self.capacity - errors.count).map { "<li>\($0.publishedMessage)</li>\n" }
    cards += outcomes.drawn.prefix(Self.capacity - cards.count).map(makeFigure)
    imageCount += outcomes.drawn.count
  }

  private func makeFigure(of row: DrawnRow) -> HTML {
    let picture = row.picture
    let shown = renditions.last { $0.format.traits.reach > .nowhere }
    let url = Embed.url(of: row.name + (shown ?? renditions[0]).suffix)
    let image: HTML =
      #"<img loading="lazy" src="\#(url)" alt="\#(picture.alt)" width="\#(picture.size.width)" height="\#(picture.size.height)">"#
    // A mean has nine decimal places. It is cut and not rounded, so that 4.9999 does not pass for 5.
    let value = picture.value.number.map { FixedPoint(units: $0.units - $0.units % 1_000_000).description }
    return """
      <figure><a href="\(url)">\(shown == nil ? "\(picture.alt)" : image)</a>\
      <figcaption><b dir="auto">\(row.name)</b> Row \(row.entry.row): \(value ?? "unrated")</figcaption></figure>

      """
  }

  func html(title: String, report: Batch.Report) -> HTML {
    let extent =
      imageCount > cards.count
      ? "The first \(cards.count.grouped) of \(counted(imageCount, "image")); the manifest lists them all"
      : counted(imageCount, "image")
    let problems: HTML =
      errors.isEmpty
      ? ""
      : "<details open><summary>Rows with errors: \(report.failedRowCount.grouped)</summary><ul>\(each: errors)</ul></details>"
    return .previewPage(
      title: Files.split(title).name, body: "<p>\(extent).</p>\n\(problems)\n<main>\n\(each: cards)</main>")
  }
}

extension HTML {
  /// The page around a contact sheet or a kit's preview.
  static func previewPage(title: String, head: HTML = "", body: HTML) -> HTML {
    """
    <!doctype html>
    <html lang="en">
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>\(title)</title>
    <style>\(HTML(webFile: previewStyleSheet()))</style>\(head)
    <header><h1>\(title)</h1><label><input type="checkbox" id="dark"> Dark page</label></header>
    \(body)
    </html>

    """
  }
}

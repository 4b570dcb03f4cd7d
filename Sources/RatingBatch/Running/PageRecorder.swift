import RatingLayout
import RatingOptions
import RatingSystem
import Ratingsmith

/// Writes a batch's images as the pages of one PDF, in the order of their rows. The file appears whole or not at all.
final class PageRecorder: RunRecorder {
  private let path: String
  private let file: PendingFile
  private let writer: DocumentWriter
  private var pageCount = 0

  init(path: String) throws {
    self.path = path
    file = try PendingFile(path: path)
    writer = DocumentWriter(title: String(Files.split(path).name.dropLast(".pdf".count)))
  }

  func prepare(_ outcomes: RowOutcomes) -> () throws -> Void {
    { [self] in
      for page in outcomes.drawn.compactMap(\.picture.page) {
        try writer.add(page).withUnsafeBytes(file.append)
        pageCount += 1
      }
    }
  }

  func finish(retained: BatchDiff.RetainedFiles, report: Batch.Report) throws {
    guard pageCount > 0 else {
      throw RatingsmithError("expected at least 1 page, got no image, so the file is not written", place: path)
    }
    try writer.finish().withUnsafeBytes(file.append)
    try file.commit()
  }
}

extension Batch {
  /// Whether the destination is one PDF, with a page for each image.
  var writesPages: Bool { Format(path: destination) == .pdf && !isFolder(destination) }

  /// Sets the format to PDF, and rejects the options that need a file for each image.
  ///
  /// - Parameter settings: The batch's options as they were given.
  mutating func configureForPages(givenSettings settings: [Setting]) throws {
    let hasOtherFormat = settings.contains { $0.has(key: "format") } && output.formats != [.pdf]
    let conflicts: KeyValuePairs<String, Bool> = [
      "format": hasOtherFormat, "prune": options.prunes, "preview": options.writesPreview,
      "index": options.indexPath != nil, "embed": embedding.kind != nil, "schema": embedding.schema != nil,
    ]
    if let key = conflicts.first(where: \.value)?.key {
      throw RatingsmithError(
        "\(destination.quoted) is one PDF with a page for each image", hint: "Leave it out, or write to a directory.",
        option: key)
    }
    output.formats = [.pdf]
  }
}

import RatingImport
import RatingLayout

/// A row or group that was drawn.
struct DrawnRow {
  let entryIndex: Int
  /// The stem of its file names.
  let name: String
  let entry: RatingTable.Entry
  let picture: RenderedPicture
  let record: FileRecord
  /// The markup that shows the image, if the batch asks for it.
  var markup: RowMarkup.Pieces?
}

/// A row or group that could not be drawn.
struct RowFailure {
  /// Nil for a row that no group could take.
  var entryIndex: Int?
  let row: Int
  /// The stem of its file names, as far as it could be read.
  let name: String
  /// False if the row's cells may not line up with the header.
  let isNameCertain: Bool
  let error: RatingsmithError
  /// The error without private cells, for the manifest and the preview.
  let publishedMessage: String
}

/// The result of drawing consecutive entries, in their order.
struct RowOutcomes {
  var drawn: [DrawnRow] = []
  var failures: [RowFailure] = []
}

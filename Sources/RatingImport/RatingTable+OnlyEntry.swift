import RatingLayout
import RatingOptions

extension RatingTable {
  /// Returns each product as an entry of a comparison, and leaves one entry, named `total`, that stands for the image.
  /// A bad row is an error, as it is for one rating.
  package mutating func collapseIntoComparison() throws -> [Comparison.Entry] {
    try checkIsWhole()
    guard count <= Limits.levels else {
      throw RatingsmithError(
        "the table holds \(counted(count, "rating")), and a comparison shows up to \(Limits.levels)",
        hint: "Choose some, as with \(options: [("sort", "value desc"), ("limit", "10")]).")
    }
    let entries = try (0..<count).map { index in
      let value = try loadEntry(at: index).value
      return Comparison.Entry(Placeholder.escape(try title(at: index)), score: value.score, reviewCount: value.count)
    }
    order = [order?.first ?? 0]
    isCollapsed = true
    return entries
  }

  /// Like `entry(at:)`, with the row and the file in its error.
  package func loadEntry(at index: Int) throws -> Entry {
    do { return try entry(at: index) } catch let error as RatingsmithError { throw locate(error, atEntry: index) }
  }

  package func checkIsWhole() throws {
    if let failure = groupErrors.first.first { throw failure.error }
    guard !endsAbruptly else { throw RatingsmithError("the table ends in the middle of a row") }
  }

  /// The one rating of a table that must hold exactly one. A bad row is an error here, since a mean without it would
  /// be drawn as if it were complete.
  package func onlyEntry() throws -> Entry {
    try checkIsWhole()
    guard count == 1 else {
      throw RatingsmithError(
        "the table holds \(counted(count, "rating")), and one image shows one",
        hint: "Choose one with \(option: "where", "column=text"), or average them with \(option: "total").")
    }
    return try entry(at: 0)
  }
}

extension Configurable {
  /// Returns a comparison with `entries` after its own. Any other subject is returned as it is.
  package func adding(_ entries: [Comparison.Entry]) -> any Configurable {
    guard !entries.isEmpty, var comparison = self as? Comparison else { return self }
    comparison.entries += entries
    return comparison
  }
}

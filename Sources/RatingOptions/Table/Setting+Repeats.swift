import RatingLayout

extension [Setting] {
  /// Throws if the option `key` has several different values. For an input or a kind, keeping only the last would drop
  /// part of the user's request.
  package func checkForConflictingValues(of key: String) throws {
    let values = filter { $0.has(key: key.foldedKey) }.map(\.value)
    guard Set(values).count > 1 else { return }
    throw RatingsmithError(
      "expected 1 value, got \(values.count)", hint: "Run the command once for each value.", option: key)
  }
}

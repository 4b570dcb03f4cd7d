import RatingBase
import RatingSystem

/// A document that can be read as JSON events any number of times. One list finder serves every such format.
protocol JSONEventSource {
  var startsWithList: Bool { get }

  /// - Parameters:
  ///   - receive: Given each event.
  ///   - brokenLine: Given the error of a line of JSON Lines, which costs only that line, and whether the file ends
  ///     within it.
  func read(
    _ receive: @escaping (JSONReader.Event) throws -> Void,
    brokenLine: (RatingsmithError, _ isLast: Bool) throws -> Void
  ) throws
}

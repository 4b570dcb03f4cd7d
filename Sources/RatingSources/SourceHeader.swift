import RatingLayout
import RatingSystem

/// A header that a source sends. Its value may hold a token, so its errors never quote it.
package struct SourceHeader: Sendable {
  private let name: String
  private let template: String

  /// From `Name: value`.
  package init(_ line: String) throws {
    guard let (name, template) = line.halves(around: ":"), !name.isEmpty,
      name.allBytes(satisfy: { $0.isLetterOrDigit || "-_.".utf8.contains($0) })
    else {
      throw RatingsmithError(
        "a header's name is not valid", hint: #"Write it like {"Authorization": "Bearer ${SHOP_TOKEN}"}."#)
    }
    (self.name, self.template) = (name, template)
  }

  /// The line to send, with each `${VARIABLE}` taken from the environment.
  package func line() throws -> String {
    let value: String
    do { value = try EnvironmentTemplate(template).text } catch let error as RatingsmithError {
      throw problem(error.message)
    }
    guard value.utf8.allSatisfy({ $0 >= 0x20 }) else { throw problem("holds a line end or another control code") }
    return "\(name): \(value)"
  }

  private func problem(_ cause: String) -> RatingsmithError { RatingsmithError("the header \(name) \(cause)") }
}

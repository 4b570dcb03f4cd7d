import RatingBase

/// Text in which `${VARIABLE}` stands for an environment variable. The values may be tokens, so no error quotes them.
package struct EnvironmentTemplate {
  package private(set) var text = ""
  /// The values that were inserted.
  package private(set) var secrets: [String] = []

  /// - Parameters:
  ///   - template: The text with its variables.
  ///   - isURL: Whether a value in the query, after `?`, is percent-encoded.
  package init(_ template: String, isURL: Bool = false) throws {
    let segments = template.split(separator: "${", omittingEmptySubsequences: false)
    text = String(segments[0])
    for segment in segments.dropFirst() {
      guard let end = segment.firstIndex(of: "}") else { throw RatingsmithError("has a ${ that is never closed") }
      guard let value = CurrentProcess.variable(String(segment[..<end]))?.trimmed else {
        throw RatingsmithError("needs the variable \(segment[..<end].quoted), which is not set")
      }
      let inserted = isURL && text.contains("?") ? percentEncoded(value, keeping: "-._~") : value
      secrets += [value, inserted]
      text += inserted + segment[end...].dropFirst()
    }
  }
}

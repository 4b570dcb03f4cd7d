/// What layout needs from C libraries.
package protocol LayoutResources: AnyObject {
  func numbers(forLocale locale: String) throws -> any LocalFormats
  /// Where a line or a sentence may end, ascending, with the end of the text last.
  func ends(of unit: TextUnit, in text: String) throws -> [String.Index]
  func shape(_ text: String, in font: FontRequest) throws -> TextRun
  func artwork(for icon: Icon) throws -> Artwork
  /// Reads only as much of the file as gives its size.
  func photograph(for file: Icon) throws -> Photograph
  func encodeQRCode(_ text: String) throws -> QRCode
}

package enum TextUnit {
  case line, sentence
}

/// Everything but the text and the size that decides how a line is shaped.
package struct FontRequest: Hashable, Sendable {
  /// The typeface that the user chose, if any. It is an error if it cannot be found.
  package var typeface: Typeface?
  /// The family to use when there is no typeface. If it is not installed, the system's sans-serif is used.
  package var defaultFamily = "Inter"
  package var weight: Int
  /// A language tag, which picks between regional forms of a character.
  package var language: String
  /// The direction of text that has no letters to decide it.
  package var prefersRightToLeft: Bool
  /// Equally wide digits, so that what follows a number does not shift with it.
  package var hasTabularDigits = false
  /// Extra space between letters, in ems.
  package var letterSpacing = 0.0
}

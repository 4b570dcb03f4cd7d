import CICU
import RatingLayout

/// Finds where lines or sentences may end, by Unicode's rules and ICU's dictionaries for Thai, Burmese and their kin.
final class TextBoundaries {
  private let iterator: UnsafeMutableRawPointer?

  init(of unit: TextUnit) throws {
    iterator = try ICUFormats.checked { icu_openBreakIterator(unit == .sentence, $0) }
  }

  deinit { icu_ubrk_close(iterator) }

  /// Ascending, with the end of the text last.
  func ends(in text: String) throws -> [String.Index] {
    let offsets = try text.withCString { bytes in
      try ICUFormats.checked { icu_setBreakText(iterator, bytes, Int32(text.utf8.count), $0) }
      return Array(sequence(first: 0) { [iterator] _ in icu_ubrk_next(iterator) }.dropFirst().prefix { $0 >= 0 })
    }
    return offsets.map { text.utf8.index(text.startIndex, offsetBy: Int($0)) }
  }
}

import RatingLayout
import RatingOptions

/// What a column shows about whether its point or its comma is the decimal mark.
struct MarkEvidence: Sendable {
  /// The first in the alphabet of the cells with two readings, such as 1,500.
  private(set) var ambiguous: String?
  /// Whether some number has no mark at all.
  private var hasBareNumber = false
  private var proven: Set<DecimalMark> = []
  /// The decimal marks under which the ambiguous cells that end in a zero are thousands.
  private var groupingMarks: Set<DecimalMark> = []

  mutating func add(_ text: String, proving mark: DecimalMark?, isAmbiguous: Bool) {
    if let mark { proven.insert(mark) }
    if text.allBytes(satisfy: \.isDigit) { hasBareNumber = true }
    guard isAmbiguous else { return }
    ambiguous = min(ambiguous ?? text, text)
    if text.last(where: \.isNumber) == "0" { groupingMarks.insert(text.contains(",") ? .point : .comma) }
  }

  /// Nil if nothing shows which it is.
  var mark: DecimalMark? {
    if proven.count == 1 { return proven.first }
    // A column that padded 1.5 to three decimals would pad 12 too, so beside a bare 12 the zeros are digits.
    return hasBareNumber && groupingMarks.count == 1 ? groupingMarks.first : nil
  }
}

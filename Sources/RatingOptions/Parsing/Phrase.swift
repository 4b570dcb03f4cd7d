import RatingLayout

/// Text split into its numbers and the words around them: `3.9 out of 5 stars` has two numbers and three gaps.
struct Phrase {
  private(set) var numbers: [WrittenNumber] = []
  /// The text around the numbers, trimmed and in lower case. There is one gap before each number and one after the
  /// last.
  private(set) var gaps: [String] = []

  init?(_ text: String) {
    guard text.utf8.count <= 200 else { return nil }
    let characters = text.lowercased().unicodeScalars.compactMap(WrittenNumber.asciiForm)
    let isDigit = { (index: Int) in index < characters.count && characters[index].asciiValue?.isDigit == true }
    var (gap, index) = ("", 0)
    while index < characters.count {
      let opensNumber = isDigit(index) || index == 0 && "-.".contains(characters[0]) && isDigit(1)
      guard opensNumber else {
        gap.append(characters[index])
        index += 1
        continue
      }
      var end = index + 1
      while isDigit(end) || isDigit(end + 1) && ".,'".contains(characters[end])
        || isDigit(end + 1) && isDigit(end + 2) && isDigit(end + 3) && characters[end] == " "
      {
        end += 1
      }
      guard let number = WrittenNumber(String(characters[index..<end])) else { return nil }
      numbers.append(number)
      gaps.append(gap.trimmed)
      (gap, index) = ("", end)
    }
    gaps.append(gap.trimmed)
  }
}

extension Layouter {
  /// The text without the emoji that no font has. New ones come every year, and one is not worth a whole image.
  func withoutMissingEmoji(_ text: String, in font: FontRequest) -> String {
    // In UTF-8, every emoji has a byte of at least this.
    guard !text.allBytes(satisfy: { $0 < 0xE2 }) else { return text }
    let kept = text.filter { !$0.isEmoji || (try? resources.shape(String($0), in: font)) != nil }
    guard kept.utf8.count < text.utf8.count else { return text }
    missingEmojiCount += 1
    return kept.split(separator: " ").joined(separator: " ")
  }
}

extension Character {
  /// The range has the emoji that are newer than Swift's own tables.
  fileprivate var isEmoji: Bool {
    unicodeScalars.contains { $0.value > 0x2000 && $0.properties.isEmoji || (0x1F300...0x1FAFF).contains($0.value) }
  }
}

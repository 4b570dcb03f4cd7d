import Testing

@testable import RatingLayout
@testable import Ratingsmith

struct ParagraphTests {
  private let layouter = Worker().layouter
  private let style = TextStyle(typeface: .family("DejaVu Sans"), size: 20, color: .black)

  private func lines(_ text: String, ems: Double) throws -> [String] {
    let font = FontRequest(style, language: try layouter.language(for: "en"))
    let words = try WrappableText(text, font: font, layouter: layouter)
    return try words.lines(width: ems, limit: 99, splitsWords: true).lines.map(WrappableText.text)
  }

  private func shown(_ text: String, locale: String = "en", limit: Int) throws -> String {
    try Paragraph(
      text, typeface: style.typeface, isRightToLeft: false, isQuoted: true, language: layouter.language(for: locale),
      layouter: layouter
    ).lines(in: [style], width: 300, limit: limit).text
  }

  @Test func linesBreakByUnicodesRules() throws {
    #expect(try lines("Kaffee\u{AD}maschinen\u{AD}filter", ems: 10) == ["Kaffeemaschinen-", "filter"])
    #expect(try lines("Tee\u{AD}kanne", ems: 20) == ["Teekanne"])
    #expect(try lines("one\ntwo", ems: 20) == ["one", "two"])
    #expect(try lines("ab 12\u{202F}€\u{A0}!", ems: 4) == ["ab", "12\u{202F}€\u{A0}!"])
    #expect(try lines("맛있는 커피한잔", ems: 6) == ["맛있는", "커피한잔"])
  }

  @Test func aWordThatIsCutKeepsEveryLetter() throws {
    for ems in stride(from: 0.2, to: 12, by: 0.7) {
      let cut = try lines("Donaudampfschifffahrt ok", ems: ems)
      #expect(cut.joined().filter(\.isLetter) == "Donaudampfschifffahrtok")
      #expect(cut[0].hasSuffix("-") || cut[0] == "Donaudampfschifffahrt")
    }
    #expect(try !lines("12345678901234567890", ems: 4).joined().contains("-"))
  }

  @Test func aLongTextEndsAtASentenceIfItCan() throws {
    #expect(
      try shown("It pours well and it looks good on the shelf. The cord could be a good deal longer.", limit: 2)
        == "“It pours well and it looks good on the shelf.\u{A0}…”")
    let atWord = try shown("Good. " + String(repeating: "very, ", count: 40), locale: "de", limit: 2)
    #expect(atWord.hasPrefix("„Good. very") && atWord.hasSuffix(" very…“"))
  }

  @Test(arguments: [
    ("Acme קומקום!", true, true), ("Acme Pro Max קט", true, true), ("Acme Pro Max קט", false, false),
    ("Go קומקום חדש", false, true), ("Acme", true, false), ("12", true, true),
  ])
  func direction(text: String, isLayoutRightToLeft: Bool, expected: Bool) {
    #expect(text.runsRightToLeft(inRightToLeftLayout: isLayoutRightToLeft) == expected)
  }

  @Test(arguments: ["4 --label", "badge 4 --label", "card 4 --title", "review 4 --text", "summary 4 --label"])
  func anEmojiThatNoFontHasIsLeftOut(command: String) throws {
    let layout = try layouter.layout(make("\(command) Fine \u{1FAFF} tea"))
    #expect(layout.omissions == [.emoji])
    #expect(try png("\(command) Fine \u{1FAFF} tea").pixels == png("\(command) Fine tea").pixels)
    #expect(failure { try scene("\(command) \u{10FFFD}") }.contains("no installed font"))
  }
}

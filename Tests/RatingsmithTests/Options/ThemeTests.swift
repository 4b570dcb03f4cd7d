import Foundation
import RatingLayout
import RatingOptions
import Ratingsmith
import Testing

struct ThemeTests {
  private func themed(_ text: String, _ arguments: String, name: String = "t.nss") throws -> any Configurable {
    try withFiles([name: text]) { try make("\(arguments) --theme \(name)", folder: $0) }
  }

  private func expect(_ sheet: String, _ arguments: String, drawsAs options: String) throws {
    #expect(try renderer.svg(themed(sheet, arguments)) == svg("\(arguments) \(options)"), "\(sheet)")
  }

  @Test func optionsBeatTheThemeWhichBeatsTheStyle() throws {
    let theme =
      #"{"onColor": "red", "style": "simple", "item_size": 30, "tint": ["1:blue"], "show-value": true, "title": "x"}"#
    let expected = try svg("4 --style simple --on-color red --item-size 12 --tint 1:blue --show-value")
    #expect(try renderer.svg(themed(theme, "4 --item-size 12", name: "t.json")) == expected)
    #expect(
      try renderer.svg(themed(#"{"score-colors": "0:blue"}"#, "4 --on-color red", name: "t.json"))
        == svg("4 --on-color red"))
    let label = "fdlFUIRatingControl_leading_label { font-size: 30 }"
    #expect(try renderer.svg(themed(label, "4 --show-value --font-size 9")) == svg("4 --show-value --font-size 9"))
  }

  @Test func pathsAreRelativeToTheTheme() throws {
    var rating = Rating(2.5)
    try rating.apply(Theme(contentsOf: fixtures.path + "/Themes/diamonds.json"))
    #expect(
      try renderer.svg(rating) == svg("2.5 --on-icon diamond.svg --on-color light-dark(#7c3aed, #a78bfa) --spacing 0"))
  }

  @Test(arguments: ["standard", "accented", "editable", "editable-disabled"]) func controlColors(style: String) throws {
    for property in ["on-color", "off-color", "half-color"] {
      let arguments = "2.5 --fill half --style \(style)"
      try expect("fdlFUIRatingControl { \(property): red; }", arguments, drawsAs: "--\(property) red")
      try expect(
        "X, fdlFUIRatingControl { \(property)-\(style): @late; \(property): red }\n@late: 0x00F", arguments,
        drawsAs: "--\(property) blue")
    }
  }

  @Test(arguments: [
    "standard": "standard", "accented": "standard", "editable": "editable", "editable-disabled": "editable",
  ])
  func controlImages(style: String, suffix: String) throws {
    let icons = fixtures.path + "/Icons"
    let sheet =
      "fdlFUIRatingControl { on-image: \(icons)/flame.svg; on-image-\(suffix): \(icons)/diamond; "
      + "off-image: '\(icons)/diamond-outline.svg'; half-image-\(suffix): \(icons)/diamond-half }"
    try expect(
      sheet, "2.5 --style \(style)",
      drawsAs: "--on-icon diamond.svg --off-icon diamond-outline.svg --half-icon diamond-half.svg")
  }

  @Test(arguments: ["leading": "--show-value", "trailing": "--count 9"], ["", "-accented"])
  func labelRules(label: (key: String, value: String), suffix: String) throws {
    let rules = [
      ("font-color", "darkGray", "--text-color 555"), ("font-name", "DejaVuSerif", "--font DejaVu Serif"),
      ("font-size", "21", "--font-size 21"),
      ("font_style", "headline", "--font-size 17 --font-weight 600"), ("font-style", "caption2", "--font-size 11"),
    ]
    for (property, value, options) in rules {
      let sheet = "fdlFUIRatingControl_\(label.key)_label { \(property)\(suffix): \(value); }"
      try expect(sheet, "3 --style accented \(label.value)", drawsAs: options)
    }
  }

  @Test func paletteVariables() throws {
    let sheet =
      "@tintColor: #f46; @tintColor_darkBackground: green; @primaryLabel: brown; @tertiaryLabel: rgba(0, 0, 255, 0.5);"
    try expect(sheet, "3 --style editable --show-score", drawsAs: "--on-color f46 --text-color 963")
    try expect(sheet, "3 --style editable --appearance dark", drawsAs: "--on-color 0f0")
    try expect(sheet, "3 --style standard --count 2", drawsAs: "--on-color 0000ff80 --text-color 0000ff80")
    try expect(sheet, "3", drawsAs: "--style classic")
  }

  @Test func othersRulesArePassedOver() throws {
    let sheet = """
      /* { */ Button { color: @undefined; }
      fdlFUIRatingControl { on-color: blue; on-color-accented: @undefined } fdlFUIRatingControl { on-color: red }
      @media (device:ipad) { fdlFUIRatingControl { on-color: green } }
      """
    try expect(sheet, "3", drawsAs: "--on-color red")
  }

  @Test(
    arguments: [
      ("keyText", Stepper.Part.title), ("valueText", .valueText), ("increaseButton", .increaseButton),
      ("decreaseButton", .decreaseButton), ("hintText", .hint),
    ], Stepper.State.allCases)
  func stepperRules(target: (path: String, part: Stepper.Part), state: Stepper.State) throws {
    let suffix = state == .normal ? "" : "-\(state.rawValue)"
    let sheet =
      "fdlFUIStepperFormCell_\(target.path) { font-color\(suffix): red; font-style\(suffix): title2; border-color\(suffix): blue }"
    let scene = try Worker().layouter.layout(themed(sheet, "stepper 5 --title T --hint H --state \(state.rawValue)"))
      .scene
    #expect((scene.fillColors + scene.texts.map(\.color)).count { $0 == .red } == 1)
    #expect(scene.texts.contains { $0.size == 22 && $0.color == .red } == target.path.hasSuffix("Text"))
    #expect(scene.fillColors.contains(.blue) == (target.part == .valueText))
  }

  @Test(arguments: [
    ("t.nss", "\nfdlFUIRatingControl { on-color: #11223344 }", "t.nss, line 2: --theme: \"#11223344\" is ambiguous"),
    ("t.nss", "fdlFUIRatingControl {\n\non-color: @nope; }", "line 3: --theme: the variable \"@nope\" is not defined"),
    ("t.nss", "@a: @b; @b: @a; fdlFUIRatingControl { on-color: @a }", "defined by itself"),
    ("t.nss", "\nA { b: c;", "line 2: --theme: this { is never closed"),
    ("t.nss", "/* open", "comment is never closed"),
    ("t.json", "{\n\"on-color\" \"red\"}", "t.json, line 2: --theme: the text is not valid JSON"),
    (
      "t.json", "{\n\n\"on-colr\": 1}",
      "line 3: --theme: \"on-colr\" is not an option of a theme. Did you mean --on-color?"
    ),
    ("t.json", "{\n\"points\": 99}", "t.json, line 2: --points: 99 is out of range"), ("t.json", "[1]", "one object"),
  ])
  func errorsNameTheLine(name: String, text: String, expected: String) {
    #expect(failure { try themed(text, "3", name: name) }.contains(expected))
  }

  @Test(.enabled(if: sharedData != nil)) func realSheets() throws {
    let folder = try #require(sharedData) + "/nss"
    let editable = "3 --style editable"
    for name in ["nui-NUIStyle", "nui-TestTheme"] {
      #expect(try svg("\(editable) --theme \(folder)/\(name).nss") == svg(editable))
    }
    #expect(try svg("\(editable) --theme \(folder)/sap-styleSheet.nss") == svg("\(editable) --on-color f46"))
    #expect(
      try png("\(editable) --appearance dark --theme \(folder)/sap-BCP2370020386.nss")
        == png("\(editable) --on-color 0cbb74"))
  }
}

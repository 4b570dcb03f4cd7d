import RatingLayout
import RatingOptions
import Ratingsmith
import Testing

struct LogoTests {
  private static func makeWordmark(color: String) -> String {
    """
    <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 50"><circle cx="25" cy="25" r="24" fill="#14b8a6"/>\
    <path d="M70 5h12v40H70zm30 0h12v40h-12zm30 0h12v40h-12zm30 0h12v40h-12z" fill="\(color)"/></svg>
    """
  }

  @Test(arguments: ["4", "badge 4", "badge 4 --style panel", "summary 4", "card 4", "review 4"])
  func logoThatLacksContrastGetsABacking(subject: String) throws {
    try withFiles(["dark.svg": Self.makeWordmark(color: "#101820"), "light.svg": Self.makeWordmark(color: "#fff")]) {
      directory in
      let countFills = { (options: String) in
        try Worker().layouter.layout(make("\(subject) --appearance dark --logo \(options)", folder: directory)).scene
          .fillColors.count
      }
      let counts = try ["light.svg", "dark.svg", "dark.svg --icon-colors keep"].map(countFills)
      #expect(counts == [counts[0], counts[0] + 1, counts[0]])
    }
  }

  @Test func nameIsAFileThenInTheDirectoryThenBuiltIn() throws {
    let wordmark = Self.makeWordmark(color: "red")
    try withFiles([
      "shop.svg": wordmark, "house": wordmark, "theme.json": #"{"rating": {"logo": "shop", "icon-directory": "."}}"#,
    ]) { directory in
      let draw = { (options: String) in try renderer.svg(make("4 --\(options)", folder: directory)) }
      let expected = try draw("logo shop.svg")
      #expect(try draw("logo shop --icon-directory .") == expected)
      #expect(try draw("logo house") == expected)
      #expect(try draw("theme theme.json") == expected)
      #expect(try draw("logo shop") != expected)
    }
  }

  @Test func resolvedPathIsRecorded() throws {
    let assets = DiskAssets()
    _ = try Kind.badge.subject([Setting("logo", "shop")], assets: assets)
    #expect(assets.pathsRead == ["/usr/share/bootstrap-icons/svg/shop.svg"])
  }

  @Test func unknownNameSuggestsTheNearest() {
    #expect(
      failure { try make("4 --logo gogle") } == #"--logo: there is no file or icon "gogle". Did you mean google?"#)
  }

  @Test(arguments: ["../svg/shop", "/usr/share/bootstrap-icons/svg/shop", "..", "shop.svg", "shop\0", ""])
  func nameCannotBeAPath(name: String) {
    #expect(failure { try Icon(named: name) }.contains("is not the name of an icon"))
  }

  @Test(arguments: ["", "badge ", "summary ", "card ", "review "], [("2.94", "x"), ("2.95", "check")])
  func scoreLogoFollowsTheDisplayedValue(kind: String, pair: (value: String, name: String)) throws {
    #expect(
      try svg("\(kind)\(pair.value) --score-logos 0:x;3:check") == svg("\(kind)\(pair.value) --logo \(pair.name)"))
  }

  @Test(arguments: ["comparison", "card"]) func entryScoreLogoUsesTheEntrysScale(kind: String) throws {
    let entries = "\(kind) none --entry Film: critics:59% --entry Readers:4"
    #expect(
      try svg("\(entries) --entry-score-logos Film: critics:0:x;60:check")
        == svg("\(entries) --entry-logo Film: critics:x"))
  }

  @Test func topLevelThemeLogoLeavesRatingsAndSummariesUnchanged() throws {
    try withFiles(["theme.json": #"{"logo": "shop"}"#]) { directory in
      for (subject, hasLogo) in [("4", false), ("summary 4", false), ("badge 4", true)] {
        let isChanged = try renderer.svg(make("\(subject) --theme theme.json", folder: directory)) != svg(subject)
        #expect(isChanged == hasLogo)
      }
    }
  }

  @Test(arguments: ["review", "card"]) func logoIsDrawnWherePaddingLeavesNoArea(kind: String) throws {
    #expect(try png("\(kind) 4.3 --padding 300 --width 3 --logo flame.png").width == 3)
  }
}

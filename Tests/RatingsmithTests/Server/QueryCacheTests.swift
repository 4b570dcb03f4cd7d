import RatingLayout
import RatingOptions
import Ratingsmith
import Testing

@testable import RatingServer

struct QueryCacheTests {
  private static let settings = [
    "value=4.3", "value=2/10", "value=none", "count=12", "count=3400", "show-count=false", "show_count=true",
    "no-show-count=true", "label=Caf\u{E9}", "label=", "alt=Stars", "distribution=5:3,2:1", "style=compact",
    "style=pill", "style=accented", "max=10", "clamp=true", "on-color=red", "locale=de", "theme=brand",
    "count-format=%d caf\u{E9}s", "count-format=%d cafe\u{301}s", "title=Shop", "aspect=Taste:4", "entry=Shop:4.5:9",
    "show-value=true",
  ].compactMap { $0.halves(around: "=") }.map { Setting(String($0.before), String($0.after)) }

  @Test(arguments: 1...3) func cachedQueryDrawsWhatANewOneDoes(seed: UInt64) throws {
    let theme = #"{"label": "Ours", "show-count": false, "count": 7, "score-colors": "0:red;4:green"}"#
    try withFiles(["brand.json": theme]) { directory in
      let assets = try OperatorAssets(folder: directory, themePath: seed == 1 ? directory + "/brand.json" : nil)
      let cache = QueryCache()
      let worker = Worker()
      let draw = { (query: Query) in try worker.bytes(of: query.subject, as: .svg, scale: 1) }
      var rng = SeededGenerator(state: seed)
      var imageCount = 0
      for _ in 0..<400 {
        let kind = try #require(Kind.allCases.randomElement(using: &rng))
        let settings = Array(Self.settings.filter(kind.options.contains).shuffled(using: &rng).prefix(4))
        let expected = try? draw(
          Query(
            kind.model.blank, settings: assets.themeSettings + settings, assets: assets, interface: .query,
            isLimited: true))
        let request = ImageRequest(kind: kind, format: .svg, settings: settings)
        for _ in 0..<2 {
          #expect((try? draw(cache.resolve(request, assets: assets))) == expected, "\(kind) \(settings)")
        }
        if expected != nil { imageCount += 1 }
      }
      #expect(imageCount > 160)
    }
  }
}

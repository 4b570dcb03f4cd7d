import StarGeometry
import Testing

@testable import RatingLayout
@testable import Ratingsmith

struct ReviewTests {
  @Test(arguments: Frame.allCases, ["A fine pot. ", "غلاية أنيقة جدا. ", "お湯を注ぐ。", "กาน้ำสวยมาก "])
  func textFillsItsFrameWithoutOverlap(frame: Frame, sentence: String) throws {
    for (count, image) in [(1, ""), (10, " --image flame.png"), (40, ""), (700, ""), (700, " --image flame.png")] {
      let text = String(repeating: sentence, count: count)
      let command = "review 4 --frame \(frame) --text \(text) --title Good --author Ida B. --verified\(image)"
      let layout = try Worker().layouter.layout(make(command))
      let inks = layout.scene.texts.map { $0.0.ink.transformed(scale: $0.2, offset: $0.1) }.sorted { $0.minY < $1.minY }
      let (all, size) = (inks.reduce(Rect.null) { $0.union($1) }, frame.size)
      #expect(layout.scene.size == size && all.minX > 0 && all.maxX < size.width && all.maxY < size.height)
      #expect(zip(inks, inks.dropFirst()).allSatisfy { $0.maxY <= $1.minY })
      if frame == .story { #expect(all.minY >= 0.14 * size.height && all.maxY <= 0.86 * size.height) }
      if count == 700 {
        #expect(layout.omissions == [.endOfText] && all.height > (image.isEmpty ? 0.55 : 0.25) * size.height)
      }
    }
  }

  @Test(arguments: [
    ("Sarah Miller", "Sarah M."), ("Miller, Sarah", "Sarah M."), ("sarah.miller", "sarah M."), ("Sarah", "Sarah"),
    ("Sam de Vries Jr.", "Sam V."), ("Ida Berg, Oslo", "Ida B."), ("Ida Berg (guest)", "Ida B."), ("山田 はな", "はな"),
    ("王小明", "＊明"), ("SarahMiller", "Sarah M."), ("DeShawn", "DeShawn"), ("Иванова Мария", "Мария И."),
    ("Мария Иванова", "Мария И."), ("Mr. and Mrs. Miller", "M."), ("Sarah Miller from Leeds", "Sarah M."),
    ("Sarah Miller - Acme", "Sarah M."),
  ])
  func shortNames(full: String, short: String) throws {
    #expect(try scene("review 5 --author \(full) --author-style short").accessibleText.hasSuffix(". " + short))
  }

  @Test(arguments: [
    ("2026-01-23", "de", "23. Januar 2026"), ("1/23/2026", "en-GB", "23 January 2026"), ("1/2/2026", "de", "1/2/2026"),
    ("1769126400", "ja", "2026年1月23日"), ("1709164800000", "en", "February 29, 2024"), ("last week", "en", "last week"),
  ])
  func dates(given: String, locale: String, shown: String) throws {
    #expect(try scene("review 5 --date \(given) --locale \(locale)").accessibleText.hasSuffix(". " + shown))
  }

  @Test func aCropKeepsTheSideThatIsAskedFor() throws {
    let crop = { (options: String) -> Rect? in
      let nodes = try scene("card 4 --image flame.png \(options)").nodes
      return nodes.compactMap { if case .photograph(let placed) = $0 { placed.crop } else { nil } }.first
    }
    #expect(try crop("--image-align start")?.minX == 0 && crop("--image-align end")?.minX != 0)
    #expect(try crop("--image-align end --direction rtl")?.minX == 0)
    #expect(try crop("--frame square --image-align top")?.minY == 0 && crop("--frame square")?.minY != 0)
  }

  @Test func aTextPastTheLimitIsRefused() {
    #expect(failure { try scene("review 5 --text " + String(repeating: "a", count: 20_001)) }.contains("20,000"))
  }
}

import RatingLayout
import Testing

@testable import Ratingsmith

struct WordingTests {
  @Test(arguments: [
    ("badge 83/100", "83"), ("badge 83 --max 100 --items 5", "83"), ("badge 83.5/100", "83.5"), ("badge 17/20", "17"),
    ("badge 8/10", "8.0"), ("badge 99.97/100", "99.9"), ("920/1000 --show-value", "920"), ("summary 83/100", "83"),
    ("card 83/100", "83"), ("review 83/100 --show-value", "83"), ("badge 83/100 --leading-format %.1f", "83.0"),
  ])
  func integerOnScaleAboveTenHasNoFractionDigits(arguments: String, expectedLabel: String) throws {
    #expect(try Worker().layouter.layout(make(arguments)).printedRating()?.label == expectedLabel)
  }

  @Test(arguments: ["comparison none --entry", "summary none --aspect", "card none --entry"])
  func rowsUseTheSameLabels(command: String) throws {
    let getPixels = { (arguments: String) in try png("\(command) Critics:\(arguments)") }
    #expect(try getPixels("83/100") != getPixels("83/100 --leading-format %.1f/%d"))
    #expect(try scene("\(command) Critics:83/100").texts.contains { $0.run.glyphs.count == "83/100".count })
  }

  @Test(arguments: [
    ("3 --shape heart", "3 out of 5"), ("3 --shape circle", "3 out of 5"), ("3 --on-icon flame.svg", "3 out of 5"),
    ("3 --shape soft-star", "3 out of 5 stars"), ("7 --max 10", "7 out of 10 stars"), ("8.6/10", "8.6 out of 10"),
    ("badge 83/100", "rating: 83 out of 100"), ("badge 3 --shape heart", "rating: 3 out of 5"),
    ("review 3 --shape heart", "3 out of 5"), ("summary 4 --average-style chip", "4 out of 5"),
    ("summary none --aspect A:4 --aspect-style bars", "4 out of 5; A: 4 out of 5"),
    ("summary none --aspect A:4", "4 out of 5 stars; A: 4 out of 5 stars"),
    ("summary none --max 2 --distribution 2:1 --shape heart", "2 out of 2, 1 review; 2 out of 2: 100%; 1 out of 2: 0%"),
    ("comparison none --entry A:4 --entry B:8/10", "A: 4 out of 5 stars; B: 8 out of 10"),
    ("card none --style overlay --image flame.png --entry A:4", "A: 4 out of 5"),
  ])
  func accessibleTextNamesOnlyADrawnUnit(arguments: String, expected: String) throws {
    #expect(try scene(arguments).accessibleText == expected)
  }

  @Test(arguments: Words.byLanguage.keys.sorted()) func everyLanguageOmitsTheUnit(locale: String) throws {
    let starStems = "star Stern étoile estrel stell ster gwiazd звёзд yıldız نجوم כוכב स्टार 星 별".split(separator: " ")
    let namesStars = { (shape: String) in
      let text = try scene("3 --locale \(locale) --shape \(shape)").accessibleText
      return starStems.contains { text.contains($0) }
    }
    #expect(try namesStars("star") && !namesStars("heart"))
  }

  @Test(arguments: [
    ("tr", "bildirim", "BİLDİRİM"), ("az", "qiymət", "QİYMƏT"), ("el", "αξιολόγηση", "ΑΞΙΟΛΟΓΗΣΗ"),
    ("de", "größe", "GRÖSSE"), ("en", "bildirim", "BILDIRIM"),
  ])
  func forTheBadgeUsesTheLocalesUpperCase(locale: String, label: String, expected: String) throws {
    let command = "badge 4 --style for-the-badge --locale \(locale) --label "
    #expect(try png(command + label) == png(command + expected))
  }
}

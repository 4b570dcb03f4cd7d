import RatingLayout
import RatingOptions
import Testing

@testable import RatingImport

/// Tables that invite a wrong reading, and the choice of their finished ratings.
struct ReadingTests {
  @Test(arguments: [
    TableCase(
      "a writer who reviews much", "user_id,product,rating\nu,Kite,5\nu,Drum,1\nv,Kite,4\nv,Drum,2\n",
      gives: "Kite 4.5 2", "Drum 1.5 2"),
    TableCase("a person is no file's name", "name,rating,review\nIda,5,Fine\nBo,2,Poor\n", gives: "1 5 -", "2 2 -"),
    TableCase("an aspect beside a score", "id,service_rating,score\na,2,4.5\n", gives: "a 4.5 -"),
    TableCase("spam, ungrouped", "rating,state,body\n5,ok,Fine\n1,spam,Buy\n", "no-group-by", gives: "1 5 -"),
    TableCase("a flag", "sku,rating,is_spam\nk,4,false\nk,1,true\n", gives: "k 4 1"),
    TableCase("one review twice", "review_id,sku,rating\n7,k,5\n7,k,5\n8,k,2\n", gives: "k 3.5 2"),
    TableCase("thumbs", "app,up\nA,1\nA,0\nA,0\n", "value={up}", "max=1", "items=5", gives: "A 0.33 3"),
    TableCase("labels of a form", "rating\n4 - Good\n1 - Bad\n", gives: "1 4 -", "2 1 -"),
    TableCase("no header", "4\n1\n", "no-header", "total", gives: "total 2.5 2"),
    TableCase("levels alone", "id,5 stars,4 stars,3 stars,2 stars,1 star\na,3,0,0,0,1\n", gives: "a 4 4"),
  ])
  func readings(table: TableCase) throws { try expectEntries(table) }

  @Test(arguments: [
    TableCase("two products with one id", "id,name,rating\n1,Kite,5\n1,Drum,2\n", gives: "--no-group-by", "--group-by"),
    TableCase("a class or a score", "name,stars,score,reviews\nA,3,8.1,9\nB,4,7.3,8\nC,5,9.2,7\n", gives: "{score}"),
    TableCase("out of 50", "rating\n45\n38\n12\n", gives: "--max 50"),
    TableCase("a rating for a header", "4\n1\n5\n", gives: "--no-header"),
    TableCase(
      "two keys", "company,branch,user,stars\nA,x,u,5\nA,x,v,1\nA,y,w,2\nA,y,t,4\n", gives: "{company}", "{branch}"),
    TableCase("a scale that differs", "rating,max\n3,10\n4,5\n", gives: "--out-of"),
    TableCase("a mark", "rating,votes\n1,5.000\n1,12.000\n", "show-count", gives: "--decimal-mark"),
  ])
  func everySuggestionLeadsToReading(table: TableCase) throws {
    expectStop(table)
    let suggestions = listSuggestions(table.text, table.options)
    #expect(!suggestions.isEmpty)
    for options in suggestions.map({ table.options + $0 }) {
      #expect((try? entries(table.text, options)) != nil || !listReadings(table.text, options).isEmpty, "\(options)")
    }
  }

  static let shop = "id,rating,reviews,added\na,4.1,30,2026-03-01\nb,4.9,2,2025-12-24\nc,4.1,100,2026-01-09\nd,,0,\n"

  @Test(arguments: [
    TableCase("having", shop, "having=count>=30", gives: "a 4.1 30", "c 4.1 100"),
    TableCase("ties keep their order", shop, "sort=value desc", "limit=3", gives: "b 4.9 2", "a 4.1 30", "c 4.1 100"),
    TableCase("two orders", shop, "sort=value", "sort=count desc", "limit=1", gives: "c 4.1 100"),
    TableCase("dates", shop, "sort=added", "limit=2", gives: "b 4.9 2", "c 4.1 100"),
    TableCase("groups", "sku,rating\na,5\nb,4\nb,5\n", "having=count>1", gives: "b 4.5 2"),
  ])
  func selections(table: TableCase) throws { try expectEntries(table) }

  /// Rows and columns are shuffled and sorted, and the ratings are counted here too.
  @Test(arguments: 1...24)
  func orderNeverMatters(seed: Int) throws {
    var random = SeededGenerator(state: UInt64(seed))
    let rowCount = seed <= 2 ? 52_000 : Int.random(in: 20...400, using: &random)
    let isExport = seed.isMultiple(of: 2)
    let header =
      isExport
      ? ["product_id", "rating", "status", "reviewer", "title", "average_rating"]
      : ["sku", "rating", "reviews", "name", "brand", "price"]
    var tallies: [String: (sum: Double, count: Int)] = [:]
    let rows = (0..<rowCount).map { row -> [String] in
      let (product, stars) = (Int.random(in: 0..<rowCount / 5, using: &random), Int.random(in: 1...5, using: &random))
      guard isExport else {
        let mean = Double(Int.random(in: 10...50, using: &random)) / 10
        tallies["p\(row)"] = (mean * Double(product + 1), product + 1)
        return ["p\(row)", mean.plain, "\(product + 1)", "Lamp \(product)", "Maker \(stars)", "\(stars).99"]
      }
      let isPublic = Int.random(in: 0..<9, using: &random) > 0
      if isPublic {
        let old = tallies["p\(product)"] ?? (0, 0)
        tallies["p\(product)"] = (old.sum + Double(stars), old.count + 1)
      }
      return [
        "p\(product)", "\(stars)", isPublic ? "published" : "spam", "Writer \(row % 31)", "Heading \(stars)",
        "3.\(product % 9 + 1)",
      ]
    }
    let column = Int.random(in: 0..<header.count, using: &random)
    for rows in [rows.shuffled(using: &random), rows.sorted { $0[1] < $1[1] }, rows.sorted { $0[column] > $1[column] }]
    {
      let order = header.indices.shuffled(using: &random)
      let lines = ([header] + rows).map { cells in order.map { cells[$0] }.joined(separator: ",") }
      let table = try table(lines.joined(separator: "\n"))
      #expect(table.count == tallies.count)
      let wrong = try (0..<table.count).filter { index in
        let (entry, tally) = (try table.entry(at: index).value, tallies[table.name(at: index).text] ?? (0, 1))
        return entry.count != tally.count || abs((entry.score?.value ?? 0) - tally.sum / Double(tally.count)) > 1e-9
      }
      #expect(wrong.isEmpty)
    }
  }

  @Test(arguments: 1...12)
  func orderNeverChangesAQuestion(seed: Int) {
    var random = SeededGenerator(state: UInt64(seed))
    let header = ["company", "branch", "reviewer", "stars"]
    let rows = (0..<60).map { ["C\($0 % 3)", "B\($0 % 7)", "W\($0)", "\(Int.random(in: 1...5, using: &random))"] }
    let questions = (0..<3).map { _ in
      let order = header.indices.shuffled(using: &random)
      let lines = ([header] + rows.shuffled(using: &random)).map { row in order.map { row[$0] }.joined(separator: ",") }
      return failure { try table(lines.joined(separator: "\n")) }
    }
    #expect(Set(questions).count == 1 && questions[0].contains("--group-by '{company}'"))
  }
}

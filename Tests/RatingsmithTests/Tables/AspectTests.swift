import RatingLayout
import Testing

@testable import RatingImport

struct AspectTests {
  @Test(arguments: 1...8) func aspectsAreAveragedOverTheReviewsThatRatedThem(seed: Int) throws {
    var random = SeededGenerator(state: UInt64(seed))
    let rows = (0..<Int.random(in: 40...3_000, using: &random)).map { _ in
      (
        hotel: Int.random(in: 0..<12, using: &random), isSpam: random.next() % 9 == 0,
        marks: (0..<3).map { $0 > 0 && random.next() % 3 == 0 ? nil : Int.random(in: 1...10, using: &random) }
      )
    }
    let lines = rows.map {
      "h\($0.hotel),\($0.isSpam ? "spam" : "ok")," + $0.marks.map { $0.map(String.init) ?? "" }.joined(separator: ",")
    }
    let table = try table(
      (["hotel_id,state,overall,staff,view"] + lines).joined(separator: "\n"),
      ["kind=summary", "max=10", "aspect=Staff:{staff};View:{view}"])
    #expect(table.isGrouped)
    for index in 0..<table.count {
      let own = rows.filter { "h\($0.hotel)" == table.name(at: index).text && !$0.isSpam }
      for (text, column) in zip(try table.entry(at: index).texts, [1, 2]) {
        let marks = own.compactMap { $0.marks[column] }
        let mean = text.split(separator: ":").last.flatMap { Double($0) }
        #expect(
          marks.isEmpty ? text.isEmpty : abs((mean ?? 0) - Double(marks.reduce(0, +)) / Double(marks.count)) < 1e-8)
      }
    }
  }

  @Test func withoutAValueEachReviewThatRatesAnAspectCounts() throws {
    let table = try table("sku,a,b\nk,80,\nk,,\nk,60,90\n", ["kind=summary", "group-by={sku}", "aspect=A:{a}%;B:{b}%"])
    #expect(try table.entry(at: 0).texts.prefix(2) == ["A:70%", "B:90%"])
    #expect(try table.entry(at: 0).value == RatedValue(score: nil, count: 2))
  }

  @Test func halfStarsGetHalfLevelsUnlessOtherValuesAreFiner() throws {
    let levels = { (cells: String) in
      try table("rating,body\n" + cells, ["total", "rows=reviews"]).entry(at: 0).value.distribution?.levels.filter {
        $0.count > 0
      }.map(
        \.level)
    }
    #expect(try levels("4.5,a\n3,b\n0.5,c\n") == [0.5, 3, 4.5])
    #expect(try levels("4.5,a\n3.2,b\n") == [3, 5])
  }
}

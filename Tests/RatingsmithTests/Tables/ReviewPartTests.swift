import RatingLayout
import Testing

@testable import RatingImport

/// The author, the text and the date of a card, and what never reaches one.
struct ReviewPartTests {
  /// The text that each review gives to `option`.
  private func getParts(_ option: String, of text: String, _ options: [String] = []) throws -> [String] {
    let table = try table(text, ["kind=review"] + options)
    let index = try #require(table.query.templates.firstIndex { $0.key == option })
    return try (0..<table.count).map { try table.entry(at: $0).texts[index] }
  }

  private func quote(_ cell: String) -> String { "\"\(cell.replacing("\"", with: "\"\""))\"" }

  @Test(arguments: [
    ("Dr. Ida Berg", "Ida B."), ("Ida Berg MD", "Ida B."), ("Ida Berg, PhD", "Ida B."),
    ("Prof. Dr. Ida Berg", "Ida B."),
    ("Berg, Ida", "Ida B."), ("van der Berg, Ida", "Ida B."), ("BERG Ida", "Ida B."), ("DE LA CRUZ Ana", "Ana C."),
    ("IDA BERG", "IDA B."), ("AJ Berg", "AJ B."), ("Mrs Berg", "B."), ("ida_berg", "ida B."), ("Ida", "Ida"),
  ])
  func nameIsShortened(name: String, expected: String) { #expect(PersonName(name).shortened == expected) }

  @Test(arguments: [
    "A Google user", "Ein Google-Nutzer", "Kindle Customer", "Anonymous", "null null", "undefined", "ida@mail.example",
    "ida@mail", "+44 20 7946 0958", "5550134", "Verified Buyer",
  ])
  func placeholderIsNoAuthor(cell: String) throws {
    #expect(
      try getParts("author", of: "sku,rating,reviewer,body\nk,5,\(cell),Fine\nk,5,Bo,Good\nk,5,Cy,Nice\n") == [
        "", "Bo", "Cy",
      ])
  }

  @Test(arguments: [
    ("Write to ida.b+x@mail.example.", "Write to …."), ("Great@home, 5@10 dollars", "Great@home, 5@10 dollars"),
    ("Call +1 (415) 555-0134 now", "Call … now"), ("Ring (020) 7946 0958!", "Ring …!"), ("Tel 06.12.34.56.78", "Tel …"),
    ("On 555-0134", "On …"), ("Bought 2026-03-01 10:00, used 2019-2021", "Bought 2026-03-01 10:00, used 2019-2021"),
    ("Paid 12.500.000 on 01.03.2026", "Paid 12.500.000 on 01.03.2026"), ("Thanks, IDA BERG.", "Thanks, Ida B."),
    ("Berg, Ida says: an iceberg", "Ida B. says: an iceberg"),
    ("(Translated by Google) Good tea.\n\n(Original)\nGuter Tee.", "Guter Tee."),
    ("Guter Tee.\n\n(Translated by Google)\nGood tea.", "Guter Tee."),
    ("Pros:<ul>\n\\n<li>Light</li>\n\\n<li>Quiet</li></ul>", "Pros:\nLight\nQuiet"), ("Neat\u{FFFC} lid", "Neat lid"),
  ])
  func textIsCleaned(cell: String, expected: String) throws {
    #expect(
      try getParts("text", of: "sku,rating,reviewer,body\nk,5,Ida Berg,\(quote(cell))\nk,4,Bo,Fine\n")[0] == expected)
  }

  /// Quadratic redaction would take hours on these.
  @Test(.timeLimit(.minutes(1)), arguments: ["@", "a@", "a.", "1 "])
  func redactionHandlesLongRuns(unit: String) {
    let text = String(repeating: unit, count: 300_000).trimmed
    #expect(Redaction.removeContacts(from: text) == text)
  }

  @Test(arguments: [
    (["03/04/2026", "25/04/2026"], ["2026-4-3", "2026-4-25"]),
    (["03/04/2026", "04/25/2026"], ["2026-3-4", "2026-4-25"]),
    (["03/04/2026", "last week"], ["03/04/2026", "last week"]), (["46082", "46082.5"], ["2026-3-1", "2026-3-1"]),
    (["0000-00-00 00:00:00", "00/00/0000", "2026-01-02"], ["", "", "2026-1-2"]),
  ])
  func dateColumnHasOneOrder(cells: [String], expected: [String]) throws {
    #expect(try getParts("date", of: "sku,rating,body,date\n" + cells.map { "k,5,Fine,\($0)\n" }.joined()) == expected)
  }

  @Test func conflictingDateOrdersStopRun() {
    #expect(
      listSuggestions("sku,rating,body,date\nk,5,A,25/04/2026\nk,5,B,04/25/2026\n", ["kind=review"]).first == [
        "date-order=day-first"
      ])
  }

  @Test(arguments: [
    TableCase("an address as an id", "id,rating,body\nida@mail.example,5,A\n", "kind=review", gives: "1 5 -"),
    TableCase(
      "a surname in an id", "id,rating,reviewer,body\nida-berg-7,5,Ida Berg,A\n", "kind=review", gives: "1 5 -"),
    TableCase("a booking number", "booking_id,rating,guest,comment\nB77,5,Ida,A\n", gives: "1 5 -"),
    TableCase(
      "a name beside prose", "name,rating,remark\nIda Berg,5,The crew came early and left it clean\n", gives: "1 5 -"),
    TableCase("a name beside an address", "name,email,rating\nIda Berg,i@mail.example,5\n", gives: "1 5 -"),
    TableCase(
      "records keyed by a person", #"{"Ida Berg":{"rating":5,"text":"A"},"Bo Lind":{"rating":4,"text":"B"}}"#,
      gives: "1 5 -", "2 4 -"),
  ])
  func personNamesNoFile(table: TableCase) throws { try expectEntries(table) }

  @Test func publicTextBeatsPrivateOnes() throws {
    #expect(
      try getParts(
        "text", of: "Listing,Rating,Message,Private feedback,Public review\nLoft,5,Refund me,Broken lock,Lovely flat\n")
        == ["Lovely flat"])
  }

  @Test func bareNameIsAuthorOnlyBesideProduct() throws {
    let text = "name,sku,rating,review\nIda Berg,k,5,Fine\nIda Berg,k,4,Good\n"
    #expect(
      try getParts("author", of: text) == ["Ida Berg", "Ida Berg"] && getParts("subtitle", of: text) == ["", ""])
    #expect(listSuggestions("name,rating,review\nIda Berg,5,Fine\n", ["kind=review"]).first == ["author={name}"])
    #expect(
      listSuggestions("title,author,rating,comments\nFog,Ida Berg,5,Fine\n", ["kind=review"]).contains(["author="]))
  }

  @Test func hostIsNotTitle() throws {
    #expect(try table("id,host_name,name,rating,reviews\n1,Ida,Loft,4.9,7\n").entry(at: 0).title == "Loft")
    #expect(try table("id,host_name,rating,reviews\n1,Ida,4.9,7\n").entry(at: 0).title == nil)
  }

  @Test func cardsPreferInnerReviews() throws {
    let text = #"{"name":"Inn","rating":4.6,"review_count":73,"reviews":[{"author":"Ida","rating":2,"text":"Loud"}]}"#
    #expect(try entries(text) == ["Inn 4.6 73"] && entries(text, ["kind=review"]) == ["1 2 -"])
  }
}

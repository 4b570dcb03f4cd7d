import Testing

@testable import RatingImport
@testable import RatingLayout
@testable import TabularIO

struct JSONTableTests {
  static let shapes = [
    "keys in any case": #"[{"id":"a","rating":4.5,"reviews":1234},{"Reviews":"7","RATING":"3","id":"b"}]"#,
    "a fence, comments, NaN and trailing commas":
      "```json\n// Exported\n[{\"id\":\"a\",\"x\":NaN,\"rating\":4.5,\"votes\":1234,}, /* , */\n{\"id\":\"b\",\"url\":\"//#\\\",]\",\"rating\":3,\"votes\":7},\n]\n```",
    "a list deep inside":
      #"{"tags":[{"x":1}],"data":{"items":[{"id":"a","rating":{"rate":4.5,"count":1234}},{"id":"b","rating":{"rate":3,"count":7}}]}}"#,
    "lines": "{\"id\":\"a\",\"stars\":4.5,\"review_count\":1234}\r\n\r\n{\"id\":\"b\",\"stars\":3,\"review_count\":7}",
    "records by key": #"{"a":{"rating":4.5,"votes":1234},"b":{"rating":3,"votes":7}}"#,
    "records by key in sections": #"{"x":{"a":{"rating":4.5,"votes":1234}},"y":{"b":{"rating":3,"votes":7}}}"#,
    "a list of lists": #"[["id","rating","reviews"],["a",4.5,1234],["b",3,7]]"#,
    "columns beside rows": #"{"columns":["id","rating","votes"],"index":[0,1],"data":[["a",4.5,1234],["b",3,7]]}"#,
    "a list for each column": #"{"sku":["a","b"],"stars":[4.5,3],"votes":[1234,7]}"#,
    "an object for each column": #"{"sku":{"7":"a","9":"b"},"stars":{"7":4.5,"9":3},"votes":{"9":7,"7":1234}}"#,
    "the same with named rows": #"{"data":{"stars":{"a":4.5,"b":3},"votes":{"a":1234,"b":7}}}"#,
    "fields in lists of one":
      #"[{"title":["a"],"stars":["4.5"],"votes":[1234]},{"title":["b"],"stars":[3],"votes":[7]}]"#,
    "a null among the records":
      #"{"all":[null,{"id":"a","stars":4.5,"votes":1234},null,{"id":"b","stars":3,"votes":7}]}"#,
    "a page on each line":
      "{\"p\":1,\"items\":[{\"id\":\"a\",\"stars\":4.5,\"votes\":1234}]}\n{\"p\":2,\"items\":[{\"id\":\"b\",\"stars\":3,\"votes\":7}]}",
    "search hits":
      #"{"hits":{"hits":[{"_id":"a","_score":2,"_source":{"stars":4.5,"votes":1234}},{"_id":"b","_score":1,"_source":{"stars":3,"votes":7}}]}}"#,
    "products beside the shop's own average":
      #"{"average_rating":2,"products":[{"id":"a","rating":4.5,"votes":1234},{"id":"b","rating":3,"votes":7}]}"#,
    "products with reviews inside":
      #"[{"id":"a","rating":4.5,"votes":1234,"reviews":[{"rating":1}]},{"id":"b","rating":3,"votes":7,"reviews":[]}]"#,
  ]

  @Test(arguments: shapes.keys.sorted()) func everyShapeReadsAlike(name: String) throws {
    #expect(try entries(Self.shapes[name] ?? "") == ["a 4.5 1234", "b 3 7"])
  }

  static let place =
    #"{"result":{"name":"Inn","rating":4.2,"user_ratings_total":90,"reviews":[{"rating":1},{"rating":2}]}}"#

  @Test(arguments: [
    TableCase("a record beats its reviews", place, gives: "Inn 4.2 90"),
    TableCase("the reviews by their path", place, "sheet=result.reviews", gives: "1 1 -", "2 2 -"),
    TableCase("the reviews by their key", place, "sheet=reviews", "total", gives: "total 1.5 2"),
    TableCase("the record by its path", place, "sheet=result", gives: "Inn 4.2 90"),
    TableCase("a placeholder by its last key", place, "name={name}!", gives: "Inn! 4.2 90"),
    TableCase(
      "reviews inside products that have no rating",
      #"[{"reviews":[{"stars":5},{"stars":4}],"sku":"a"},{"sku":"b","reviews":[{"stars":2}]}]"#, gives: "a 4.5 2",
      "b 2 1"),
    TableCase(
      "lists by product", #"{"a":[{"stars":5},{"stars":4}],"b":[{"stars":2}]}"#, "sheet=*", gives: "a 4.5 2", "b 2 1"),
    TableCase(
      "a name around the rating",
      #"[{"about":{"name":"Dune","author":{"name":"H"},"aggregateRating":{"ratingValue":4}}}]"#,
      gives: "Dune 4 -"),
    TableCase(
      "a value of another shape", #"[{"rating":4},{"rating":[4,1]}]"#, gives: "1 4 -",
      #"row 2, column "rating": the record has its value in "rating.0" instead"#),
    TableCase(
      "a record deeper than the others", #"{"a":{"rating":4},"b":{"rating":3},"x":{"c":{"rating":2}}}"#, gives: "a 4 -",
      "b 3 -", "row 3: the record is nested more deeply than the others"),
    TableCase(
      "a broken line", "{\"stars\":1}\n{\"stars\":\n{\"stars\":null}\n{}\n", "zero=rated", gives: "1 1 -",
      "row 2: the text is not valid JSON (the line ends too early)", "3 none -", "4 none -"),
    TableCase("other lists in a record", #"{"name":"x","rating":4,"tags":[{"a":1}]}"#, gives: "x 4 -"),
    TableCase(
      "a product without reviews", #"[{"id":"a","reviews":[{"rating":2}]},{"id":"b","reviews":[]},{"id":"c"}]"#,
      gives: "a 2 1", "b none 0", "c none 0"),
    TableCase(
      "a page without reviews", #"[{"page":1,"reviews":[{"rating":2}]},{"page":2,"reviews":[]}]"#, gives: "1 2 -"),
    TableCase(
      "a record beats its distribution", #"{"id":"x","rating":4.1,"votes":9,"distribution":[{"rating":5,"count":6}]}"#,
      gives: "x 4.1 9"),
    TableCase("a record beats similar ones", #"{"name":"x","rating":4,"similar":[{"rating":2}]}"#, gives: "x 4 -"),
    TableCase("a record beats its variants", #"{"name":"x","rating":4,"variants":[{"rating":2}]}"#, gives: "x 4 -"),
    TableCase(
      "a record beats recommendations", #"{"name":"x","rating":4,"recommendations":{"results":[{"rating":2}]}}"#,
      gives: "x 4 -"),
    TableCase(
      "a graph's other nodes",
      #"{"@graph":[{"@type":"WebSite","name":"w"},{"@type":"Product","@id":"/p","name":"a","aggregateRating":{"ratingValue":4}},{"@type":["Product","Thing"],"name":"b"}]}"#,
      gives: "a 4 -", "b none -"),
    TableCase("bare values", "[4, null, 3]", gives: "1 4 -", "2 none -", "3 3 -"),
  ])
  func recordsThatNeedCare(table: TableCase) throws { try expectEntries(table) }

  @Test(arguments: [
    TableCase("cut off", "[{\"rating\":1},\n{", gives: "line 2: the text is not valid JSON"),
    TableCase("two lists", #"{"a":[{"rating":1}],"b":[{"rating":2}]}"#, gives: #""a" or "b""#, "--sheet"),
    TableCase("a shop and its products", #"{"name":"x","rating":4,"products":[{"rating":2}]}"#, gives: "--sheet"),
    TableCase("an unknown list", #"{"a":[{"rating":1}]}"#, "sheet=b", gives: #"there is no list "b""#),
    TableCase("too deep", String(repeating: "[", count: 65), gives: "64 deep"),
  ])
  func refusalsNameTheCause(table: TableCase) { expectStop(table) }

  @Test func looseTextIsTightenedAlikeInPiecesOfAnySize() {
    var random = SeededGenerator(state: 7)
    let tokens = ["\"", "\"a\"", "\\", ",", ", ", "\n", "]", "}", "{", ":", "1", "NaN", "N", "/", "*", "#", "`", " "]
    for _ in 0..<3_000 {
      let text = Array(((0..<12).map { _ in random.pick(tokens) }.joined() + "\n0").utf8)
      // Single bytes are never copied ahead. A comma may change places with the white space after it.
      let results = [text.count, 1].map { size in
        var loose = LooseJSON()
        var strict = ByteBuffer()
        for start in stride(from: 0, to: text.count, by: size) {
          text[start..<start + size].withUnsafeBytes { loose.tighten($0, into: &strict) }
        }
        return [strict.bytes.filter { $0 > 0x20 }, strict.bytes.filter { $0 == 10 }]
      }
      #expect(results[0] == results[1], "\(String(decoding: text, as: UTF8.self))")
    }
  }

  @Test(arguments: [("", "\n", ""), ("[", ",\n", ",]")])
  func aLooseSpellingLateInTheFileLosesAndRepeatsNoRecord(opening: String, separator: String, closing: String) throws {
    let records = (1...5_000).map { #"{"id":\#($0),"rating":\#($0 == 4_000 ? "NaN" : "4"),"votes":\#($0)}"# }
    let found = try entries(opening + records.joined(separator: separator) + closing)
    #expect(found == (1...5_000).map { "\($0) \($0 == 4_000 ? "none" : "4") \($0)" })
  }

  @Test(arguments: [("", "\n", ""), ("[", ",", "]"), ("[", ",", ",]")])
  func recordsAfterAVeryLongStringAreRead(opening: String, separator: String, closing: String) throws {
    let long = #"{"id":3,"rating":3,"photo":"\#(String(repeating: "x", count: 300_000))"}"#
    let records = [#"{"id":1,"rating":1}"#, #"{"id":2,"rating":2}"#, long, #"{"id":4,"rating":4}"#]
    #expect(
      try entries(opening + records.joined(separator: separator) + closing) == ["1 1 -", "2 2 -", "3 3 -", "4 4 -"])
  }

  @Test func aColumnMayFirstAppearLate() throws {
    let text = (1...1_500).map { #"{"id":\#($0),"rating":4\#($0 == 1_500 ? #","votes":9"# : "")}"# }.joined(
      separator: "\n")
    #expect(try entries(text).suffix(2) == ["1499 4 -", "1500 4 9"])
  }
}

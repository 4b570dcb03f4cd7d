import Testing

struct GroupingTests {
  /// The headers of review apps' exports, each over the same reviews: KEY, STARS and PUBLIC are filled in.
  static let exports: [String: (header: String, row: String, statuses: [String])] = [
    "Shopify": (
      "product_handle,state,rating,title,author,email,body", "KEY,PUBLIC,STARS,Fine,A,e,Text",
      ["published", "unpublished"]
    ),
    "Judge.me": (
      "title,body,rating,curated,reviewer_name,product_id,product_handle", "Fine,Text,STARS,PUBLIC,A,1KEY,KEY",
      ["ok", "spam"]
    ),
    "Yotpo": (
      "Review ID,Review Status,Review Title,Review Score,Sentiment Score,Thumbs Up,Order ID,Product ID,Product Title",
      "ROW,PUBLIC,Fine,STARS,0.5,3,9,KEY,Thing", ["Published", "Rejected"]
    ),
    "Loox": ("id,status,rating,email,nickname,review,handle", "ROW,PUBLIC,STARS,e,A,Text,KEY", ["Active", "Pending"]),
    "WooCommerce": (
      "comment_ID,comment_post_ID,comment_author,comment_approved,comment_parent,user_id,rating",
      "ROW,KEY,A,PUBLIC,0,0,STARS", ["1", "0"]
    ),
    "Trustpilot": ("Review Id,Review Username,Review Title,Review Stars,product_sku", "ROW,A,Fine,STARS,KEY", []),
    "Google Play": ("Package Name,App Version Code,Reviewer Language,Device,Star Rating", "KEY,3,en,x,STARS", []),
    "Amazon": ("overall,vote,reviewerID,asin,summary", "STARS,12,R,KEY,Fine", []),
    "Amazon with variants": (
      "rating,title,text,asin,parent_asin,user_id,helpful_vote", "STARS,Fine,Text,vROW,KEY,U,2", []
    ),
    "MovieLens": ("userId,movieId,rating,timestamp", "1,KEY,STARS,99", []),
  ]

  @Test(arguments: exports.keys.sorted()) func exportsNeedNoOption(name: String) throws {
    let (header, pattern, statuses) = try #require(Self.exports[name])
    let reviews = [("a", 1, 0), ("b", 4, 0), ("a", 5, 0), ("a", 5, 0)] + (statuses.isEmpty ? [] : [("b", 1, 1)])
    let rows = reviews.enumerated().map { row, review in
      pattern.replacing("KEY", with: review.0).replacing("STARS", with: "\(review.1)").replacing("ROW", with: "\(row)")
        .replacing("PUBLIC", with: statuses.isEmpty ? "" : statuses[review.2])
    }
    #expect(try entries(([header] + rows).joined(separator: "\n")) == ["a 3.67 3", "b 4 1"])
  }

  static let reviews =
    "handle,state,rating,date\na,ok,5,2026-01-05\na,spam,1,2026-02-05\nb,OK,3,2026-03-05\na,ok,4,2026-04-05\n"

  @Test(arguments: [
    TableCase("the total", reviews, "total", gives: "total 4 3"),
    TableCase("every row", reviews, "no-group-by", gives: "a 5 -", "b 3 -", "a-2 4 -"),
    TableCase("another key", reviews, "group-by={state}", "where=state!=x", gives: "ok 4 3"),
    TableCase("a name by row", reviews, "name={row}", "where=handle=b", gives: "3 3 -"),
    TableCase("a filter that names the statuses to keep", reviews, "where=state=ok|spam", gives: "a 3.33 3", "b 3 1"),
    TableCase("several filters", reviews, "where=date>=2026-03", "where=rating>3.0", gives: "a 4 1"),
    TableCase(
      "a filter on counts", "id,rating,votes\na,4,\"1,200\"\nb,3,9\nc,2,\n", "where=votes>=10", gives: "a 4 1200"),
    TableCase(
      "words for stars",
      #"{"reviews":[{"reviewId":"x","reviewer":{"displayName":"A"},"starRating":"FIVE"},{"starRating":"TWO"}]}"#,
      "total", gives: "total 3.5 2"),
    TableCase(
      "a writer's count", "sku,reviewer,review_count,rating\na,A,120,1\na,B,1,5\n", "group-by={sku}", "count=1",
      gives: "a 3 2"),
    TableCase("weights", "sku,rating,votes\na,5,3\na,1,1\n", "group-by={sku}", gives: "a 4 4"),
    TableCase("unrated rows do not count", "sku,rating\na,5\na,\na,4\nb,\n", gives: "a 4.5 2", "b none 0"),
    TableCase("zeros of replies", "sku,rating\na,5\na,0\na,4\n", gives: "a 4.5 2"),
    TableCase("the scale is kept", "sku,rating\na,9/10\na,6/10\n", gives: "a 7.5/10 2"),
    TableCase("mixed scales", "sku,rating\na,8/10\na,5/5\n", gives: "a 4.5 2"),
    TableCase("keys in any case", "sku,rating\nKettle,5\nkettle ,4\nKettle,3\n", gives: "Kettle 4 3"),
    TableCase("codes keep their case", "sku,rating\nx1aB,5\nx1aB,4\nx1ab,3\n", gives: "x1aB 4.5 2", "x1ab-2 3 1"),
    TableCase("rows without a key", "sku,rating\na,5\n,1\na,4\n#N/A,1\n", gives: "a 4.5 2"),
    TableCase(
      "a bad row", "sku,rating\na,5\na,x\na,4\n", gives: "a 4.5 2", #"row 2, column "rating": "x" is not a rating"#),
    TableCase("rows for pictures", "handle,image,rating\na,1,\na,2,4\na,3,\nb,1,\nb,2,\n", gives: "a 4 -", "b none -"),
    TableCase("the same with counts", "handle,rating,votes\na,4,9\na,,\n", gives: "a 4 9"),
    TableCase("branches of a chain", "id,name,rating\n1,A,4\n2,A,3\n3,A,2\n", gives: "1 4 -", "2 3 -", "3 2 -"),
    TableCase("single reviews, one of them spam", "sku,reviewer,state,rating\na,A,ok,4\nb,B,spam,1\n", gives: "a 4 1"),
    TableCase("a flag for hidden", "sku,is_hidden,rating\na,FALSE,4\na,TRUE,1\n", gives: "a 4 1"),
  ])
  func groups(table: TableCase) throws { try expectEntries(table) }

  @Test(arguments: [
    TableCase(
      "a writer's name or a product's", "name,rating,comment\nAl,4,x\nAl,3,y\nAl,1,z\n", gives: "--group-by", "--total"),
    TableCase("a name from one review", reviews, "group-by={handle}", "name={date}", gives: "belongs to one review"),
    TableCase("a status by its id", "sku,status_id,rating\na,1,4\na,2,3\n", gives: "--public 'status_id=1'"),
    TableCase("a status of numbers", "sku,status,rating\na,0,4\na,1,3\n", gives: "--public 'status=1'"),
    TableCase("nothing matches", reviews, "where=handle=z", gives: "no row matches"),
    TableCase("an unknown column", reviews, "where=stat=ok", gives: "Did you mean state?"),
    TableCase("no condition", reviews, "where=state", gives: "is not a condition"),
    TableCase("nothing is public", "sku,state,rating\na,spam,4\na,spam,3\n", gives: "no row is left", "not public"),
  ])
  func doubtStopsWithItsCause(table: TableCase) { expectStop(table) }

  @Test func averagesOfManyReviewsHaveNoDistribution() throws {
    let levels = { (text: String) in try table(text, ["total"]).entry(at: 0).value.distribution?.levels.map(\.count) }
    #expect(try levels("stars,votes\n5,30\n2,4\n") == [0, 4, 0, 0, 30])
    #expect(try levels("stars,votes\n4.3,30\n2,4\n") == nil)
  }

  @Test(arguments: 1...12) func groupsEqualAnIndependentCount(seed: Int) throws {
    var random = SeededGenerator(state: UInt64(seed))
    let (maximum, isJSON) = (random.pick([5, 10]), seed % 3 == 0)
    // Values are in tenths, and nil is unrated.
    let reviews = (0..<random.pick([40, 1_500])).map { _ in
      (
        key: "p\(random.next() % 17)",
        tenths: random.next() % 9 == 0 ? nil : Int.random(in: 1...10 * maximum, using: &random),
        isSpam: random.next() % 7 == 0
      )
    }
    let lines = reviews.map { key, tenths, isSpam in
      let (value, state) = (tenths.map { "\($0 / 10).\($0 % 10)" }, isSpam ? "spam" : "ok")
      return isJSON
        ? #"{"sku":"\#(key)","state":"\#(state)","stars":\#(value ?? "null")}"#
        : "\(key),\"a,\n\"\"b\",\(state),\(value ?? "")"
    }
    let table = try table(
      ((isJSON ? [] : ["sku,body,state,stars"]) + lines).joined(separator: "\n"),
      ["max=\(maximum)", "items=5", "rows=reviews"])

    let kept = reviews.enumerated().filter { !$1.isSpam }
    let groups = Dictionary(grouping: kept, by: \.element.key).values.sorted { $0[0].offset < $1[0].offset }
    try #require(table.count == groups.count)
    for (index, group) in groups.enumerated() {
      let (entry, values) = (try table.entry(at: index), group.compactMap(\.element.tenths))
      let levels = values.map { ($0 + maximum) / (2 * maximum) }
      #expect(table.name(at: index).text == group[0].element.key && entry.row == group[0].offset + 1)
      #expect(entry.value.count == values.count && (entry.value.score == nil) == values.isEmpty)
      #expect(
        abs((entry.value.score?.value ?? 0) - Double(values.reduce(0, +)) / Double(max(1, 10 * values.count))) < 1e-9)
      let found = try #require(entry.value.distribution).levels
      #expect(
        found.map(\.count).reduce(0, +) == values.count
          && found.allSatisfy { level, count in count == levels.count { Double($0) == level } })
    }
  }
}

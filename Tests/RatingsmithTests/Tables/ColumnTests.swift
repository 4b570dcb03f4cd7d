import Foundation
import RatingBatch
import Testing

struct ColumnTests {
  @Test(arguments: [
    TableCase("a spread is no value", "id,mean,rating_sd,rating rank\na,4,1,2\n", gives: "a 4 -"),
    TableCase("the overall rating beats aspects", "id,Value rating,Overall,Room rating\na,1,4,2\n", gives: "a 4 -"),
    TableCase("the average of reviews", "id,review_count,review_avg\na,9,4\n", gives: "a 4 9"),
    TableCase("the seller's is not the product's", "id,seller_rating,score,seller_reviews\na,1,4,9\n", gives: "a 4 -"),
    TableCase("a narrower name loses", #"[{"userRatingForThisVersion":1,"userRating":2}]"#, gives: "1 2 -"),
    TableCase("an empty note is no rating", "id,note,score\na,,4\n", gives: "a 4 -"),
    TableCase(
      "the total average beats a day's", "Package Name,Daily Average Rating,Total Average Rating\nx,5,4.2\n",
      gives: "x 4.2 -"),
    TableCase("a season is no scale", "name,Rating 2019/20\na,4.5\n", gives: "a 4.5 -"),
    TableCase("a year is no scale", "name,Rating as of 2025\na,4.5\n", gives: "a 4.5 -"),
    TableCase(
      "JSON-LD's count", #"{"name":"a","aggregateRating":{"ratingValue":4.4,"reviewCount":7}}"#, gives: "a 4.4 7"),
    TableCase(
      "a sentence with a scale", "id,rating\na,Arvosana 4/5\nb,Bewertet mit 3 von 5 Sternen\n", gives: "a 4/5 -",
      "b 3/5 -"),
    TableCase(
      "rows of other measures", "metric,value\nusers,80\nrating,4.4\n", "value={value}", "where=metric=rating",
      gives: "2 4.4 -"),
    TableCase("a review's number is no count", "review,stars\n77,4\n", gives: "1 4 -"),
    TableCase("helpful votes are no count", "id,stars,helpful_votes\na,4,9\n", gives: "a 4 -"),
    TableCase("users who rated", "id,average,Users Rated\na,4,9\n", gives: "a 4 9"),
    TableCase("the count that goes with the value", "id,web_rating,web_votes,app_votes\na,4,9,1\n", gives: "a 4 9"),
    TableCase("two counts that are not drawn", "id,rating,web votes,app votes\na,4,9,1\n", gives: "a 4 -"),
    TableCase("an ISBN names nothing", "isbn,book_id,title,rating\n9,a,Dune,4\n", gives: "a 4 -"),
    TableCase("a supplier names nothing", "name,supplier_id,rating\na,1,4\nb,1,3\n", gives: "a 4 -", "b 3 -"),
    TableCase("an empty note of any sort", "id,gift note,score\na,,4\n", gives: "a 4 -"),
    TableCase("an empty average", "id,rating,avg_rating\na,4,\n", gives: "a 4 -"),
    TableCase("an empty rating beside the seller's", "id,rating,seller_rating\na,,4\n", gives: "a none -"),
    TableCase("a switch is no count", "id,Allow customer reviews?,rating\na,1,4\n", gives: "a 4 -"),
    TableCase("photos are no count", #"[{"id":"a","reviews":{"rating":4,"photo_count":9}}]"#, gives: "a 4 -"),
    TableCase("a total rating with its count", "id,total_rating,total_rating_count\na,4,9\n", gives: "a 4 9"),
    TableCase("an all-time rating", "id,All-time rating,reviews\na,4,9\n", gives: "a 4 9"),
    TableCase("a five-star rating", "id,5-star rating,ratings\na,4,9\n", gives: "a 4 9"),
    TableCase("a scale after the rating", "id,rating_5\na,4\n", gives: "a 4 -"),
    TableCase("stores by name", "store_id,store_name,rating\n1,North,4\n", gives: "North 4 -"),
    TableCase("shops by id", "shop_id,name,rating\ns1,North,4\n", gives: "s1 4 -"),
    TableCase("brands", "brand_name,rating\nAcme,4\n", gives: "Acme 4 -"),
    TableCase("people", "full_name,rating\nAda Byrne,4\n", gives: "Ada Byrne 4 -"),
    TableCase("a product before its seller", "seller_name,title,rating\nAcme,Fan,4\n", gives: "Fan 4 -"),
    TableCase("an id that comes first", "id_product,name,rating\n7,Fan,4\n", gives: "7 4 -"),
  ])
  func columnsAreFoundByMeaning(table: TableCase) throws { try expectEntries(table) }

  @Test func aColumnMayBeFilledLate() throws {
    let text = "id,rating,score\n" + (1...1_100).map { "p\($0),,1\n" }.joined() + "z,4,1\n"
    #expect(try entries(text).suffix(2) == ["p1100 none -", "z 4 -"])
  }

  @Test(arguments: [
    TableCase("the highest given", "id,avg_rating,max_rating\na,3,3\nb,4,5\n", gives: "a 3 -", "b 4 -"),
    TableCase("each row's own", "id,rating,out of\na,3,10\nb,4,5\n", gives: "a 3/10 -", "b 4/5 -"),
    TableCase("a model's scale", "id,scale,rating\na,48,3\nb,100,4\n", gives: "a 3 -", "b 4 -"),
    TableCase("a range in the header", "id,Rating (1-10)\na,4\n", gives: "a 4/10 -"),
    TableCase("words in the header", "id,Note sur 10\na,4\n", gives: "a 4/10 -"),
    TableCase("a maximum in the header", "id,Rating (max 10)\na,4\n", gives: "a 4/10 -"),
    TableCase("percent in the header", "id,Score (%)\na,4\n", gives: "a 4/100 -"),
    TableCase("fractions on purpose", "id,score\na,.9\nb,.8\nc,1\n", "max=5", gives: "a 0.9 -", "b 0.8 -", "c 1 -"),
    TableCase(
      "a stray fraction", "id,stars\na,4\nb,3\nc,2/7\n", gives: "a 4 -", "b 3 -",
      #"row 3, column "stars": "2/7" is out of 7, unlike the rest of the column"#),
    TableCase("an unusual scale throughout", "id,stars\na,4/6\nb,3/6\n", gives: "a 4/6 -", "b 3/6 -"),
    TableCase("mistakes filtered out", "id,stars\na,4\nb,44\n", "max=5", "where=stars<=5", gives: "a 4 -"),
    TableCase(
      "Shopify's metafield", #"id;rating\#na;"{""scale_min"":""1.0"",""scale_max"":""5.0"",""value"":""4.5""}""#,
      gives: "a 4.5/5 -"),
  ])
  func scales(table: TableCase) throws { try expectEntries(table) }

  @Test(arguments: [
    TableCase("zero is the only way to say unrated", "id,rating,votes\na,4,9\nb,0,2\n", gives: "a 4 9", "b none 2"),
    TableCase(
      "zero beside a blank", "id,rating,votes\na,N/A,\nb,0,0\nc,0,3\n", gives: "a none -", "b none 0", "c none 3"),
    TableCase("zero beside half a star", "id,rating\na,0.5\nb,0\nc,4\n", gives: "a 0.5 -", "b 0 -", "c 4 -"),
    TableCase("zero beside half a star in a group", "sku,rating\na,0.5\na,0\n", gives: "a 0.25 2"),
    TableCase("zero on request", "id,rating,votes\na,4,1\nb,0,0\n", "zero=rated", gives: "a 4 1", "b 0 0"),
    TableCase("unrated on request", "id,rating\na,\nb,0\n", "zero=unrated", gives: "a none -", "b none -"),
    TableCase("a junk count that is not drawn", "id,rating,votes\na,1,x\nb,1,2\n", gives: "a 1 -", "b 1 2"),
    TableCase("thousands beside a bare count", "id,rating,votes\na,1,5.000\nb,1,12\n", gives: "a 1 5000", "b 1 12"),
    TableCase(
      "decimals that another count proves", "id,rating,votes\na,1,5.000\nb,1,1234.000\n", gives: "a 1 5", "b 1 1234"),
    TableCase("thousands in values", "id;rating\na;1,500\nb;12\n", "max=5000", "items=5", gives: "a 1500 -", "b 12 -"),
    TableCase("a mark that the value proves", #"{"rating":"4.0","votes":"70,000"}"#, "show-count", gives: "1 4 70000"),
    TableCase("a mark on request", "id,rating,votes\na,1,5.000\n", "decimal-mark=comma", gives: "a 1 5000"),
  ])
  func zerosAndMarks(table: TableCase) throws { try expectEntries(table) }

  @Test(arguments: [
    TableCase("no rating", "a,b\n1,2\n", gives: #"The columns are "a" and "b""#, "--value"),
    TableCase("two ratings", "critic rating,user rating\n1,2\n", gives: "could be in", "--value"),
    TableCase("only a note", "id,Purchase note,price\na,,2\n", gives: "no column looks like a rating"),
    TableCase("only levels", "id,rating_4,rating_5\na,1,2\n", gives: "no column looks like a rating"),
    TableCase("only aspects", "id,Value rating,Room rating\na,1,2\n", gives: "--value '{Room rating}'"),
    TableCase(
      "two counts", "rating,web votes,app votes\n4,9,1\n", "show-count", gives: "the count could be in", "--count"),
    TableCase("out of ten", "rating\n8\n9\n4\n", gives: "--max 10"),
    TableCase(
      "one in forty above", "rating\n7\n" + String(repeating: "4\n", count: 39), gives: "1 of 40 values",
      "--max 5 --where"),
    TableCase(
      "a few slips above ten", "rating\n13\n14\n" + String(repeating: "8\n", count: 38),
      gives: "--max 10 --where '{rating}<=10'", "--max 20"),
    TableCase("out of a hundred", "rating\n80\n9\n", gives: "--max 100"),
    TableCase("a filter hides the high values", "id,rating\na,4\nb,9\n", "where=id=a", gives: "--max 10"),
    TableCase("fractions", "score\n0.9\n0.7\n1\n", gives: "fractions of 1", "--max 1"),
    TableCase("bare among named", "rating\n8/10\n9/10\n4\n", gives: "could be out of 5, or out of 10"),
    TableCase("a scale that differs", "rating,max\n3,10\n4,5\n", gives: "each row's scale", "--out-of '{max}'"),
    TableCase("a mark in doubt", "rating,votes\n1,5.000\n1,12.000\n", "show-count", gives: "12.000", "--decimal-mark"),
    TableCase(
      "ids in scientific notation", "gtin,rating\n7,1\n5.90123E+12,4\n", gives: "destroyed these ids", "--name"),
    TableCase("the same saved again", "gtin,rating\n5901230000000,1\n5901230000000,4\n", gives: "destroyed these ids"),
  ])
  func doubtStopsWithItsCause(table: TableCase) { expectStop(table) }

  @Test func namesAreSafeAndUnique() throws {
    let cells = [
      "../x", "a/b", "CON", "", "row-4", String(repeating: "漢", count: 100), "Box", "box", "box-2", "é", "e\u{301}",
      "a@2x", "..",
    ]
    let names = try entries("name,rating\n" + cells.map { "\($0),1\n" }.joined()).map { String($0.dropLast(4)) }
    let expected = [
      "x", "a-b", "_CON", "row-4-2", "row-4", String(repeating: "漢", count: 66), "Box", "box-3", "box-2", "é", "é-2",
      "a@2x_", "row-13",
    ]
    #expect(names == expected)
  }

  @Test func aBatchRunsFromSwift() throws {
    try withFiles(["t.csv": "sku,rating,brand\na,4.5,red\nb,2,\nc,1,nope\n"]) { folder in
      let report = try Batch("\(folder)/t.csv", to: "\(folder)/out", options: ["on-color": "{brand}"]).run()
      #expect(report.rowCount == 3 && report.writtenFileCount == 2 && report.failedRowCount == 1)
      #expect(try String(contentsOfFile: "\(folder)/out/a.svg", encoding: .utf8) == svg("4.5 --on-color red"))
      #expect(try String(contentsOfFile: "\(folder)/out/b.svg", encoding: .utf8) == svg("2"))
    }
  }
}

import Foundation
import RatingSystem
import Testing

@testable import RatingImport
@testable import TabularIO

struct DelimitedTextTests {
  static let spellings = [
    "plain": "id,rating,reviews\na,4.5,1234\nb,3,7\n",
    "a German spreadsheet": "\u{FEFF}ID;Rating;Reviews\r\na;4,5;1.234\r\nb;3;7",
    "tabs and old Mac line ends": "id\trating\treviews\ra\t4.5\t1,234\rb\t3\t7\r",
    "a fence, units, padding and a total":
      "```csv\nid,note,rating,reviews\n,,-,-\na,x\0,4.5,1234\nb,y,3,7\nTotal,,7.5,1241\n```\n",
    "a named separator": "sep=|\nid|rating|reviews\na|4.5|1234\nb|3|7\n",
    "titles and empty rows": "Product ratings\nExported 2 May, 2026\n\nid,rating,reviews\n\na,4.5,1234\n,,\nb,3,7\n\n",
    "a title that says rating": "Ratings;;\nid;rating;reviews\na;4,5;1 234\nb;3,0;7\n",
    "spaces and trailing separators": " id , Average Rating , # Reviews \n a , 4.5 , \"1,234\" ,\n b , 3 , 7,,\n",
    "the header again": "id,rating,reviews,note\na,4.5,1234,\"two\nlines\"\nid,rating,reviews,note\nb,3,7\n",
    "quotes inside cells": "id,size,stars,numVotes\na,5\" disk,4.5,1234\nb,\"Big\" box,3,7\n",
    "a quote that is never closed": "id,remark,rating,reviews\na,\"never closed,4.5,1234\nb,\"x\",3,7\n",
    "two stray quotes that pair up": "id,remark,rating,reviews\na,\"Odd,4.5,1234\nb,12\",3,7\n",
    "the same with tabs": "id\tremark\trating\treviews\na\t\"Odd\t4.5\t1234\nb\t12\"\t3\t7\n",
    "text whose lines look like rows": "id,remark,rating,reviews\na,\"p,q,r\ns,t\",4.5,1234\nb,x,3,7\n",
    "pandas": ",id,AVERAGERATING,NUMVOTES\n0,a,4.5,1234.0\n1,b,3.0,7.0\n",
    "notes beside the table": "id,rating,reviews,,\na,4.5,1234,,3.75\nb,3,7,check,\n",
    "rules and comments": "id,rating,reviews\n---,---,---\na,4.5,1234\n# more to come\nb,3,7\n",
    "a header of two rows": "Product,Rating,\n,Average,Count\na,4.5,1234\nb,3,7\n",
    "apostrophes before numbers":
      "id,rating,Rating count (shop.metafields.reviews.rating_count)\na,'4.5,'1234\nb,3,'7\n",
  ]

  @Test(arguments: spellings.keys.sorted()) func everySpellingReadsAlike(name: String) throws {
    #expect(try entries(Self.spellings[name] ?? "") == ["a 4.5 1234", "b 3 7"])
  }

  @Test(arguments: [
    TableCase("one column with decimal commas", "rating\n4,5\n3,5\n", gives: "1 4.5 -", "2 3.5 -"),
    TableCase("a closing note", "id,rating\na,4\n2 rows exported\n", gives: "a 4 -"),
    TableCase("a total that adds up", "id,rating\na,4\nb,3\nTotal,7\n", gives: "a 4 -", "b 3 -"),
    TableCase(
      "a total with thousands", "id,rating,votes\na,4,\"2,000\"\nb,3,500\nTotal,3.8,\"2,500\"\n", gives: "a 4 2000",
      "b 3 500"),
    TableCase("an overall average", "id,rating\na,4.5\nb,3\nOverall,3.8\n", gives: "a 4.5 -", "b 3 -"),
    TableCase("a total and a note", "id,rating\na,4\nb,3\nTotal,7\nMade in May,\n", gives: "a 4 -", "b 3 -"),
    TableCase(
      "a product called Overall", "id,rating\na,4\nb,3\nOverall,5\nTin cup,\n", gives: "a 4 -", "b 3 -", "Overall 5 -",
      "Tin cup none -"),
    TableCase("a product called Total", "id,rating\na,4\nb,3\nTotal,5\n", gives: "a 4 -", "b 3 -", "Total 5 -"),
    TableCase(
      "a separator in a value", "id,rating\na,4,5\nb,3\nc,2\n",
      gives: "row 1: the row has 3 cells, but the header has 2",
      "b 3 -", "c 2 -"),
    TableCase(
      "the same under a trailing separator", "id,rating,\na,4,5\nb,3,\nc,2,\n",
      gives: "row 1: the row has 3 cells, but the header has 2", "b 3 -", "c 2 -"),
    TableCase(
      "rows of punctuation", "name,rating\nA,4\n???,-\n+,\nB,x\n", gives: "A 4 -", "row-2 none -", "+ none -",
      #"row 4, column "rating": "x" is not a rating"#),
    TableCase("a cell that starts like JSON", "# title,rating\n[2024] Dune,4\n", gives: "[2024] Dune 4 -"),
    TableCase(
      "one line quoted whole", "id,note,rating\na,x,4\n\"b,y,3\"\nc,z,2\n", gives: "a 4 -",
      "row 2: the whole line is one quoted cell", "c 2 -"),
    TableCase(
      "a named column under titles", "Export,,\nby,me,today\nsku,pts,n\na,4,1\n", "value={pts}", gives: "a 4 1"),
  ])
  func rowsThatNeedCare(table: TableCase) throws { try expectEntries(table) }

  @Test(arguments: [
    TableCase("nothing", " \n", gives: "the file is empty"),
    TableCase("only a header", "id,rating\n", gives: "no rows"),
    TableCase(
      "every line quoted", "id,title,rating\n\"1,Fan,4\"\n\"2,Mug,3\"\n", gives: "each line is one quoted cell"),
    TableCase(
      "semicolons within quoted text",
      "sku,body,maker\na,\"<p s=\"\"x;\"\">1\n<p s=\"\"x;\"\">2\n<p s=\"\"x;\"\">3\",m\n",
      gives: #"The columns are "sku", "body" and "maker""#),
    TableCase("a sheet of a CSV file", "id,rating\na,4\n", "sheet=2", gives: "--sheet: a CSV file has no sheets"),
    TableCase("XML", "<?xml version=\"1.0\"?>\n<rating>4</stars>", gives: "line 2: the text is not valid XML"),
  ])
  func refusalsNameTheCause(table: TableCase) { expectStop(table) }

  @Test func recordsMayCrossThePiecesInWhichAFileIsRead() throws {
    let text =
      "id,text,rating\r\n" + (1...9_000).map { "p\($0),\"é, \"\"\($0)\"\"\r\nmore\",\($0 % 5 + 1)\r\n" }.joined()
    #expect(try entries(text) == (1...9_000).map { "p\($0) \($0 % 5 + 1) -" })
  }

  @Test(.enabled(if: sharedData != nil)) func csvSpectrum() throws {
    let folder = try #require(sharedData) + "/csv-spectrum"
    for name in try FileManager.default.contentsOfDirectory(atPath: folder + "/csvs") {
      let source = try TableFile.open(
        InputFile(path: "\(folder)/csvs/\(name)"), options: ReadOptions(),
        classifier: RatingClassifier(query: TableQuery())
      ).source
      let found = try source.firstRows(100).map { row in
        Dictionary(uniqueKeysWithValues: source.headers.enumerated().map { ($1, row[$0].text) })
      }
      let expected = try Data(contentsOf: URL(filePath: "\(folder)/json/\(name.dropLast(3))json"))
      #expect(try found == JSONDecoder().decode([[String: String]].self, from: expected), "\(name)")
    }
  }

  @Test(
    arguments: [
      (0, nil, "4.2999999999999998", "4.3"), (9, nil, "0.86", "86%"), (170, "d\\-mmm", "45387", "2024-04-05"),
      (170, "00000", "42", "00042"), (170, "0.0\" days\"", "4.5", "4.5"), (57, nil, "45387", "2024-04-05"),
      (0, nil, "5.901234123457E12", "5901234123457"), (170, "0000000000000;@", "98765432109", "0098765432109"),
    ] as [(Int, String?, String, String)])
  func spreadsheetNumbers(id: Int, code: String?, stored: String, expected: String) {
    #expect(CellFormat(id: id, code: code).text(of: stored) == expected)
  }

  @Test func workbookEscapes() {
    #expect(WorkbookText.unescaped("a_x000D__x005F_x0041__xD83D__xDE80__x+123_") == "a\r_x0041_🚀_x+123_")
  }
}

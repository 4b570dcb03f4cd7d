import Foundation
import RatingLayout
import RatingSystem
import TabularIO
import Testing

@testable import RatingBatch
@testable import RatingImport

/// Neither the number of jobs nor the size of the chunks changes what is read from a table.
struct ParallelImportTests {
  enum TextFormat: CaseIterable {
    case csv, jsonLines, jsonPages
  }

  /// A file within one chunk is parsed from start to end, without any speculation.
  private static let wholeFileByteCount = 1 << 20
  private static let rowCount = 120

  private static func makeTable(_ format: TextFormat, rng: inout SeededGenerator) -> String {
    let lineEnd = rng.pick(format == .csv ? ["\n", "\r\n", "\r"] : ["\n", "\r\n"])
    let lines = (0..<rowCount).map { row in
      // Some reviews are copies, which may differ in their rating or their status.
      let id = row > 0 && rng.next() % 25 == 0 ? row - 1 : row
      let review = (
        id: id, sku: "p\(id * 7 % 5)", rating: rng.next() % 40 == 0 ? "x" : "\(rng.next() % 5 + 1)",
        state: rng.next() % 10 == 0 ? "spam" : "published"
      )
      let isIrregular = row > 10 && rng.next() % 8 == 0
      return format == .csv
        ? makeCSVLine(
          "\(review.id),\(review.sku),\(review.rating),\(review.state)", isIrregular: isIrregular, rng: &rng)
        : makeJSONLine(
          #""review_id":\#(review.id),"sku":"\#(review.sku)","rating":"\#(review.rating)","state":"\#(review.state)""#,
          isPage: format == .jsonPages, isIrregular: isIrregular, rng: &rng)
    }
    let header = format == .csv ? [rng.pick(["", "\u{FEFF}", "sep=,\n"]) + "review_id,sku,rating,state,body"] : []
    let ending = rng.pick(["", "\n", format == .csv ? "\n999,p1,4,published,\"It st" : "\n{\"review_id\":9"])
    return ((header + lines).joined(separator: "\n") + ending).replacing("\n", with: lineEnd)
  }

  private static func makeCSVLine(_ cells: String, isIrregular: Bool, rng: inout SeededGenerator) -> String {
    let bodies = [
      "Good", "Très bon 📦", "\"Good, and \"\"cheap\"\"\"", "\"Two\nlines\"", "\"Ends with a line break\n\"",
      // The lines of this cell look like rows.
      "\"Quoting:\n7,p9,1,published,one\n8,p9,1,published,two\n9,p9,1,published,three\nend\"",
    ]
    let irregularLines = [
      "\(cells),5\" disk", "\(cells),\"Never closed", "\(cells),one,2 too many", cells, "\"\(cells),quoted line\"",
      "\(cells),\"Opens\n\(cells),closes 5\"", "review_id,sku,rating,state,body", "# A comment", "", "1,p1",
      "\(cells),pad\0\0",
    ]
    return isIrregular ? rng.pick(irregularLines) : "\(cells),\(rng.pick(bodies))"
  }

  private static func makeJSONLine(_ members: String, isPage: Bool, isIrregular: Bool, rng: inout SeededGenerator)
    -> String
  {
    let wrap = { (records: String) in isPage ? #"{"reviews":[\#(records)]}"# : records }
    let body = rng.pick(["Good", "Très bon 📦", #"Two\nlines"#, #"Cut \ud83d"#])
    let line = wrap(#"{\#(members),"body":"\#(body)"}"#)
    let irregularLines = [
      wrap(#"{\#(members),"field\#(rng.next() % 4)":["new"]}"#), wrap(#"{\#(members),"body":NaN,}"#),
      String(line.dropLast(Int.random(in: 1...20, using: &rng))), "/*\n\(line)\n\(line)\n\(line)\n*/", wrap("null"),
      wrap("5"), "", line + ",",
    ]
    return isIrregular ? rng.pick(irregularLines) : line
  }

  /// Every record with its number and its problem, then the headers and the notes. An error ends the list.
  private static func describeRecords(in bytes: [UInt8], jobCount: Int, chunkByteCount: Int) -> [String] {
    var chunking = Chunking(jobCount: jobCount)
    chunking.byteCount = chunkByteCount
    var lines: [String] = []
    do {
      let source = try TableFile.open(
        InputFile(bytes: bytes, name: "t"), options: ReadOptions(), classifier: RatingClassifier(query: TableQuery()),
        chunking: chunking
      ).source
      try source.read { record in
        let cells = record.row.cells.map { "\($0.column)=\($0.cell.text)" }.joined(separator: "|")
        lines.append("\(record.number) \(record.width) \(cells) \(record.problem?.message ?? "")")
      }
      return lines + source.headers + source.notes + [String(source.endsAbruptly)]
    } catch {
      return lines + ["\(error)"]
    }
  }

  @Test(arguments: TextFormat.allCases, 1...6) func recordsAreIndependentOfChunks(format: TextFormat, seed: Int) {
    var rng = SeededGenerator(state: UInt64(seed))
    let bytes = Array(Self.makeTable(format, rng: &rng).utf8)
    let expected = Self.describeRecords(in: bytes, jobCount: 1, chunkByteCount: Self.wholeFileByteCount)
    #expect(expected.count > Self.rowCount / 2)
    for (jobCount, sizes) in [(1, 100...500), (2, 1...40), (2, 100...500), (16, 40...200), (16, 100...500)] {
      let size = Int.random(in: sizes, using: &rng)
      let found = Self.describeRecords(in: bytes, jobCount: jobCount, chunkByteCount: size)
      #expect(found == expected, "\(jobCount) jobs, chunks of \(size) bytes")
    }
  }

  @Test(arguments: TextFormat.allCases, 7...9) func manifestIsIndependentOfJobs(format: TextFormat, seed: Int) throws {
    var rng = SeededGenerator(state: UInt64(seed))
    try withFiles(["t": Self.makeTable(format, rng: &rng)]) { directory in
      func runBatch(jobCount: Int, chunkByteCount: Int) throws -> [String] {
        let output = "\(directory)/\(jobCount)-\(chunkByteCount)"
        let options = ["jobs": String(jobCount), "review-id": "{review_id}", "public": "state=published"]
        var batch = try Batch("\(directory)/t", to: output, options: options)
        batch.options.chunkByteCount = chunkByteCount
        return try batch.run().notes + [String(contentsOfFile: "\(output)/ratingsmith-manifest.json", encoding: .utf8)]
      }
      let expected = try runBatch(jobCount: 1, chunkByteCount: Self.wholeFileByteCount)
      #expect(expected.last?.contains("p4.svg") == true)
      for jobCount in [1, 2, 16] {
        let size = Int.random(in: 60...500, using: &rng)
        #expect(try runBatch(jobCount: jobCount, chunkByteCount: size) == expected, "\(jobCount) jobs, \(size) bytes")
      }
    }
  }

  @Test func invalidTextIsReportedAfterEarlierRecords() {
    // The invalid byte lies past the start of the file, which is decoded when it is opened.
    let rows = (1...1_000).map { "p\($0),4,\(String(repeating: "text ", count: 20))\n" }.joined()
    let bytes = Array("sku,rating,body\n\(rows)".utf8) + [0xFF] + Array(rows.utf8)
    let found = Self.describeRecords(in: bytes, jobCount: 16, chunkByteCount: 1_000)
    #expect(found.count == 1_001)
    #expect(found.last?.hasPrefix("line 1002: the text is not valid UTF-8") == true)
  }
}

import Foundation
import RatingBatch
import RatingLayout
import RatingSystem
import Testing

@testable import RatingImport

/// The two invariants of import, over random tables.
struct ImportPropertyTests {
  private enum CellType {
    case stars, decimal, integer, boolean, date, shortText, prose

    /// The pattern of repeats is random, from one value in every row to a different one in each.
    func makeCells(count: Int, rng: inout SeededGenerator) -> [String] {
      let distinctCount = rng.pick([1, 2, 5, 1_000])
      return (0..<count).map { row in
        let number = Int.random(in: 0..<distinctCount, using: &rng)
        return switch self {
        case .stars: String(5 - number % 5)
        case .decimal: row == 0 ? "4.3" : "\(1 + number % 4).\(number % 10)"
        case .integer: String(20 + number)
        case .boolean: number % 2 == 0 ? "true" : "false"
        case .date: "2026-01-\(10 + number % 19)"
        case .shortText: "Word\(number)"
        case .prose: "This sentence has several words \(number)"
        }
      }
    }
  }

  private static let typedHeaders: [(String, [CellType])] = [
    ("stars", [.stars]), ("score", [.stars, .decimal]), ("average_rating", [.decimal]),
    ("reviews", [.integer, .prose]),
    ("votes", [.integer]), ("id", [.integer, .shortText]), ("review_id", [.integer]), ("sku", [.shortText]),
    ("product_name", [.shortText, .prose]), ("wine_id", [.integer]), ("company", [.shortText]), ("name", [.shortText]),
    ("title", [.shortText, .prose]), ("author", [.shortText]), ("user_id", [.integer]), ("reviewer", [.shortText]),
    ("body", [.shortText, .prose]), ("remark", [.shortText, .prose]), ("date", [.date]), ("approved", [.boolean]),
    ("price", [.integer, .decimal]),
  ]

  @Test(arguments: 1...8) func sameHeadersAndTypesGiveSameRoles(seed: Int) throws {
    var rng = SeededGenerator(state: UInt64(seed))
    var comparedCount = 0
    for _ in 0..<45 {
      let others = Self.typedHeaders.shuffled(using: &rng).prefix(Int.random(in: 1...5, using: &rng))
      let columns = [("rating", rng.pick([CellType.stars, .decimal]))] + others.map { ($0, rng.pick($1)) }
      let options = rng.pick([[], ["kind=card"], ["kind=review"], ["total"]])
      let schemas = (0..<5).compactMap { _ -> [String]? in
        let rowCount = Int.random(in: 1...30, using: &rng)
        let cells = columns.shuffled(using: &rng).map { [$0] + $1.makeCells(count: rowCount, rng: &rng) }
        let text = (0...rowCount).map { row in cells.map { $0[row] }.joined(separator: ",") }.joined(separator: "\n")
        guard let schema = try? table(text, options).parts[0].schema else { return nil }
        // Without any evidence, whether a key repeats decides the row type, and with it the roles of a row's own.
        let roles = schema.evidence == .neither ? [Role.value, .count, .product, .name] : Role.allCases
        return roles.map { "\($0) \(schema[$0]?.text ?? "")" } + schema.statuses.map(\.column.header)
          + (schema.evidence == .neither ? [] : ["\(schema.rows)", schema.groupKey?.text ?? ""])
      }
      #expect(Set(schemas).count <= 1, "\(columns) \(options)")
      if schemas.count > 1 { comparedCount += 1 }
    }
    #expect(comparedCount >= 10)
  }

  @Test(arguments: [0, 2_400]) func lateCellChangesTypeAsEarlyOneDoes(position: Int) throws {
    var rows = (0..<2_400).map { "p\($0 % 600),4,Text \($0)" }
    rows.insert("p1,3.7,Fine", at: position)
    #expect(listSuggestions((["sku,rating,body"] + rows).joined(separator: "\n")).contains(["rows=reviews"]))
  }

  @Test(arguments: 1...8) func markedTextAndSurnameReachNoOutput(seed: Int) throws {
    var rng = SeededGenerator(state: UInt64(seed))
    let unclearForms = [
      ("verdict", "fine", "spam"), ("status", "ok", "legal"), ("consent", "yes", "no"), ("show_on_site", "1", "0"),
    ]
    var drawnCount = 0
    for _ in 0..<12 {
      let (statusHeader, publicCell, nonPublicCell) = rng.pick(StatusTests.forms + unclearForms)
      let headers = [
        rng.pick(["review_id", "id", "order_id", "line"]),
        rng.pick(["sku", "product", "company", "wine_id", "colour"]),
        rng.pick(["name", "author", "reviewer_name", "customer", "full_name", "who"]),
        rng.pick(["title", "headline", "topic"]),
        rng.pick(["body", "review", "comment", "quote", "what_did_you_think"]), "rating", statusHeader,
      ]
      let rows = (0..<8).map { row in
        let isPublic = row == 0 || rng.next() % 3 > 0
        let mark = isPublic ? "" : " NONPUBLIC"
        let name = rng.pick(["Ida Surnamex", "\"Surnamex, Bo\"", "SURNAMEX Cy", "Dr. Di Surnamex MD"])
        let signature = name == "Ida Surnamex" ? " by Ida Surnamex" : ""
        return [
          "\(row + 1)", "p\(rng.next() % 3)", name, "Heading \(row)\(mark)",
          "A sentence about item \(row)\(mark)\(signature)",
          row == 7 && seed % 2 == 0 ? "Surnamex" : "\(rng.next() % 5 + 1)", isPublic ? publicCell : nonPublicCell,
        ]
      }
      let order = headers.indices.shuffled(using: &rng)
      let text = ([headers] + rows).map { row in order.map { row[$0] }.joined(separator: ",") }.joined(separator: "\n")
      let kind = rng.pick(["rating", "badge", "summary", "card", "review"])
      try withFiles(["t.csv": text]) { directory in
        let options = ["kind": kind, "preview": "true", "index": "\(directory)/out/index.json", "embed": "html"]
        guard (try? Batch("\(directory)/t.csv", to: "\(directory)/out", options: options).run()) != nil else { return }
        drawnCount += 1
        for file in try FileManager.default.contentsOfDirectory(atPath: "\(directory)/out") {
          let output = try (file + String(contentsOfFile: "\(directory)/out/\(file)", encoding: .utf8)).lowercased()
          // The text can be matched with the name only if the author's column is known.
          let isAuthorKnown = headers[2] != "who" || kind != "review"
          #expect(
            !output.contains("nonpublic") && (!isAuthorKnown || !output.contains("surnamex")),
            "\(kind) \(file)\n\(text)")
        }
      }
    }
    #expect(drawnCount >= 3)
  }

  @Test(arguments: 1...10) func mergedTalliesEqualOneTally(seed: Int) throws {
    var rng = SeededGenerator(state: UInt64(seed))
    let scale = try RatingScale(of: Rating(nil))
    let makeTally = { (groupCount: Int) in
      var tally = GroupTally(scale: scale, rows: .reviews, hasCounts: false)
      for _ in 0..<groupCount { _ = tally.addGroup() }
      return tally
    }
    let scores = [
      Score(value: 5), Score(value: 1), rng.pick([Score(value: 3.5), Score(value: 2.2), Score(value: 7, scale: 10)]),
    ]
    var whole = makeTally(6)
    var merged = makeTally(6)
    for _ in 0..<4 {
      let targets = Array((0..<6).shuffled(using: &rng).prefix(Int.random(in: 1...6, using: &rng)))
      var part = makeTally(targets.count)
      for _ in 0..<rng.next() % 40 {
        let (group, placement) = (
          Int.random(in: targets.indices, using: &rng), try GroupTally.Placement(rng.pick(scores), on: scale)
        )
        try part.add(placement, weight: 1, to: group)
        try whole.add(placement, weight: 1, to: targets[group])
      }
      part.finish()
      try merged.merge(part, into: targets)
    }
    whole.finish()
    #expect((0..<6).map { merged[$0] } == (0..<6).map { whole[$0] })
  }
}

import Foundation
import Testing

@testable import RatingImport

struct PresetTests {
  /// A table with the preset's headers and 2 reviews of one product, or 2 products.
  private func makeTable(for preset: Preset) -> String {
    var cells: [String: [String]] = [:]
    for header in preset.signature {
      cells[header] = StatusColumn.isStatusHeader(Header(header)) ? ["published", "published"] : ["x", "x"]
    }
    cells["deleted"] = cells["deleted"].map { _ in ["false", "false"] }
    cells["My Rating"] = cells["My Rating"].map { _ in ["5", "3"] }
    let samples: [Role: [String]] = [
      .value: ["5", "3"], .count: ["7", "7"], .scale: ["5", "5"], .product: ["k", "k"],
      .date: ["2026-01-02", "2026-01-03"],
    ]
    for (role, headers) in preset.roles.merging([.value: ["rating"]], uniquingKeysWith: { own, _ in own }) {
      cells[headers[0].replacing("*", with: "Rating (product.")] = samples[role] ?? ["a", "b"]
    }
    let headers = cells.keys.sorted()
    return ([headers] + [0, 1].map { row in headers.map { cells[$0]?[row] ?? "" } }).map { $0.joined(separator: ",") }
      .joined(separator: "\n")
  }

  @Test(arguments: Preset.all.map(\.name)) func presetIsIdentifiedAndRead(name: String) throws {
    let preset = try #require(Preset.all.first { $0.name == name })
    let table = try table(makeTable(for: preset))
    #expect(table.parts[0].schema.preset?.name == name)
    #expect(
      try (0..<table.count).map { try table.entry(at: $0).value.score?.value }
        == (preset.roles[.product] == nil ? [5, 3] : [4]))
  }

  static let shopify = """
    Handle,Title,Body (HTML),Vendor,Published,Status,Note (product.metafields.reviews.rating),Anzahl (product.metafields.reviews.rating_count)
    cup,Cup,A cup for tea and for coffee too,Alder,true,active,4.5,9
    cup,,,,,,,
    pot,Pot,A pot,Alder,true,draft,4,2
    pot,,,,,,,
    jug,Jug,A jug,Alder,false,active,3,1
    """
  static let wooCommerce = """
    comment_ID,comment_post_ID,comment_content,comment_approved,comment_type,comment_parent,rating
    1,7,Fine,1,review,0,5
    2,7,Payment failed,1,order_note,0,
    3,7,Thanks,1,comment,1,
    4,7,Old,1,,0,3
    """
  static let googleFeed = """
    <feed><version>2.3</version><reviews>
    <review><review_id>1</review_id><review_timestamp>2026-01-02</review_timestamp><content>Fine</content><ratings><overall min="1" max="10">8</overall></ratings><products><product><product_ids><skus><sku>k</sku></skus></product_ids></product></products></review>
    <review><review_id>2</review_id><is_spam>true</is_spam><content>Buy</content><ratings><overall min="1" max="10">1</overall></ratings><products><product><product_ids><skus><sku>k</sku></skus></product_ids></product></products></review>
    </reviews></feed>
    """
  static let trustpilot =
    #"{"id":"x","displayName":"Alder","score":{"trustScore":4.1,"stars":4},"numberOfReviews":{"total":52}}"#

  @Test(arguments: [
    TableCase("Shopify's drafts and unpublished products", shopify, gives: "cup 4.5 9"),
    TableCase("the user's filter replaces the preset's", shopify, "where=Status=draft", gives: "pot 4 2"),
    TableCase("WooCommerce's order notes and replies", wooCommerce, "kind=review", gives: "1 5 -", "4 3 -"),
    TableCase("Google's feed", googleFeed, gives: "k 8/10 1"),
    TableCase("Trustpilot's unrounded score", trustpilot, gives: "x 4.1 52"),
    TableCase("no preset", trustpilot, "preset=none", "value={stars}", gives: "x 4 52"),
    TableCase("a named preset", "Page Id,Rating\nk,4\nk,2\n", "preset=PowerReviews", gives: "k 3 2"),
  ])
  func presetRules(table: TableCase) throws { try expectEntries(table) }

  @Test func unknownPresetIsError() {
    expectStop(TableCase("", "rating\n4\n", "preset=yotop", gives: "Did you mean yotpo?"))
  }

  @Test func docsListEveryPreset() throws {
    let docs = try String(contentsOf: fixtures.appending(path: "../docs/tables.md").standardized, encoding: .utf8)
    #expect(Preset.all.map(\.name).filter { !docs.contains("`\($0)`") } == [])
  }
}

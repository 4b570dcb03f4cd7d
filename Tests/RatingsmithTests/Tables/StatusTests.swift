import Testing

@testable import RatingImport

/// A review counts only if every status column says that it is public.
struct StatusTests {
  /// A table of a public review with 5 stars, and another review with 1.
  private static func makeTable(header: String, publicCell: String, otherCell: String) -> String {
    "sku,rating,body,\(header)\nk,5,Good,\(publicCell)\nk,1,Poor,\(otherCell)\n"
  }

  static let forms: [(header: String, publicCell: String, nonPublicCell: String)] = [
    ("status", "Published", "Marked as spam"), ("state", "ok", "on-hold"), ("approved", "true", ""),
    ("is_approved", "1", "0"), ("post_status", "publish", "trash"), ("mod_status", "approved", "rejected"),
    ("product_review_status", "approved", "pending"), ("discarded_at", "", "2026-02-03"), ("is_fake", "0", "1"),
    ("suppressed", "false", "true"), ("confidential", "no", "yes"),
    ("moderationStatus", "APPROVED", "REMOVED_BY_CLIENT"), ("show", "yes", "no"), ("visible", "Y", "N"),
    ("hidden", "", "true"), ("is_spam", "FALSE", "TRUE"), ("deleted_at", "NULL", "2026-02-03 10:00:00"),
    ("deleted", "0000-00-00 00:00:00", "2026-02-03"), ("published_at", "2026-02-03", ""),
    ("not_published", "0", "1"), ("Review Status", "Approved", "Not Approved"), ("reported", "0", "1"),
    ("visibility", "public", "private"), ("status", "active", "Awaiting moderation"), ("spam_flag", "n", "y"),
    ("Freigegeben", "ja", "nein"), ("Status", "freigegeben", "nicht freigegeben"), ("Statut", "publié", "en attente"),
    ("Estado", "aprobado", "rechazado"), ("Aprovado", "sim", "não"), ("Stato", "pubblicata", "in attesa"),
    ("Goedgekeurd", "ja", "nee"), ("Status", "opublikowana", "ukryta"), ("Статус", "Опубликован", "На модерации"),
    ("Durum", "Onaylandı", "Beklemede"), ("الحالة", "منشور", "مرفوض"), ("סטטוס", "מאושר", "נדחה"),
    ("स्थिति", "प्रकाशित", "लंबित"), ("ステータス", "公開", "非公開"), ("상태", "공개", "삭제됨"), ("状态", "已发布", "审核未通过"),
  ]

  @Test(arguments: forms) func nonPublicReviewIsLeftOut(header: String, publicCell: String, nonPublicCell: String)
    throws
  {
    let text = Self.makeTable(header: header, publicCell: publicCell, otherCell: nonPublicCell)
    #expect(try entries(text) == ["k 5 1"])
    #expect(try entries(text, ["kind=review"]) == ["k-1 5 -"])
    #expect(try entries(text, ["no-group-by"]) == ["k 5 -"])
  }

  @Test(arguments: [
    ("status", "published", "legal"), ("status", "published", ""), ("status", "1", "2"), ("status", "true", "false"),
    ("status", "ok", "not spam"), ("approved", "yes", "maybe"), ("hidden", "no", "3"), ("curated", "ok", "not-yet"),
    ("show_on_site", "1", "0"), ("consent_to_publish", "yes", "no"), ("permission", "given", "refused"),
    ("verdict", "fine", "spam"), ("queue", "done", "Removed by admin"), ("hidden_by_admin", "true", "true"),
    ("Public review", "ja", "nein"), ("decision", "accept", "reject"), ("audience", "everyone", "only_me"),
    ("isDel", "0", "1"), ("opt_in", "yes", "no"), ("internal_only", "no", "yes"),
    ("May we use your comments", "Yes", "No"), ("Can we quote you on the product page", "Yes", "No"),
    ("OK to use as testimonial", "y", "n"),
  ])
  func unclearStatusStopsRun(header: String, publicCell: String, otherCell: String) throws {
    let text = Self.makeTable(header: header, publicCell: publicCell, otherCell: otherCell)
    #expect(listSuggestions(text).contains(["ignore-column=\(header)"]))
    #expect(try entries(text, ["ignore-column=\(header)"]) == ["k 3 2"])
    #expect(try entries(text, ["public=\(header)=\(publicCell)"]) == [publicCell == otherCell ? "k 3 2" : "k 5 1"])
  }

  @Test(arguments: [
    "verified", "is_recommended", "featured", "reply_published", "image_status", "order_status", "product_status",
  ])
  func harmlessColumnDoesNotStopRun(header: String) throws {
    #expect(
      try entries(Self.makeTable(header: header, publicCell: "true", otherCell: "false"), ["kind=review"]).count == 2)
  }

  @Test(arguments: [
    #"["hidden"]"#, #"["tag 1","Spam"]"#, #"[{"name":"hidden"}]"#, #""tag 1, hidden""#,
  ])
  func nonPublicTagStopsRun(tags: String) throws {
    // The other reviews have too many distinct tags for a column of statuses.
    let others = (1...70).map { #"{"sku":"k","rating":5,"body":"Good","tags":["tag \#($0)","hidden gem"]}"# }
    let text = (others + [#"{"sku":"k","rating":1,"body":"Poor","tags":\#(tags)}"#]).joined(separator: "\n")
    #expect(try entries(others.joined(separator: "\n")) == ["k 5 70"])
    let suggestions = listSuggestions(text)
    try #require(suggestions.count == 2)
    #expect(try entries(text, suggestions[0]) == ["k 5 70"])
    #expect(try entries(text, suggestions[1]) == ["k 4.94 71"])
    #expect(!listSuggestions(text, ["kind=review"]).isEmpty)
  }

  @Test func consentIsFirstSuggestion() {
    let text = Self.makeTable(header: "May we use your comments", publicCell: "Yes", otherCell: "No")
    #expect(listSuggestions(text).first == ["public=May we use your comments=Yes"])
  }

  @Test func productTagIsNoStatus() throws {
    #expect(try entries(Self.makeTable(header: "product_tags", publicCell: "new", otherCell: "hidden")) == ["k 3 2"])
  }

  @Test func displayNameIsAuthorAndNoStatus() throws {
    let review = { (name: String) in #"{"rating":5,"text":"Good","authorAttribution":{"displayName":"\#(name)"}}"# }
    let cards = try table("[\(review("Ann Lee")),\(review("Bo Berg"))]", ["kind=review"])
    #expect(cards.texts(at: 1).contains("Bo Berg"))
  }

  @Test func reviewerScoreIsNoAverage() throws {
    let text = "hotel_name,average_score,review_count,review,reviewer_score\nA,4.1,90,Good,4.7\n"
    #expect(try entries(text, ["kind=review"]).map { $0.prefix(7) } == ["A-1 4.7"])
  }

  @Test(arguments: [
    ("a,4,\nb,3,", false), ("a,4,x\nb,3,", true), ("a,4,\nb,3", true), ("a,4,x\nb,3,\"It st", true),
    ("a,4,x\nb,3,\"y\"", false),
  ])
  func lastLineShowsWhetherTableIsCut(rows: String, isCut: Bool) throws {
    #expect(try table("sku,average_rating,colour\n" + rows).endsAbruptly == isCut)
  }

  @Test func unknownBooleanStopsOnlyCards() throws {
    let text = Self.makeTable(header: "keep", publicCell: "true", otherCell: "false")
    #expect(try entries(text) == ["k 3 2"])
    #expect(listReadings(text, ["kind=review"]).contains(["k-1 5 -"]))
  }

  static let moderated = "sku,rating,body,state\nk,5,A,published\nk,1,B,spam\nk,3,C,pending\nk,2,D,deleted\n"

  @Test(arguments: [
    TableCase("a filter only narrows", moderated, "where=state!=pending", gives: "k 5 1"),
    TableCase("a filter names the values to keep", moderated, "where=state=published|pending", gives: "k 4 2"),
    TableCase("the rule turned off", moderated, "status=", gives: "k 2.75 4"),
    TableCase(
      "an unknown value in a filtered row", "sku,rating,body,state\nk,5,A,ok\nm,1,B,odd\n", "where=sku=k",
      gives: "k 5 1"),
    TableCase("every column must agree", "sku,rating,body,state,hidden\nk,5,A,ok,no\nk,1,B,ok,yes\n", gives: "k 5 1"),
    TableCase(
      "a named column adds to the others", "sku,rating,body,keep,hidden\nk,5,A,1,0\nk,1,B,1,1\nk,2,C,0,0\n",
      "status={keep}", gives: "k 5 1"),
    TableCase(
      "empty cells on request", "sku,rating,body,state\nk,5,A,ok\nk,3,B,\nk,1,C,x\n", "public=state=ok|", gives: "k 4 2"
    ),
    TableCase("a status as the only evidence", "name,rating,approved\nIda,5,1\nBo,1,0\n", gives: "1 5 -"),
    TableCase("a product's state", "name,rating,reviews,state\nInn,4.3,9,TX\n", gives: "Inn 4.3 9"),
    TableCase(
      "a missing key in JSON", #"[{"rating":5,"text":"A","approved":true},{"rating":1,"text":"B"}]"#, gives: "1 5 -"),
    TableCase(
      "a product without reviews needs no status",
      #"[{"sku":"a","reviews":[{"rating":2,"status":"ok"}]},{"sku":"b","reviews":[]}]"#,
      gives: "a 2 1", "b none 0"),
    TableCase(
      "a row that ends before its status", "sku,rating,body,state\nk,5,A,ok\nk,1,B\n", gives: "k 5 1",
      #"row 2, column "state": the row ends before its status"#),
  ])
  func statusRules(table: TableCase) throws { try expectEntries(table) }

  @Test(arguments: [
    TableCase("a positive column that is empty", "sku,rating,body,approved\nk,5,A,\nk,1,B,\n", gives: "is empty"),
    TableCase(
      "counts of unknown values", "sku,rating,body,state\nk,5,A,ok\nk,1,B,odd\nk,1,C,odd\n", gives: #"(2 "odd")"#,
      "--public 'state=ok'"),
    TableCase("spam among averages", "sku,rating,state\nk,4.3,ok\nm,1.2,spam\n", gives: #"it holds "spam""#),
    TableCase("a malformed option", moderated, "public=state", gives: #"expected "COLUMN=VALUE|VALUE""#),
  ])
  func errorNamesCause(table: TableCase) { expectStop(table) }

  @Test(arguments: [[], ["where=state=published"], ["where=rating>=1"]], [false, true])
  func nonPublicCopyWithdrawsReview(options: [String], hasID: Bool) throws {
    let rows = ["1,k,5,Ida,Fine pot,published", "2,k,1,Bo,Leaks,published", "2,k,1,Bo,Leaks,deleted"]
    for order in [rows, rows.reversed()] {
      let text = ((hasID ? ["review_id"] : ["line"]).map { $0 + ",sku,rating,author,body,state" } + order).joined(
        separator: "\n")
      #expect(try entries(text, options) == ["k 5 1"])
      #expect(try entries(text, options + ["kind=review"]).count == 1)
    }
  }

  @Test func publicCopiesGiveOneCardWithLowestRating() throws {
    let rows = (1...20).map { "\($0),k,4,Text \($0)\n" }.joined()
    #expect(
      try entries("review_id,sku,rating,body\n" + rows + "7,k,2,Edited\n", ["kind=review"]).filter { $0.hasPrefix("7") }
        == ["7 2 -"])
  }

  @Test func shortTextWithoutAuthorIsNoCopy() throws {
    #expect(try entries("sku,rating,body,state\nk,5,Great,ok\nk,5,Great,spam\n") == ["k 5 1"])
  }

  @Test func copiesAreFoundAmongSpilledEntries() throws {
    var rng = SeededGenerator(state: 1)
    let finder = CopyFinder()
    // These fingerprints share a partition, which therefore spills to the temporary file.
    let fingerprints = (0..<5_000).map { _ in rng.next() >> 8 | 1 }
    for (index, fingerprint) in fingerprints.enumerated() {
      try finder.add(fingerprint: fingerprint, rank: 9, textHash: 0, row: index + 1)
    }
    try finder.add(fingerprint: fingerprints[2], rank: CopyFinder.nonPublicRank, textHash: 0, row: 5_001)
    try finder.add(fingerprint: fingerprints[4], rank: 10, textHash: 0, row: 5_002)
    let copies = try CopyFinder.findCopies(among: [finder], jobCount: 2)[0]
    #expect(copies.excludedRows == [3, 5_002] && copies.nonPublicCount == 1 && copies.conflictCount == 1)
  }
}

import RatingLayout
import RatingSources
import RatingSystem
import Testing

/// The replies are written here. Nothing is fetched.
struct BuiltInSourceTests {
  private func rating(_ name: String, _ json: String) throws -> RatedValue? {
    try SourceOptions().source(named: name).rating(in: WebReply(status: 200, body: Array(json.utf8)))?.value
  }

  @Test(arguments: [
    (
      "appstore", "https://itunes.apple.com/lookup?id=a.b&country=us",
      #"{"resultCount":1,"results":[{"trackId":1,"averageUserRating":4.5,"userRatingCount":12}]}"#
    ),
    (
      "amo", "https://addons.mozilla.org/api/v5/addons/addon/a.b/",
      #"{"id":1,"ratings":{"average":4.5,"bayesian_average":4.1,"count":12,"text_count":3}}"#
    ),
    (
      "wordpress", "https://api.wordpress.org/plugins/info/1.2/?action=plugin_information&request[slug]=a.b",
      #"{"slug":"a","rating":90,"ratings":{"5":6,"4":6,"3":0,"2":0,"1":0},"num_ratings":12}"#
    ),
    ("open-vsx", "https://open-vsx.org/api/a/b", #"{"namespace":"a","averageRating":4.5,"reviewCount":12}"#),
    (
      "spigot", "https://api.spiget.org/v2/resources/a.b",
      #"{"id":1,"rating":{"count":12,"average":4.5},"reviews":[{"id":2},{"id":3}]}"#
    ),
  ])
  func buildsItsURLAndReadsItsReply(name: String, url: String, json: String) throws {
    #expect(try SourceOptions().source(named: name).url(for: "a.b") == url)
    let value = try rating(name, json)
    #expect(value?.score == Score(value: 4.5, scale: 5) && value?.count == 12)
    #expect(throws: RatingsmithError.self) { try rating(name, #"{"message":"later","score":3}"#) }
  }

  @Test func wordPressGivesItsDistribution() throws {
    let value = try rating("wordpress", #"{"rating":90,"ratings":{"5":7,"4":5,"3":0,"2":0,"1":0},"num_ratings":12}"#)
    #expect(value?.distribution == Distribution(countsFromZero: [0, 0, 0, 0, 5, 7]))
  }

  @Test func tellsUnknownFromUnrated() throws {
    #expect(try rating("appstore", #"{"resultCount":0,"results":[]}"#) == nil)
    #expect(try rating("wordpress", #"{"error":"Plugin not found."}"#) == nil)
    #expect(try rating("open-vsx", #"{"namespace":"a","downloadCount":4}"#) == RatedValue(score: nil))
    #expect(try rating("amo", #"{"id":1,"ratings":{"average":0,"count":0}}"#) == RatedValue(score: nil, count: 0))
  }
}

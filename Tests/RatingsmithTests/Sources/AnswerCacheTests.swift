import RatingLayout
import Testing

@testable import RatingServer

struct AnswerCacheTests {
  @Test func staysBoundedAndKeepsWhatIsInUse() {
    var cache = AnswerCache(generationSize: 10)
    let rating = Answer.success(RatedValue(score: Score(value: 4)))
    cache.record(rating, for: "popular", until: 0)
    for number in 0..<1_000 {
      cache.record(number % 2 == 0 ? rating : .failure(Refusal(status: 404, message: "")), for: "\(number)", until: 0)
      #expect(cache.entry(for: "popular")?.answer == rating)
    }
    let keptCount = (0..<1_000).count { number in
      var copy = cache
      return copy.entry(for: "\(number)") != nil
    }
    #expect((1...30).contains(keptCount))
  }
}

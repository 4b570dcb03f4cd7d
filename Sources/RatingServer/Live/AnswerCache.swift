import RatingLayout

/// Why a source gave no rating, in words that any client may see.
struct Refusal: Error, Equatable {
  let status: Int
  let message: String
  /// In seconds.
  var retryAfter: Int?
}

typealias Answer = Result<RatedValue, Refusal>

/// What one source has answered, by id, in bounded memory.
struct AnswerCache {
  struct Entry {
    let answer: Answer
    /// When to ask again, by `SystemClock.seconds`.
    let expiry: Double

    var isRating: Bool { (try? answer.get()) != nil }
  }

  /// When `recent` is full it replaces `older`, and an id that is asked for moves back. So those in use stay.
  private var recent: [String: Entry] = [:]
  private var older: [String: Entry] = [:]
  /// Ids that never had a rating are kept apart, so that a flood of made-up ones pushes no rating out.
  private var misses: BoundedCache<String, Entry>
  private let generationSize: Int

  init(generationSize: Int = 10_000) {
    self.generationSize = generationSize
    misses = BoundedCache(budget: generationSize)
  }

  mutating func entry(for id: String) -> Entry? {
    if let entry = recent[id] { return entry }
    guard let entry = older[id] else { return misses[id] }
    keep(entry, for: id)
    return entry
  }

  /// A failure leaves the last rating in place until the next try. Only "no such id" removes it.
  mutating func record(_ answer: Answer, for id: String, until expiry: Double) {
    let entry = Entry(answer: answer, expiry: expiry)
    guard case .failure(let refusal) = answer else { return keep(entry, for: id) }
    guard let last = recent[id] ?? older[id] else { return misses.store(entry, for: id) }
    keep(last.isRating && refusal.status != 404 ? Entry(answer: last.answer, expiry: expiry) : entry, for: id)
  }

  private mutating func keep(_ entry: Entry, for id: String) {
    if recent.count >= generationSize, recent[id] == nil { (older, recent) = (recent, [:]) }
    recent[id] = entry
  }
}

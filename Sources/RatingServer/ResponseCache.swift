import RatingLayout
import Synchronization

/// Finished responses, bounded in bytes.
final class ResponseCache: Sendable {
  private struct State {
    var responses: BoundedCache<UInt64, (key: String, response: HTTPResponse)>
    /// Part of the hash of each recent key. A response is kept only when its key comes again, so that a stream of
    /// never-repeated requests neither pays for storing nor pushes out what is in use.
    var recent = [UInt16](repeating: 0, count: 1 << 16)
  }

  private let state: Mutex<State>

  init(bytes: Int) {
    state = Mutex(State(responses: BoundedCache(budget: bytes)))
  }

  func response(for key: String) -> HTTPResponse? {
    let hash = ContentHash(key).value
    return state.withLock { $0.responses[hash] }.flatMap { $0.key == key ? $0.response : nil }
  }

  func offer(_ response: HTTPResponse, for key: String) {
    guard response.status == 200 else { return }
    let hash = ContentHash(key).value
    state.withLock { state in
      let (slot, mark) = (Int(hash >> 48), UInt16(truncatingIfNeeded: hash))
      guard state.recent[slot] == mark else {
        state.recent[slot] = mark
        return
      }
      state.responses.store((key, response), for: hash, cost: response.byteCount + key.utf8.count + 1_500)
    }
  }
}

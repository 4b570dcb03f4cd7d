import RatingLayout
import RatingSystem
import Synchronization

/// One line on a terminal, with the rate and the time left. Anywhere else it shows nothing.
final class ProgressBar: Sendable {
  private let isEnabled = StandardStream.error.isTerminal
  private let state = Mutex<(start: Double?, lastShown: Double, isShowing: Bool)>((nil, 0, false))

  func show(done: Int, total: Int) {
    guard isEnabled else { return }
    let now = SystemClock.seconds
    state.withLock { state in
      guard let start = state.start else {
        state = (now, now, false)
        return
      }
      guard now - state.lastShown > 0.1 else { return }
      state = (start, now, true)
      let (rate, filled) = (Double(done) / (now - start), 24 * done / total)
      let secondsLeft = Int((Double(total - done) / rate).rounded(.up))
      let bar = String(repeating: "█", count: filled) + String(repeating: "░", count: 24 - filled)
      let timeLeft = secondsLeft < 120 ? "\(secondsLeft) s" : "\(secondsLeft / 60) min"
      Console.tell(
        "\r\(bar) \(100 * done / total)%  \(counted(Int(rate), "row"))/s  \(timeLeft) left\u{1B}[K", terminator: "")
    }
  }

  func clear() {
    state.withLock { state in
      if state.isShowing { Console.tell("\r\u{1B}[K", terminator: "") }
      state.isShowing = false
    }
  }
}

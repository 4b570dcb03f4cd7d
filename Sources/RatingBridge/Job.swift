import RatingLayout
import RatingSystem

/// A long operation on a thread of its own. Python polls it, and so can run its signal handlers and progress callback
/// on the calling thread.
final class Job: Sendable {
  private struct State {
    var progress = (done: 0, total: 0)
    var usesReadProgress = false
    /// Nil until the job has ended.
    var response: [UInt8]?
  }

  private static let pollMilliseconds = 50
  /// A job that is blocked in a system call, or in librsvg, is left to end by itself after this. It writes nothing more.
  private static let cancellationMilliseconds = 600
  private static let jobsByID = Monitor<[Int: Job]>([:])

  private let context = JobContext()
  private let state = Monitor(State())

  /// - Parameters:
  ///   - id: Chosen by the caller, so that it can cancel a job even if it is interrupted before this returns.
  ///   - body: Writes the job's response.
  static func start(id: Int, body: @escaping @Sendable (Job, inout JSONWriter) throws -> Void) throws {
    let job = Job()
    ForkGuard.retainCall()
    do {
      try SystemThread {
        var response = JSONWriter()
        response.writeResponse { response in try job.context.run { try body(job, &response) } }
        let bytes = response.buffer.bytes
        job.state.update { $0.response = bytes }
        ForkGuard.endCall()
      }.detach()
    } catch {
      ForkGuard.endCall()
      throw error
    }
    jobsByID.update { $0[id] = job }
  }

  /// Responds with `done` and `total` after at most `pollMilliseconds`, and with the job's own response as `result` once
  /// it has ended.
  static func wait(id: Int, into response: inout JSONWriter) throws {
    guard let job = jobsByID.update({ $0[id] }) else { throw RatingsmithError("there is no job \(id)", kind: .system) }
    let state = job.state.wait(timeoutMilliseconds: pollMilliseconds) { $0.response != nil }
    let progress = state.usesReadProgress ? job.context.readProgress : state.progress
    response.beginObject()
    response.write(key: "done", integer: progress.done)
    response.write(key: "total", integer: progress.total)
    if let result = state.response {
      jobsByID.update { $0[id] = nil }
      response.write(key: "result")
      response.write(literal: String(decoding: result, as: UTF8.self))
    }
    response.endObject()
  }

  /// Does nothing if the job has ended or never started.
  static func cancel(id: Int) {
    guard let job = jobsByID.update({ $0.removeValue(forKey: id) }) else { return }
    job.context.cancel()
    _ = job.state.wait(timeoutMilliseconds: cancellationMilliseconds) { $0.response != nil }
  }

  @Sendable func setProgress(done: Int, total: Int) { state.update { $0.progress = (done, total) } }

  /// Makes the bytes that were read of the job's tables its progress.
  func useReadProgress() { state.update { $0.usesReadProgress = true } }
}

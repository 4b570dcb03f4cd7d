import RatingBase

/// The records of one chunk, packed for another thread to read.
final class RecordBatch: RecordReader {
  /// Reviews that are nested in a product each repeat its cells, so records can be far larger than their chunk.
  private static var byteLimit: Int { 1 << 22 }

  private var storage = ByteBuffer()
  /// By the offset of a record in `storage`.
  private var problems: [Int: RatingsmithError] = [:]

  func removeAll() {
    storage.truncate()
    problems = [:]
  }

  /// Throws if the batch is full.
  func append(_ record: Record) throws {
    guard storage.count + record.text.count < Self.byteLimit else { throw EnoughRead() }
    if record.hasProblem { problems[storage.count] = record.problem }
    record.pack(into: &storage)
  }

  func read(_ body: (Record) throws -> Void) throws {
    let record = Record()
    let hasProblems = !problems.isEmpty
    var offset = 0
    while case let start = offset, start < storage.count {
      record.unpack(from: storage.contents, at: &offset)
      if hasProblems { record.problem = problems[start] }
      try body(record)
    }
  }
}

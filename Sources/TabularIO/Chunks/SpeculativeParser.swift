import RatingBase
import RatingSystem

/// A streaming parser whose work on a chunk can be done in advance, on another thread.
///
/// The parser's state at the start of a chunk is unknown until all earlier chunks are parsed. So `speculate` assumes a
/// state at some record boundary within the chunk, and its records are used only if the parser reaches that offset in
/// that state. All other text goes through `parse`, so a wrong assumption costs time and never changes a record.
protocol SpeculativeParser {
  /// What the meaning of the text after a record boundary depends on.
  associatedtype State
  /// The assumed state, and the effect of the speculated text on the parser.
  associatedtype Speculation

  /// A copy that other threads may read.
  var state: State { get }

  /// Parses the next chunk of the text, which may start and end anywhere.
  func parse(_ chunk: UnsafeRawBufferPointer, _ body: (Record) throws -> Void) throws

  /// Appends the records of some range of `chunk` to `batch`, assuming that `state` holds at its start. Returns nil if
  /// there is no such range.
  static func speculate(on chunk: UnsafeRawBufferPointer, state: State, into batch: RecordBatch) throws -> (
    range: Range<Int>, speculation: Speculation
  )?

  /// Called when the text before the speculated range has been parsed. If the assumption holds, it advances to the end of
  /// that range and returns true.
  func adopt(_ speculation: Speculation) -> Bool
}

/// One chunk's buffers, which are reused.
private final class Chunk<Speculation> {
  var text = ByteBuffer()
  let records = RecordBatch()
  var result: (range: Range<Int>, speculation: Speculation)?
}

extension SpeculativeParser {
  /// The number of chunks that are parsed before any thread starts. A small file and a sample of rows end within them.
  private static var leadingChunkCount: Int { 8 }

  /// Parses all of `text`, apart from its first `skippedByteCount` bytes. `body` is called in the order of the records, by
  /// one thread at a time.
  func parse(_ text: TableText, skippedByteCount: Int = 0, _ body: (Record) throws -> Void) throws {
    let decoder = try text.makeDecoder()
    var chunk = ByteBuffer()
    var offset = 0
    while offset < max(skippedByteCount, Self.leadingChunkCount * text.chunking.byteCount) {
      guard try decoder.replaceChunk(&chunk, byteCount: text.chunking.byteCount) else { return }
      try parse(UnsafeRawBufferPointer(rebasing: chunk.contents.dropFirst(max(0, skippedByteCount - offset))), body)
      offset += chunk.count
    }
    try withoutActuallyEscaping(body) { try parseInParallel(from: decoder, chunking: text.chunking, $0) }
  }

  private func parseInParallel(from decoder: TextDecoder, chunking: Chunking, _ body: @escaping (Record) throws -> Void)
    throws
  {
    let latestState = Monitor(state)
    let idleChunks = Monitor<[Chunk<Speculation>]>([])
    // It is thrown after the records before it, any of which may have an error of its own.
    var decodingError: (any Error)?
    try Pipeline<Chunk<Speculation>, Chunk<Speculation>>.run(
      jobs: chunking.threadCount,
      next: {
        let chunk = idleChunks.update { $0.popLast() } ?? Chunk()
        do {
          return try decodingError == nil && decoder.replaceChunk(&chunk.text, byteCount: chunking.byteCount)
            ? chunk : nil
        } catch {
          decodingError = error
          return nil
        }
      },
      makeWorker: {
        { chunk in
          chunk.records.removeAll()
          // After an error, `parse` gets the whole chunk.
          chunk.result = try? Self.speculate(
            on: chunk.text.contents, state: latestState.update { $0 }, into: chunk.records)
          return chunk
        }
      },
      take: { chunk in
        try merge(chunk, body)
        let state = state
        latestState.update { $0 = state }
        idleChunks.update { $0.append(chunk) }
      })
    if let decodingError { throw decodingError }
  }

  private func merge(_ chunk: Chunk<Speculation>, _ body: (Record) throws -> Void) throws {
    let text = chunk.text.contents
    guard let (range, speculation) = chunk.result else { return try parse(text, body) }
    try parse(UnsafeRawBufferPointer(rebasing: text[..<range.lowerBound]), body)
    let isAdopted = adopt(speculation)
    if isAdopted { try chunk.records.read(body) }
    try parse(UnsafeRawBufferPointer(rebasing: text[(isAdopted ? range.upperBound : range.lowerBound)...]), body)
  }
}

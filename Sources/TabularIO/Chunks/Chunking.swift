import RatingSystem

/// How a text file is divided among threads. It never changes the records that are read.
package struct Chunking: Sendable {
  /// The highest number of threads, including the calling one.
  package var jobCount: Int
  /// The size of a chunk in the file. With its text and its records, it fits the processor's second-level cache.
  package var byteCount = 1 << 17

  package init(jobCount: Int = SystemThread.processorCount) { self.jobCount = jobCount }

  /// Records are consumed by one thread at a time, so more than 8 threads would only hold memory.
  package var threadCount: Int { min(jobCount, 8) }
}

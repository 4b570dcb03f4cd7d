import RatingLayout

extension Project {
  /// What a build did, or what a check found that it would do.
  public struct Report: Equatable, Sendable {
    /// The result for one directory: an output, or one combination of its matrix.
    public struct Directory: Equatable, Sendable {
      /// The path, relative to the project's directory.
      public let path: String
      /// The names of the inputs that it draws.
      public let inputNames: [String]
      /// What was read and written.
      public let report: Batch.Report
    }

    /// An error that left some outputs as they were.
    public struct Failure: Equatable, Sendable {
      /// The names of those outputs.
      public internal(set) var outputNames: [String]
      /// The cause.
      public let error: RatingsmithError
    }

    /// The directories that were built.
    public internal(set) var directories: [Directory] = []
    /// The outputs that were not built, by the cause.
    public internal(set) var failures: [Failure] = []
    /// The number of deleted images of outputs that left the project.
    public internal(set) var removedFileCount = 0
    /// The number of deleted cards of reviews that are no longer public.
    public internal(set) var withdrawnFileCount = 0
    /// The paths of the index, the lock file and any manifests that were taken over, if they changed.
    public internal(set) var changedRecords: [String] = []

    /// Whether every output was built, and no row failed.
    public var isComplete: Bool { failures.isEmpty && directories.allSatisfy { $0.report.failedRowCount == 0 } }

    /// Whether any file was written or deleted, or for a check, would be.
    public var hasChanges: Bool {
      removedFileCount + withdrawnFileCount + changedRecords.count > 0
        || directories.contains {
          $0.report.writtenFileCount + $0.report.prunedFileCount + $0.report.staleFiles.count > 0
        }
    }
  }
}

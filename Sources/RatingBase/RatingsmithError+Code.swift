extension RatingsmithError {
  /// The cause of an error, for programs to match on. Messages may change between releases, and codes do not.
  ///
  /// ```swift
  /// do { try batch.run() } catch RatingsmithError.Code.ambiguousTable { print("Name the columns.") }
  /// ```
  public struct Code: Hashable, Sendable, CustomStringConvertible {
    /// The code's name in snake case, such as `file_not_found`.
    public let rawValue: String
    /// The same as ``rawValue``.
    public var description: String { rawValue }

    /// A key is not an option of the image, the batch, the theme or the project.
    public static let unknownOption = Code(rawValue: "unknown_option")
    /// The value of an option or a property is invalid. ``RatingsmithError/option`` is its key, or nil for the rating.
    public static let invalidOption = Code(rawValue: "invalid_option")
    /// One row of a table cannot be read or drawn. ``RatingsmithError/location`` has its number.
    public static let invalidRow = Code(rawValue: "invalid_row")
    /// A table has several readings. ``RatingsmithError/hint`` lists the options that choose one.
    public static let ambiguousTable = Code(rawValue: "ambiguous_table")
    /// Any other input is malformed or exceeds a limit.
    public static let invalidInput = Code(rawValue: "invalid_input")
    /// A file or a directory does not exist.
    public static let fileNotFound = Code(rawValue: "file_not_found")
    /// A file or a directory cannot be read or written.
    public static let fileAccessFailed = Code(rawValue: "file_access_failed")
    /// A request for a URL failed, or its status is not a success.
    public static let fetchFailed = Code(rawValue: "fetch_failed")
    /// The run would replace or delete a file that it reads, or that it did not write.
    public static let outputConflict = Code(rawValue: "output_conflict")
    /// Another run is writing the same directory.
    public static let outputLocked = Code(rawValue: "output_locked")
    /// The run would delete the images of over half of the products, and it is not forced.
    public static let tooManyDeletions = Code(rawValue: "too_many_deletions")
    /// A C library is not installed.
    public static let missingLibrary = Code(rawValue: "missing_library")
    /// Any other failure of the operating system or of a library.
    public static let systemFailure = Code(rawValue: "system_failure")

    /// Whether `error` is a ``RatingsmithError`` with `code`, so that a code can be the pattern of a `catch` clause.
    public static func ~= (code: Code, error: any Error) -> Bool { (error as? RatingsmithError)?.code == code }
  }

  /// The cause of the error.
  public var code: Code {
    if let explicitCode { return explicitCode }
    if kind == .system { return .systemFailure }
    if !suggestions.isEmpty { return .ambiguousTable }
    if location.row != nil { return .invalidRow }
    return faultyKey == nil ? .invalidInput : .invalidOption
  }
}

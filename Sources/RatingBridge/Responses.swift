import RatingBatch
import RatingLayout

/// The JSON of the library's results. Each key is the name of an attribute in Python.
extension JSONWriter {
  /// Writes what `body` writes, or else the error that it throws.
  mutating func writeResponse(_ body: (inout JSONWriter) throws -> Void) {
    do {
      try body(&self)
      if buffer.count == 0 { buffer.append("{}") }
    } catch {
      reset(keepingUpTo: 0)
      beginObject()
      write(key: "error")
      write(error: error)
      endObject()
    }
  }

  mutating func write(key: StaticString, integer: Int?) {
    write(key: key)
    write(number: integer)
  }

  mutating func write(key: StaticString, strings: [String]) {
    write(key: key)
    beginArray()
    for string in strings { write(string: string) }
    endArray()
  }

  mutating func write(_ product: Table.Product) {
    beginObject()
    write(key: "name", string: product.name)
    write(key: "title", string: product.title)
    write(key: "value")
    write(literal: product.value?.plain ?? "null")
    write(key: "max")
    write(literal: product.maximum.plain)
    write(key: "count", integer: product.count)
    if let distribution = product.distribution {
      // These are pairs, because the key of a JSON object cannot be a number.
      write(key: "distribution")
      beginArray()
      for (level, count) in distribution.sorted(by: <) {
        beginArray()
        write(literal: level.plain)
        write(number: count)
        endArray()
      }
      endArray()
    }
    endObject()
  }

  mutating func write(_ report: Batch.Report, rowErrors: [RatingsmithError]) {
    beginObject()
    write(key: "rows", integer: report.rowCount)
    write(key: "failed", integer: report.failedRowCount)
    write(key: "unrated", integer: report.unratedRowCount)
    write(key: "written", integer: report.writtenFileCount)
    write(key: "unchanged", integer: report.unchangedFileCount)
    write(key: "pruned", integer: report.prunedFileCount)
    write(key: "stale", strings: report.staleFiles)
    write(key: "withdrawn", strings: report.withdrawnFiles)
    write(key: "notes", strings: report.notes)
    write(key: "errors")
    beginArray()
    for error in rowErrors { write(error: error) }
    endArray()
    endObject()
  }

  private mutating func write(error: any Error) {
    beginObject()
    switch error {
    case let error as ValueTypeError:
      write(key: "code", string: "invalid_type")
      write(key: "message", string: "\(error.key): this \(error.typeName) has no exact meaning as its value")
      write(key: "option", string: error.key)
    case let error as RatingsmithError:
      let location = error.location
      write(key: "code", string: error.code.rawValue)
      write(key: "message", string: error.wordedForKeywords.description)
      write(key: "option", string: error.faultyKey?.replacing("-", with: "_"))
      write(key: "file", string: location.file)
      write(key: "line", integer: location.line)
      write(key: "row", integer: location.row)
      write(key: "column", string: location.column)
    default:
      write(key: "code", string: RatingsmithError.Code.systemFailure.rawValue)
      write(key: "message", string: "\(error)")
    }
    endObject()
  }
}

extension RatingsmithError {
  /// An error in a query or a project file keeps the spelling of its keys.
  fileprivate var wordedForKeywords: RatingsmithError {
    interface == .query || interface == .project ? self : worded(for: .keywords)
  }
}

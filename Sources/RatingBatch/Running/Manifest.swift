import RatingImport
import RatingLayout
import RatingSystem

/// Writes the JSON record of a run. It is spooled to disk, so memory use does not grow with the number of rows.
final class Manifest {
  /// The members that some rows add to `images` and to `fingerprints`, each with a leading comma.
  typealias Entries = (images: [UInt8], fingerprints: [UInt8])

  private let name: String
  private let sink: any Sink
  private let file: PendingFile
  private let errors: PendingFile
  private let fingerprints: PendingFile

  init(of plan: BatchPlan, hasPreview: Bool, sink: any Sink) throws {
    name = plan.runFiles.manifest
    self.sink = sink
    file = try sink.spool(named: name)
    errors = try sink.spool(named: name)
    fingerprints = try sink.spool(named: name)
    var writer = JSONWriter()
    writer.beginObject()
    writer.write(key: "version")
    writer.write(number: 1)
    writer.write(key: "kind", string: plan.kind.rawValue)
    writer.write(key: "preview")
    writer.write(literal: String(hasPreview))
    writer.write(key: "images")
    writer.beginArray()
    try file.append(writer.buffer.contents)
  }

  /// Any thread may call it.
  static func encode(_ rows: [DrawnRow], of plan: BatchPlan) -> Entries {
    var fingerprints = JSONWriter(capacity: 64 * rows.count + 64, followsMember: true)
    var writer = JSONWriter(capacity: 256 * rows.count + 64, followsMember: true)
    for row in rows {
      writer.beginLine()
      writer.beginObject()
      writer.write(key: "row")
      writer.write(number: row.entry.row)
      writer.write(key: "name", string: row.name)
      writer.write(key: "title", string: row.entry.title)
      writer.write(ratingOf: row, alt: row.picture.alt)
      let names = plan.listFiles(ofEntry: row.entryIndex)
      for (name, file) in zip(names, row.picture.files) {
        fingerprints.beginLine()
        fingerprints.write(escapedKey: name)
        fingerprints.write(string: file.fingerprint.description)
      }
      writer.write(files: names, review: row.record.review)
      writer.write(key: "embed", string: row.markup?.embed)
      writer.write(key: "schema", string: row.markup?.schema)
      writer.endObject()
    }
    return (writer.buffer.bytes, fingerprints.buffer.bytes)
  }

  /// - Parameters:
  ///   - entries: A result of `encode`.
  ///   - failures: The rows of the same chunk that failed.
  func append(_ entries: Entries, failures: [RowFailure]) throws {
    let commaCount = fingerprints.byteCount == 0 ? 1 : 0
    try entries.images.dropFirst(commaCount).withUnsafeBytes(file.append)
    try entries.fingerprints.dropFirst(commaCount).withUnsafeBytes(fingerprints.append)
    var writer = JSONWriter(followsMember: errors.byteCount > 0)
    for failure in failures {
      writer.beginLine()
      writer.beginObject()
      writer.write(key: "row")
      writer.write(number: failure.row)
      writer.write(key: "message", string: failure.publishedMessage)
      writer.endObject()
    }
    try errors.append(writer.buffer.contents)
  }

  /// Lists the earlier images that remain, so that later runs still own them, and commits the manifest.
  func finish(retained: BatchDiff.RetainedFiles, records: [String: FileRecord]) throws {
    var writer = JSONWriter()
    writer.endList()
    writer.write(key: "errors")
    writer.beginArray()
    try flush(&writer, followedBy: errors)
    writer.endList()
    let staleFiles = (retained.stale + retained.kept).sorted()
    writer.write(key: "stale", list: staleFiles) { $0.write(string: $1) }
    writer.write(key: "retained", list: (staleFiles + retained.transferred).sorted()) { writer, file in
      writer.beginObject()
      writer.write(key: "kind", string: records[file]?.kind?.rawValue)
      writer.write(files: [file], review: records[file]?.review)
      writer.endObject()
    }
    writer.write(key: "fingerprints")
    writer.beginObject()
    try flush(&writer, followedBy: fingerprints)
    writer.endLine()
    writer.endObject()
    writer.endObject()
    writer.endLine()
    try file.append(writer.buffer.contents)
    try sink.add(file, named: name)
  }

  private func flush(_ writer: inout JSONWriter, followedBy spool: PendingFile) throws {
    try file.append(writer.buffer.contents)
    writer.buffer.truncate()
    try spool.readBack(file.append)
  }
}

extension JSONWriter {
  fileprivate mutating func write(files: [String], review: ReviewIdentity?) {
    write(key: "files")
    beginArray()
    for file in files { write(string: file) }
    endArray()
    write(key: "review", string: review?.description)
  }

  /// Writes an array with one element on each line, or nothing if `list` is empty.
  fileprivate mutating func write(key: StaticString, list: [String], element: (inout JSONWriter, String) -> Void) {
    guard !list.isEmpty else { return }
    write(key: key)
    beginArray()
    for item in list {
      beginLine()
      element(&self, item)
    }
    endList()
  }

  fileprivate mutating func endList() {
    endLine()
    endArray()
  }
}

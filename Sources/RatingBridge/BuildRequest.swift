import RatingBatch
import RatingLayout
import RatingSystem

/// The operation that builds a project.
struct BuildRequest: Sendable {
  private let path: String
  private var options: Project.BuildOptions

  init(_ request: Request) throws {
    let location = try request.getText("path")
    path = Files.isFolder(location) ? Files.resolve(Project.defaultFileName, in: location) : location
    options = try Project.BuildOptions(outputNames: request.getTexts("outputs"), isCheck: request.isTrue("check"))
    options.isForced = try request.isTrue("force")
    options.overwrites = try request.isTrue("overwrite")
    options.jobCount = try request.getInteger("jobs")
  }

  /// Responds with the build's report. If an output failed, it throws that error after the others are built.
  func build(job: Job, into response: inout JSONWriter) throws {
    let errors = Monitor<[String: [RatingsmithError]]>([:])
    let report = try Project(contentsOf: path).build(
      options: options, progress: job.setProgress,
      onRowError: { directory, error in errors.update { $0[directory, default: []].append(error) } })
    if let failure = report.failures.first { throw failure.error }
    response.beginObject()
    response.write(key: "directories")
    response.beginObject()
    for directory in report.directories {
      response.write(escapedKey: directory.path)
      response.write(directory.report, rowErrors: errors.update { $0[directory.path] ?? [] })
    }
    response.endObject()
    response.write(key: "removed", integer: report.removedFileCount)
    response.write(key: "withdrawn", integer: report.withdrawnFileCount)
    response.write(key: "changed_records", strings: report.changedRecords)
    response.write(key: "is_complete")
    response.write(literal: String(report.isComplete))
    response.write(key: "has_changes")
    response.write(literal: String(report.hasChanges))
    response.endObject()
  }
}

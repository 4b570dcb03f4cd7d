import RatingLayout

/// Counts the outcomes of a run, and words the notes of its report.
struct RunTally {
  var report = Batch.Report()
  private let plan: BatchPlan
  private let requestsSchema: Bool
  /// The option that names the title column, as the batch's interface spells it.
  private let titleOption: String
  private var clampedRowCount = 0
  private var untitledRowCount = 0
  private var omissionCounts: [Omission: Int] = [:]

  init(_ batch: Batch, plan: BatchPlan) {
    self.plan = plan
    requestsSchema = batch.embedding.schema != nil
    let table = plan.rows.table
    report.rowCount = plan.shardCount > 1 ? plan.entryCount : table.rowCount
    report.notes = table.notes.map { $0.changingTexts(batch.secrets.removed(from:)).text(for: batch.interface) }
    titleOption = Hint("\(option: "product-title", "{column}")").text(for: batch.interface)
  }

  mutating func add(_ outcomes: RowOutcomes, unchangedFileCount: Int) {
    report.failedRowCount += outcomes.failures.count
    report.writtenFileCount += outcomes.drawn.count * plan.renditions.count - unchangedFileCount
    report.unchangedFileCount += unchangedFileCount
    for row in outcomes.drawn {
      let value = row.picture.value
      if value.number == nil, !value.isOfSeveral { report.unratedRowCount += 1 }
      if value.isClamped { clampedRowCount += 1 }
      if requestsSchema, row.entry.title == nil, row.markup?.schema == nil { untitledRowCount += 1 }
      for omission in row.picture.omissions { omissionCounts[omission, default: 0] += 1 }
    }
  }

  func makeReport(retained: BatchDiff.RetainedFiles, diff: BatchDiff?) -> Batch.Report {
    var report = report
    report.staleFiles = retained.stale
    report.keptFiles = retained.kept
    let otherKinds = diff?.otherKinds.map(\.rawValue) ?? []
    let notes: [String?] = [
      otherKinds.isEmpty
        ? nil
        : "the directory had images of kind \(otherKinds.listed(with: "and")), and this run draws kind \(plan.kind.rawValue)",
      retained.kept.isEmpty ? nil : "kept \(counted(retained.kept.count, "earlier image")) for the rows that failed",
      clampedRowCount == 0 ? nil : "clamped \(counted(clampedRowCount, "row"))",
      untitledRowCount == 0
        ? nil
        : "no JSON-LD for \(counted(untitledRowCount, "image")) without a title (name its column with \(titleOption))",
      diff?.state.runs[plan.runFiles]?.manifestError.map {
        "stale images are not known, since the last \(plan.runFiles.manifest) is damaged: \($0.message)"
      },
    ]
    report.notes += plan.notes + notes.compactMap { $0 }
    report.notes += Omission.allCases.compactMap { omission in
      omissionCounts[omission].map { omission.note(about: counted($0, "image")) }
    }
    return report
  }
}
